package fan.language.parse;

import fan.language.source.FanException;
import fan.language.source.Span;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Says in the user's words why an item does not parse, and how to mend it. */
final class SyntaxErrors {
  private static final String HEADER_FORM = "`name (in x : Array n Int, out y : Int)`";

  private final List<Lexeme> tokens;
  private final int at;
  private final ParserRuleContext rule;
  private final IntervalSet expected;

  private SyntaxErrors(RecognitionException fault, List<Lexeme> tokens) {
    this.tokens = tokens;
    this.at = fault.getOffendingToken().getTokenIndex();
    this.rule = (ParserRuleContext) fault.getCtx();
    this.expected = fault.getExpectedTokens();
  }

  static FanException explain(RecognitionException fault, List<Lexeme> tokens) {
    return new SyntaxErrors(fault, tokens).explanation();
  }

  static FanException tooDeep(Span place) {
    return new FanException(
        place, "this is nested too deeply; give some of its parts equations of their own");
  }

  /** Refuses stray characters and brackets that do not match, which the grammar places badly. */
  static void checkTokens(List<Lexeme> tokens) {
    Deque<Lexeme> open = new ArrayDeque<>();
    for (Lexeme token : tokens) {
      if (token.is(FanParser.STRAY)) {
        throw new FanException(token.span(), stray(token.text()));
      } else if (token.opens()) {
        open.push(token);
      } else if (token.closes()) {
        Lexeme opener = open.poll();
        if (opener == null) {
          throw new FanException(
              token.span(),
              "this `%s` closes nothing; remove it, or add `%s` before it"
                  .formatted(token.text(), token.is(FanParser.CLOSE) ? "(" : "["));
        }
        if (!closerOf(opener).equals(token.text())) {
          throw neverClosed(opener, " before the `" + token.text() + "`");
        }
      }
    }
    if (!open.isEmpty()) {
      throw neverClosed(open.element(), "");
    }
  }

  private static String closerOf(Lexeme opener) {
    return opener.is(FanParser.OPEN) ? ")" : "]";
  }

  private static FanException neverClosed(Lexeme opener, String where) {
    return new FanException(
        opener.span(),
        "this `%s` is never closed; add `%s`%s".formatted(opener.text(), closerOf(opener), where));
  }

  private static String stray(String text) {
    String mend =
        switch (text) {
          case "&&", "&", "∧" -> "write `and`";
          case "||", "∨" -> "write `or`";
          case "|" -> "write `or`; `if` for a guard; or `map` and `filter` for a comprehension";
          case "$" -> "put the argument in brackets";
          case "?" -> "write `if c then a else b`";
          case ".." -> "`iota n` holds 0 to n - 1, and `slice (from, to) x` is a part of an array";
          case "::" -> "types are written only in a header, with one colon; a function needs none";
          case "!", "¬" -> "write `not`";
          case "%" -> "write `mod`";
          case "**" -> "write `^` or `pow`";
          case "<>" -> "write `!=`";
          case "=>" -> "write `->` in a lambda, or `>=` to compare";
          case "//" -> "write `div` to divide whole numbers, or `--` to start a comment";
          case "#", "{-", "/*" -> "a comment starts with `--`";
          case "−", "–" -> "write `-`";
          case "×", "·", "∗" -> "write `*`";
          case "{", "}" -> "group with `(` and `)`";
          case "`" -> "put one name between two backquotes, with no spaces";
          case "\"" -> "close the path with another `\"` on the same line";
          default -> "remove it";
        };
    int character = text.codePointAt(0);
    boolean invisible =
        Character.isISOControl(character) || Character.getType(character) == Character.FORMAT;
    String shown = invisible ? String.format(Locale.ROOT, "U+%04X", character) : "`" + text + "`";
    return (text.equals("`") ? "this backquote" : shown) + " has no meaning here; " + mend;
  }

  private FanException explanation() {
    Lexeme found = at < tokens.size() ? tokens.get(at) : null;
    if (found != null && found.isReservedWord() && standsForName(found)) {
      return here("`" + found.text() + "` is a reserved word; choose another name");
    }
    return switch (rule) {
      case FanParser.ConditionalContext conditional ->
          unfinished(conditional, expected.contains(FanParser.THEN) ? "then" : "else");
      case FanParser.LetContext let -> unfinished(let, "in");
      case FanParser.LambdaContext _ -> wanted("`->`", "a lambda reads `\\x y -> x + y`");
      case FanParser.EquationContext _ -> missingEquals();
      case FanParser.PatternContext _ -> badPattern();
      case FanParser.TermContext _ -> missingValue(found);
      case FanParser.PortsContext _ ->
          wanted(
              expected.contains(FanParser.COLON) ? "`:` and a type" : "a name",
              "a header reads " + HEADER_FORM);
      case FanParser.WholeImportContext _ ->
          misread("a path in double quotes", "an import reads `import \"other.fan\";`");
      case FanParser.WholeExternContext _ ->
          misread(
              expected.contains(FanParser.COLON)
                  ? "`:` and a type"
                  : expected.contains(FanParser.STRING)
                      ? "a Java method in double quotes"
                      : "a name",
              "it reads `extern f : Int -> Real;`, with `cost 40` or `= \"com.acme.Maths.f\"` before the `;` if you wish");
      case FanParser.WholeAssumptionContext _, FanParser.SubjectContext _ ->
          misread("a name", "it reads `assume associative f;` or `assume distributes f (+);`");
      case FanParser.WholeHeaderContext _ -> badHeader();
      default -> insideType() ? badType() : leftOver(found);
    };
  }

  private boolean standsForName(Lexeme word) {
    int next = at + 1 < tokens.size() ? tokens.get(at + 1).type() : FanParser.EOF;
    if (rule instanceof FanParser.PortsContext || rule instanceof FanParser.WholeHeaderContext) {
      return next == FanParser.COLON || next == FanParser.COMMA || at == 0;
    }
    boolean inPattern =
        rule instanceof FanParser.PatternContext
            || rule instanceof FanParser.EquationContext
            || rule instanceof FanParser.LambdaContext;
    boolean beforeEquals = tokens.stream().skip(at).anyMatch(each -> each.is(FanParser.EQUALS));
    return word.is(FanParser.OUT)
        || (inPattern && (next == FanParser.ARROW || (beforeEquals && !word.is(FanParser.IF))));
  }

  private FanException unfinished(ParserRuleContext block, String missing) {
    Lexeme start = tokens.get(block.start.getTokenIndex());
    return new FanException(
        start.span(),
        "this `%s` has no `%s`; add `%s` and a value %s"
            .formatted(start.text(), missing, missing, place()));
  }

  private FanException missingEquals() {
    boolean wholeItem = rule.start.getTokenIndex() == 0;
    if (wholeItem && tokens.stream().noneMatch(token -> token.is(FanParser.EQUALS))) {
      return new FanException(
          tokens.getFirst().span(),
          "this is not an equation, as it has no `=`; write `name = value;`, or, if it continues"
              + " the line above, indent it deeper and take out any `;` between them");
    }
    boolean byCases = at < tokens.size() && tokens.get(at).is(FanParser.WHOLE);
    return wanted(
        "`=`",
        "only names, `_` and tuples of them stand on the left of an equation"
            + (byCases ? ", so tell cases apart with `if`" : ""));
  }

  private FanException badPattern() {
    boolean startsItem = at == 0 || tokens.stream().noneMatch(each -> each.is(FanParser.EQUALS));
    if (startsItem && !insideTerm()) {
      return new FanException(
          tokens.getFirst().span(),
          "this is not an equation; write `name = value;`, or, if it continues the one above,"
              + " take out the `;` between them");
    }
    return wanted(
        expected.contains(FanParser.NAME) ? "a name" : "`,` or `)`",
        "a pattern is a name, `_` or a tuple of patterns");
  }

  private FanException missingValue(@Nullable Lexeme found) {
    if (found != null && found.is(FanParser.WILDCARD)) {
      return leftOver(found);
    }
    return here("a value is missing " + place() + "; add one");
  }

  private FanException badHeader() {
    if (expected.contains(FanParser.NAME)) {
      return wanted("the program's name", "a header reads " + HEADER_FORM);
    }
    return misread("`,` or `)`", "a header reads " + HEADER_FORM);
  }

  private FanException badType() {
    if (at >= 2
        && tokens.get(at - 2).text().equals("Array")
        && tokens.get(at - 1).is(FanParser.NAME)) {
      return new FanException(
          tokens.get(at - 2).span(),
          "an array's type has a size and an element, as in `Array n Int`");
    }
    return wanted(
        rule instanceof FanParser.TupleTypeContext ? "`,` or `)`" : "a type",
        "types read `Int`, `(Int, Real)`, `Array n Int` and `Array (n, m) Real`");
  }

  private FanException leftOver(@Nullable Lexeme found) {
    if (found == null) {
      return missingValue(null);
    }
    String mend =
        switch (found.type()) {
          case FanParser.THEN -> "it needs an `if` before it";
          case FanParser.ELSE -> "it needs an `if` and a `then` before it";
          case FanParser.IN -> "it needs a `let` before it";
          case FanParser.COMMA -> "a tuple is written in brackets, as `(a, b)`";
          case FanParser.ARROW -> "a lambda starts with a backslash, as in `\\x -> x + 1`";
          case FanParser.COLON ->
              "types are written only in a header or an `extern`, and a part of an array is `slice (from, to) x`";
          case FanParser.WILDCARD -> "it stands only in a pattern, so give the value a name";
          case FanParser.STRING -> "text stands only in an `import` or an `extern`";
          default -> "remove it, or end the equation before it with `;`";
        };
    return here("`" + found.text() + "` is out of place; " + mend);
  }

  private FanException misread(String what, String form) {
    return expected.contains(FanParser.EOF) && at < tokens.size()
        ? here("`" + tokens.get(at).text() + "` is out of place; " + form)
        : wanted(what, form);
  }

  private FanException wanted(String what, String form) {
    return here(what + " must come " + place() + "; " + form);
  }

  private String place() {
    return at < tokens.size() && !tokens.get(at).text().isEmpty()
        ? "before `" + tokens.get(at).text() + "`"
        : "after `" + tokens.get(at - 1).text() + "`";
  }

  private FanException here(String message) {
    return new FanException(tokens.get(Math.min(at, tokens.size() - 1)).span(), message);
  }

  private boolean insideType() {
    return inside(FanParser.TypeContext.class);
  }

  private boolean insideTerm() {
    return inside(FanParser.TermContext.class);
  }

  private boolean inside(Class<? extends ParserRuleContext> kind) {
    for (ParserRuleContext outer = rule; outer != null; outer = outer.getParent()) {
      if (kind.isInstance(outer)) {
        return true;
      }
    }
    return false;
  }
}
