package fan.language.parse;

import fan.language.source.Comments;
import fan.language.source.FanException;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.syntax.TypeTerm;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Turns the parse tree of an equation, a term or a type into syntax records. */
final class TermBuilder {
  /** Each operator, index or binding in a row nests the records one deeper. */
  private static final int MAX_DEPTH = 2500;

  /** Any Real can be written out in fewer, and reading takes the square of the length. */
  private static final int MOST_DIGITS = 1100;

  private final Recognizer recognizer;
  private int depth;

  TermBuilder(Recognizer recognizer) {
    this.recognizer = recognizer;
  }

  Declaration.Equation equation(FanParser.EquationContext rule, Comments comments) {
    List<Target> patterns = each(rule.pattern(), this::pattern);
    Target target;
    if (rule.BACKQUOTED() != null) {
      Span name = span(rule.BACKQUOTED());
      target = new Target.Name(Fixity.usualSpelling(name.text()), name);
    } else {
      target = patterns.removeFirst();
    }
    if (!patterns.isEmpty() && !(target instanceof Target.Name)) {
      throw new FanException(
          target.span(), "a function's name must come before its parameters; add one");
    }
    if (target instanceof Target.Name name && Fixity.isOperator(name.text())) {
      throw new FanException(
          name.span(), "`" + name.text() + "` is a reserved word; choose another name");
    }
    return new Declaration.Equation(
        target, List.copyOf(patterns), term(rule.term()), comments, recognizer.span(rule));
  }

  Target.Name name(TerminalNode token) {
    Span span = span(token);
    if (isTruth(span.text())) {
      throw new FanException(
          span, "`" + span.text() + "` is a value, not a name; choose another name");
    }
    return new Target.Name(span.text(), span);
  }

  Term.Name operator(FanParser.OperatorContext rule) {
    Span span = recognizer.span(rule.start);
    return new Term.Name(Fixity.usualSpelling(span.text()), span);
  }

  Span span(TerminalNode token) {
    return recognizer.span(token.getSymbol());
  }

  Term term(FanParser.TermContext rule) {
    return chain(rule).term();
  }

  Term cost(FanParser.CostContext rule) {
    Term number = atom(rule.atom());
    return rule.MINUS() == null ? number : new Term.Negate(number, recognizer.span(rule));
  }

  TypeTerm type(FanParser.TypeContext rule) {
    TypeTerm first = simpleType(rule.simpleType());
    return rule.type() == null
        ? first
        : new TypeTerm.Function(first, type(rule.type()), recognizer.span(rule));
  }

  private TypeTerm simpleType(FanParser.SimpleTypeContext rule) {
    Span span = recognizer.span(rule);
    return switch (rule) {
      case FanParser.ArrayTypeContext array -> {
        Term size = chain(array).term();
        List<Term> sizes = size instanceof Term.Tuple pair ? pair.components() : List.of(size);
        yield new TypeTerm.Array(sizes, simpleType(array.simpleType()), span);
      }
      case FanParser.TupleTypeContext tuple -> {
        List<TypeTerm> components = List.copyOf(each(tuple.type(), this::type));
        yield components.size() == 1 ? components.getFirst() : new TypeTerm.Tuple(components, span);
      }
      default -> new TypeTerm.Named(span.text(), span);
    };
  }

  private Target pattern(FanParser.PatternContext rule) {
    Span span = recognizer.span(rule);
    return switch (rule) {
      case FanParser.NamePatternContext name -> name(name.NAME());
      case FanParser.TuplePatternContext tuple -> {
        List<Target> components = List.copyOf(each(tuple.pattern(), this::pattern));
        yield components.size() == 1 ? components.getFirst() : new Target.Tuple(components, span);
      }
      default -> new Target.Wildcard(span);
    };
  }

  private OperatorChain chain(ParserRuleContext rule) {
    int outer = depth;
    OperatorChain chain = new OperatorChain();
    for (ParseTree child : rule.children) {
      switch (child) {
        case FanParser.OperatorContext operator -> {
          descend(operator);
          if (operator.USING() == null) {
            chain.addOperator(operator(operator));
          } else {
            chain.addUsing(recognizer.span(operator));
          }
        }
        case FanParser.AtomContext atom -> chain.addOperand(atom(atom), recognizer.span(atom));
        case FanParser.BlockContext block -> chain.addOperand(block(block), recognizer.span(block));
        default -> {}
      }
    }
    depth = outer;
    return chain;
  }

  private void descend(ParserRuleContext rule) {
    if (++depth > MAX_DEPTH) {
      throw SyntaxErrors.tooDeep(recognizer.span(rule.start));
    }
  }

  private Term block(FanParser.BlockContext rule) {
    Span span = recognizer.span(rule);
    return switch (rule) {
      case FanParser.LambdaContext lambda ->
          new Term.Lambda(
              List.copyOf(each(lambda.pattern(), this::pattern)), term(lambda.term()), span);
      case FanParser.LetContext let -> let(let, span);
      default -> {
        List<Term> parts = each(((FanParser.ConditionalContext) rule).term(), this::term);
        yield new Term.If(parts.get(0), parts.get(1), parts.get(2), span);
      }
    };
  }

  private Term let(FanParser.LetContext rule, Span span) {
    List<Declaration.Equation> equations = new ArrayList<>();
    for (FanParser.EquationContext equation : rule.equation()) {
      descend(equation);
      equations.add(equation(equation, Comments.NONE));
    }
    Term term = term(rule.term());
    for (Declaration.Equation equation : equations.reversed()) {
      term = new Term.Let(equation, term, span);
    }
    return term;
  }

  private Term atom(FanParser.AtomContext rule) {
    int outer = depth;
    Term term = primary(rule.primary());
    for (FanParser.IndexContext index : rule.index()) {
      descend(index);
      Span brackets = recognizer.span(index);
      Span span = recognizer.span(rule.start).to(brackets);
      term = new Term.Index(term, oneOrTuple(index.term(), brackets), span);
    }
    depth = outer;
    return term;
  }

  private Term primary(FanParser.PrimaryContext rule) {
    Span span = recognizer.span(rule);
    return switch (rule) {
      case FanParser.BracketedContext bracketed ->
          bracketed.getChildCount() == 3
              ? chain(bracketed.term(0)).bracketed(span)
              : oneOrTuple(bracketed.term(), span);
      case FanParser.ElementsContext elements ->
          new Term.Elements(List.copyOf(each(elements.term(), this::term)), span);
      case FanParser.WholeContext _ -> whole(span.text(), span);
      case FanParser.DecimalContext _ -> decimal(span.text(), span);
      default -> nameOrTruth(span.text(), span);
    };
  }

  private Term oneOrTuple(List<FanParser.TermContext> rules, Span span) {
    List<Term> terms = each(rules, this::term);
    return terms.size() == 1 ? terms.getFirst() : new Term.Tuple(List.copyOf(terms), span);
  }

  private static Term nameOrTruth(String text, Span span) {
    return isTruth(text) ? new Term.Truth(text.equals("True"), span) : new Term.Name(text, span);
  }

  private static boolean isTruth(String text) {
    return text.equals("True") || text.equals("False");
  }

  private static Term whole(String text, Span span) {
    if (text.length() > MOST_DIGITS) {
      throw tooLarge(span);
    }
    boolean hex = text.regionMatches(true, 0, "0x", 0, 2);
    BigInteger value = hex ? new BigInteger(text.substring(2), 16) : new BigInteger(text);
    return new Term.Whole(value, text, span);
  }

  private static Term decimal(String text, Span span) {
    double value = Double.parseDouble(text);
    if (Double.isInfinite(value)) {
      throw tooLarge(span);
    }
    return new Term.Decimal(value, text, span);
  }

  private static FanException tooLarge(Span number) {
    return new FanException(number, "this number is too large; a Real reaches about 1.8e308");
  }

  /** A loop, not a stream, which would take ten times the stack for each level of nesting. */
  private static <R, T> List<T> each(List<R> rules, Function<R, T> build) {
    List<T> built = new ArrayList<>(rules.size());
    for (R rule : rules) {
      built.add(build.apply(rule));
    }
    return built;
  }
}
