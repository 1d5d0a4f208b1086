package fan.language.print;

import fan.language.parse.Fixity;
import fan.language.print.Shorthands.Form;
import fan.language.print.Shorthands.Stage;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Turns checked expressions back into syntax records, with labels in place of names. */
final class TermWriter {
  private final Symbols symbols;
  private final Shorthands shorthands;
  private final Set<Explicit> explicit;

  TermWriter(Expr whole, Symbols symbols, Set<Explicit> explicit) {
    this.symbols = symbols;
    this.shorthands = new Shorthands(whole);
    this.explicit = explicit;
  }

  Term term(Expr expr) {
    return term(expr, false);
  }

  /** There {@code (*)} may stand for a function of a pair. */
  Term argumentOfSkeleton(Expr expr) {
    return term(expr, true);
  }

  Declaration.Equation equation(Binding binding) {
    Target target = target(binding.pattern(), binding.span());
    if (binding.isLazy() && binding.pattern() instanceof Pattern.Name(Binder binder)) {
      symbols.of(binder).instanceType = binder.type();
    }
    Expr value = binding.value();
    Term term =
        value instanceof Expr.Lambda lambda && lambda.notation() == Notation.PLAIN
            ? lambda(lambda)
            : term(value);
    return term instanceof Term.Lambda lambda && target instanceof Target.Name
        ? new Declaration.Equation(
            target, lambda.parameters(), lambda.body(), binding.comments(), binding.span())
        : new Declaration.Equation(target, List.of(), term, binding.comments(), binding.span());
  }

  private Term term(Expr expr, boolean fitted) {
    List<Stage> stages = shorthands.stagesOf(expr, fitted);
    Span span = expr.span();
    if (!stages.isEmpty()) {
      return composition(stages, span);
    }
    Spine spine = Spine.of(expr);
    if (spine != null) {
      return application(spine, span);
    }
    return switch (expr) {
      case Expr.Literal literal -> literal(literal);
      case Expr.Variable e -> new Term.Name(symbols.of(e.binder()).label, span);
      case Expr.Tuple e -> new Term.Tuple(terms(e.components(), false), span);
      case Expr.Elements e -> new Term.Elements(terms(e.elements(), false), span);
      case Expr.Index e -> new Term.Index(term(e.array()), term(e.index()), span);
      case Expr.If e ->
          new Term.If(term(e.condition()), term(e.whenTrue()), term(e.whenFalse()), span);
      case Expr.Lambda e -> e.body() instanceof Expr.Contract ? term(e.body()) : lambda(e);
      case Expr.Let let -> let(let);
      case Expr.Contract e -> new Term.Name(e.header().name(), span);
      case Expr.Extern e -> new Term.Name(e.name(), span);
      case Expr.Operation _, Expr.Project _, Expr.Apply _, Expr.Call _ ->
          throw new AssertionError("each has a spine");
    };
  }

  private List<Term> terms(List<Expr> exprs, boolean fitted) {
    List<Term> terms = new ArrayList<>(exprs.size());
    for (Expr each : exprs) {
      terms.add(term(each, fitted));
    }
    return terms;
  }

  private Term lambda(Expr.Lambda lambda) {
    List<Target> parameters =
        lambda.parameters().stream().map(each -> target(each, lambda.span())).toList();
    return new Term.Lambda(parameters, term(lambda.body()), lambda.span());
  }

  private Term let(Expr.Let let) {
    List<Declaration.Equation> equations =
        BindingOrder.of(let.bindings()).stream().map(this::equation).toList();
    Term term = term(let.body());
    for (Declaration.Equation equation : equations.reversed()) {
      term = new Term.Let(equation, term, let.span());
    }
    return term;
  }

  private Term application(Spine spine, Span span) {
    List<Term> operands = terms(spine.operands(), spine.isSkeleton());
    if (spine.is(ScalarOp.NEGATE)) {
      return new Term.Negate(operands.getFirst(), span);
    }
    Term function = head(spine, !spine.operands().isEmpty() && spreadsAll(spine), span);
    if (function instanceof Term.Name name
        && operands.size() == 2
        && (spine.backquoted() || Fixity.isOperator(name.text()))) {
      return new Term.Infix(name, operands.get(0), operands.get(1), span);
    }
    if (function instanceof Term.Apply partial) {
      operands.addAll(0, partial.arguments());
      return new Term.Apply(partial.function(), operands, span);
    }
    return operands.isEmpty() ? function : new Term.Apply(function, operands, span);
  }

  /** The checker puts a lambda around a function that is given a tuple that is not spelt out. */
  private static boolean spreadsAll(Spine spine) {
    return spine.head() instanceof Spine.Computed(Expr function)
        && Shorthands.spreads(function)
        && spine.operands().stream().noneMatch(Expr.Tuple.class::isInstance);
  }

  private Term head(Spine spine, boolean fitted, Span span) {
    return switch (spine.head()) {
      case Spine.BuiltIn(String name) -> builtIn(name, span);
      case Spine.Computed(Expr function) ->
          function instanceof Expr.Lambda lambda && !fitted
              ? lambda(lambda)
              : term(function, fitted);
    };
  }

  private Term.Name builtIn(String name, Span span) {
    return new Term.Name(Fixity.isOperator(name) ? name : symbols.builtIn(name).label, span);
  }

  private Term composition(List<Stage> stages, Span span) {
    Term term = stage(stages.getLast(), span);
    for (Stage outer : stages.reversed().subList(1, stages.size())) {
      term = new Term.Infix(new Term.Name(".", span), stage(outer, span), term, span);
    }
    return term;
  }

  private Term stage(Stage stage, Span span) {
    Spine spine = stage.spine();
    boolean operator =
        spine.head() instanceof Spine.BuiltIn(String name) && Fixity.isOperator(name);
    if (spine.operands().isEmpty()) {
      return head(spine, spreadsAll(spine), span);
    }
    if (stage.form() == Form.PREFIX && !operator) {
      return application(spine, span);
    }
    Term.Name name = (Term.Name) head(spine, false, span);
    Term operand = term(spine.operands().getFirst());
    return new Term.Section(name, operand, stage.form() != Form.OPERAND_ON_RIGHT, span);
  }

  private Term literal(Expr.Literal literal) {
    Span span = literal.span();
    if (literal.type() == Type.Scalar.BOOL) {
      return new Term.Truth(literal.bits() != 0, span);
    }
    boolean negative = literal.text().startsWith("-");
    String digits = negative ? literal.text().substring(1) : literal.text();
    Term number;
    if (Character.isLetter(digits.charAt(0))) {
      number = builtIn(digits, span);
    } else if (literal.type() != Type.Scalar.REAL) {
      number = new Term.Whole(BigInteger.valueOf(literal.bits()), digits, span);
    } else {
      double size = Math.abs(literal.realValue());
      boolean spelt = explicit.contains(Explicit.REALS) && isWhole(literal);
      number =
          new Term.Decimal(size, spelt ? Expr.Literal.ofReal(size, span).text() : digits, span);
    }
    Term signed = negative ? new Term.Negate(number, span) : number;
    return literal.type() == Type.Scalar.WORD && explicit.contains(Explicit.WORDS)
        ? new Term.Apply(builtIn(ScalarOp.TO_WORD.spelling(), span), List.of(signed), span)
        : signed;
  }

  /** Whether it is written as a whole number, and so takes its type from around it. */
  static boolean isWhole(Expr.Literal literal) {
    return literal.text().matches("-?(\\d+|0[xX]\\p{XDigit}+)");
  }

  private Target target(Pattern pattern, Span span) {
    return switch (pattern) {
      case Pattern.Name(Binder binder) -> new Target.Name(symbols.of(binder).label, binder.span());
      case Pattern.Wildcard _ -> new Target.Wildcard(span);
      case Pattern.Tuple tuple ->
          new Target.Tuple(tuple.components().stream().map(c -> target(c, span)).toList(), span);
    };
  }
}
