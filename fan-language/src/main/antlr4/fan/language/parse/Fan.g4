// The grammar of one item of a FAN file: a header, an equation or a declaration.
//
// Layout.java cuts a file into items, so a fault in one leaves the others whole. As in Haskell's
// report, operators are read as a flat sequence and grouped afterwards, by the table in
// Fixity.java. That keeps every decision to one token of lookahead.
grammar Fan;

// Spelt out, because this package has a Parser of its own.
options { superClass = org.antlr.v4.runtime.Parser; }

// Told apart by their surroundings: `[` with no space before it, two words that are free outside
// types, and a `using` that has a strategy after it.
tokens { INDEX, ARRAY, COST, USING }

wholeHeader     : NAME '(' ports (',' ports)* ')' EOF ;
wholeEquation   : equation EOF ;
wholeTerm       : term EOF ;
wholeImport     : 'import' STRING EOF ;
wholeExtern     : 'extern' NAME ':' type (COST cost)? ('=' STRING (COST cost)?)? EOF ;
wholeAssumption : 'assume' NAME subject* EOF ;

ports   : direction=('in' | 'out')? NAME (',' NAME)* ':' type ;
cost    : '-'? atom ;
subject : NAME | '(' (NAME | operator) ')' ;

type : simpleType (ARROW type)? ;

simpleType
    : NAME                                      # namedType
    | ARRAY atom (operator atom)* simpleType    # arrayType
    | '(' type (',' type)* ')'                  # tupleType
    ;

equation : pattern (BACKQUOTED pattern)? pattern* '=' term ;

pattern
    : NAME                                      # namePattern
    | '_'                                       # wildcardPattern
    | '(' pattern (',' pattern)* ')'            # tuplePattern
    ;

term : (atom | operator)+ block? | block ;

// These reach as far right as they can, so one can only come last.
block
    : LAMBDA pattern+ (ARROW | '.') term        # lambda
    | 'let' equation (';' equation)* 'in' term  # let
    | 'if' term 'then' term 'else' term         # conditional
    ;

atom : primary index* ;
index : INDEX term (',' term)* ']' ;

primary
    : NAME                                      # name
    | WHOLE                                     # whole
    | DECIMAL                                   # decimal
    | '(' term (',' term)* ')'                  # bracketed
    | '[' (term (',' term)*)? ']'               # elements
    ;

operator : SYMBOL | '-' | '.' | '=' | WORD_OPERATOR | BACKQUOTED | USING ;

IN            : 'in' ;
OUT           : 'out' ;
WHERE         : 'where' ;
LET           : 'let' ;
IF            : 'if' ;
THEN          : 'then' ;
ELSE          : 'else' ;
IMPORT        : 'import' ;
EXTERN        : 'extern' ;
ASSUME        : 'assume' ;
WORD_OPERATOR : 'div' | 'mod' | 'and' | 'or' ;

OPEN         : '(' ;
CLOSE        : ')' ;
OPEN_SQUARE  : '[' ;
CLOSE_SQUARE : ']' ;
COMMA        : ',' ;
COLON        : ':' ;
SEMICOLON    : ';' ;
WILDCARD     : '_' ;
EQUALS       : '=' ;
MINUS        : '-' ;
DOT          : '.' ;
LAMBDA       : [\\λ] ;
ARROW        : '->' | '→' ;
SYMBOL       : [+*/^<>≠≤≥∘] | '++' | '==' | '!=' | '/=' | '<=' | '>=' ;

NAME       : (LETTER | '_') (LETTER | [\p{M}\p{N}_'′])* '#'? ;
BACKQUOTED : '`' NAME ([.\-] (NAME | DIGITS NAME?))* '`' ;
WHOLE      : DIGITS | '0' [xX] [0-9a-fA-F]+ ;
DECIMAL    : DIGITS ('.' DIGITS EXPONENT? | EXPONENT) ;
STRING     : '"' ~["\r\n]* '"' ;
COMMENT    : '--' ~[\r\n]* ;
SPACE      : [\p{White_Space}\uFEFF]+ ;

// Other languages' operators are kept whole, so that the error can name FAN's.
STRAY : '&&' | '||' | '**' | '//' | '<>' | '=>' | '..' | '::' | '{-' | '/*' | . ;

fragment LETTER   : ~[\P{L}λ] ;
fragment DIGITS   : [0-9]+ ;
fragment EXPONENT : [eE] [+\-]? DIGITS ;
