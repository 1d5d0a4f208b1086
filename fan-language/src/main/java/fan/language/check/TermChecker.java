package fan.language.check;

import fan.language.source.Span;
import fan.language.source.Spelling;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.List;
import java.util.Set;

/** Infers the type of each form of expression. */
final class TermChecker {
  /** Their right operand is not always evaluated. */
  private static final Set<String> GUARDING = Set.of("and", "or", ".");

  private final Inference inference;
  private final TaskTypes tasks = new TaskTypes();

  TermChecker(Inference inference) {
    this.inference = inference;
  }

  Typed infer(Term term, Environment scope) {
    Span span = inference.place(term.span());
    return switch (term) {
      case Term.Name name -> name(name, List.of(), scope);
      case Term.Whole whole -> Literals.whole(whole, false, solver(), span);
      case Term.Decimal decimal -> Literals.decimal(decimal, false, solver(), span);
      case Term.Truth truth ->
          Typed.of(OpenType.Scalar.BOOL, span, () -> Expr.Literal.ofBool(truth.value(), span));
      case Term.Tuple tuple -> {
        List<Typed> parts = inferAll(tuple.components(), scope);
        yield Typed.of(
            new OpenType.Tuple(types(parts)), span, () -> new Expr.Tuple(exprs(parts), span));
      }
      case Term.Elements elements -> elements(inferAll(elements.elements(), scope), span);
      case Term.Index index ->
          index(infer(index.array(), scope), infer(index.index(), scope), span);
      case Term.Apply(Term.Name name, List<Term> arguments, _)
          when Skeleton.isStrategy(name.text()) ->
          strategy(name, arguments, scope, span);
      case Term.Apply apply -> {
        List<Typed> arguments = inferAll(apply.arguments(), scope);
        tasks.note(apply, arguments.getLast().type(), scope);
        yield call(apply.function(), arguments, scope, span);
      }
      case Term.Infix infix -> infix(infix, scope, span);
      case Term.Negate(Term.Whole whole, _) -> Literals.whole(whole, true, solver(), span);
      case Term.Negate(Term.Decimal decimal, _) -> Literals.decimal(decimal, true, solver(), span);
      case Term.Negate negate -> {
        List<Typed> operand = List.of(infer(negate.operand(), scope));
        yield apply("`-`", BuiltIns.operation(ScalarOp.NEGATE, solver(), span), operand, span);
      }
      case Term.Section section -> section(section, scope, span);
      case Term.Lambda lambda ->
          function(lambda.parameters(), lambda.body(), scope, span).value().get();
      case Term.Let let -> let(let, scope, span);
      case Term.If choice -> choice(choice, scope, span);
      case Term.Invalid _ -> Typed.opaque(Unknown.any(), span);
    };
  }

  /** The outline of an equation that has parameters, or of a lazy value. */
  Definition.Outline outline(Declaration.Equation equation, Environment scope) {
    Span span = inference.place(equation.span());
    if (!equation.parameters().isEmpty()) {
      return function(equation.parameters(), valueOf(equation), scope, span);
    }
    return valueOf(equation) instanceof Term.Lambda lambda
        ? function(lambda.parameters(), lambda.body(), scope, inference.place(lambda.span()))
        : new Definition.Outline(List.of(), Unknown.any(), () -> infer(valueOf(equation), scope));
  }

  Term valueOf(Declaration.Equation equation) {
    return inference.holdsKnownError(equation.span())
        ? new Term.Invalid(equation.value().span())
        : equation.value();
  }

  private Definition.Outline function(
      List<Target> targets, Term body, Environment scope, Span span) {
    Environment inner = scope.inner();
    List<TypedPattern> parameters =
        targets.stream().map(target -> TypedPattern.of(target, inference::place)).toList();
    for (TypedPattern parameter : parameters) {
      for (Local local : parameter.locals()) {
        if (inner.define(local.name(), local) != null) {
          solver()
              .error(local.span(), "two parameters are named `" + local.name() + "`; rename one");
        }
      }
    }
    List<OpenType> types = parameters.stream().map(TypedPattern::type).toList();
    OpenType result = Unknown.any();
    return new Definition.Outline(
        types,
        result,
        () -> {
          Typed value = inference.guarded(() -> infer(body, inner));
          solver().expect(result, value.type(), "the recursive call", value.span());
          return Typed.of(
              OpenType.function(types, result),
              span,
              () ->
                  new Expr.Lambda(
                      parameters.stream().map(TypedPattern::build).toList(), value.expr(), span));
        });
  }

  private Typed name(Term.Name name, List<OpenType> arguments, Environment scope) {
    Span span = inference.place(name.span());
    String text = name.text();
    Environment.Entry entry = scope.find(text);
    if (entry == null) {
      Typed builtIn = BuiltIns.use(text, solver(), span);
      if (builtIn != null) {
        return builtIn;
      }
      entry = scope.excuseFor(text);
    }
    return switch (entry) {
      case Local local -> local.use(span);
      case Definition definition -> definition.use(text, arguments, span);
      case Environment.Unusable unusable -> invalid(span, unusable.reason());
      case null ->
          inference.lacksImport()
              ? Typed.opaque(Unknown.any(), span)
              : invalid(span, unknownName(text, scope));
    };
  }

  static String unknownName(String name, Environment scope) {
    List<String> known = scope.names();
    known.addAll(BuiltIns.names());
    known.addAll(List.of("True", "False"));
    if (name.equals("using")) {
      return "a strategy must follow `using`: `seq`, `chunk k`, `threshold c` or `largestFirst estimate`";
    }
    String idiom = Idioms.insteadOf(name);
    String hint = idiom.isEmpty() ? Spelling.hint(name, known) : idiom;
    return "`"
        + name
        + "` is not defined"
        + (hint.isEmpty() ? "; define it, or make it an input" : hint);
  }

  private Typed invalid(Span span, String message) {
    solver().error(span, message);
    return Typed.opaque(Unknown.any(), span);
  }

  private Typed call(Term function, List<Typed> arguments, Environment scope, Span span) {
    return function instanceof Term.Name name
        ? apply("`" + name.text() + "`", name(name, types(arguments), scope), arguments, span)
        : apply("this", infer(function, scope), arguments, span);
  }

  private Typed strategy(Term.Name name, List<Term> written, Environment scope, Span span) {
    List<Typed> arguments = inferAll(written, scope);
    if (arguments.getLast().type().isSurelyFunction()) {
      return invalid(
          span,
          "a strategy governs a value, but this is a function; give it all its arguments first");
    }
    if (name.text().equals(Skeleton.USING_CHUNK.spelling())
        && (written.getFirst() instanceof Term.Negate(Term.Whole _, _)
            || (written.getFirst() instanceof Term.Whole whole && whole.value().signum() == 0))) {
      solver().error(arguments.getFirst().span(), "a chunk holds at least one element");
    }
    if (!name.text().equals(Skeleton.USING_LARGEST_FIRST.spelling())) {
      return call(name, arguments, scope, span);
    }
    Typed function =
        SkeletonUse.largestFirst(
            tasks.typeIn(written.getLast()), solver(), inference.place(name.span()));
    return apply("`" + name.text() + "`", function, arguments, span);
  }

  private Typed apply(String callee, Typed function, List<Typed> arguments, Span span) {
    OpenType result = Unknown.any();
    Application goal = Application.post(solver(), callee, function, arguments, result, span);
    solver().propagate();
    return new Typed(
        result,
        span,
        () -> goal.apply(function.piece(), arguments.stream().map(Typed::piece).toList(), span));
  }

  private Typed infix(Term.Infix infix, Environment scope, Span span) {
    String operator = infix.operator().text();
    Typed left =
        operator.equals(".")
            ? inference.guarded(() -> infer(infix.left(), scope))
            : infer(infix.left(), scope);
    Typed right =
        GUARDING.contains(operator)
            ? inference.guarded(() -> infer(infix.right(), scope))
            : infer(infix.right(), scope);
    Typed result = call(infix.operator(), List.of(left, right), scope, span);
    boolean backquoted =
        Character.isLetter(operator.codePointAt(0))
            && !Set.of("div", "mod", "and", "or").contains(operator);
    return backquoted ? new Typed(result.type(), span, () -> backquote(result.piece())) : result;
  }

  private static Piece backquote(Piece piece) {
    Notation quoted = Notation.BACKQUOTED;
    return switch (piece) {
      case Piece.Plain(Expr.Apply e) when e.arguments().size() == 2 ->
          new Piece.Plain(new Expr.Apply(e.function(), e.arguments(), quoted, e.span()));
      case Piece.Plain(Expr.Operation e) ->
          new Piece.Plain(
              new Expr.Operation(e.op(), e.operandType(), e.operands(), quoted, e.span()));
      default -> piece;
    };
  }

  private Typed section(Term.Section section, Environment scope, Span span) {
    Typed operand = infer(section.operand(), scope);
    Typed operator = infer(section.operator(), scope);
    Typed missing = Typed.opaque(Unknown.any(), span);
    boolean onLeft = section.operandOnLeft();
    List<Typed> operands = onLeft ? List.of(operand, missing) : List.of(missing, operand);
    OpenType result = Unknown.any();
    String callee = "`" + section.operator().text() + "`";
    Application goal = Application.post(solver(), callee, operator, operands, result, span);
    solver().propagate();
    return new Typed(
        new OpenType.Function(missing.type(), result),
        span,
        () ->
            Elementwise.section(
                operator.piece(),
                operand.piece(),
                onLeft,
                missing.type().close(),
                goal.reading(),
                span));
  }

  private Typed elements(List<Typed> elements, Span span) {
    OpenType element = Unknown.data();
    elements.forEach(each -> solver().expect(element, each.type(), "this array", each.span()));
    OpenType type = OpenType.vector(element);
    return Typed.of(
        type, span, () -> new Expr.Elements(exprs(elements), (Type.Array) type.close(), span));
  }

  private Typed index(Typed array, Typed index, Span span) {
    OpenType indexType = Unknown.of(Kind.INDEX);
    OpenType element = Unknown.data();
    if (solver()
            .expect(new OpenType.Array(indexType, element), array.type(), "indexing", array.span())
        && !Unifier.unify(indexType, index.type())) {
      boolean nested = indexType.mayBe(Form.INT) && !index.type().isSurelyScalar();
      solver()
          .typeError(
              index.span(),
              TypeWords.mismatch(
                      "indexing " + TypeWords.describe(array.type()), indexType, index.type())
                  + (nested ? "; an array of arrays is indexed as `a[i][j]`" : "")
                  + (indexType.mayBe(Form.INT)
                      ? ""
                      : "; write `a[i, j]`, or `(rows a)[i]` for a row"));
    }
    return Typed.of(element, span, () -> new Expr.Index(array.expr(), index.expr(), span));
  }

  private Typed choice(Term.If choice, Environment scope, Span span) {
    Typed condition = infer(choice.condition(), scope);
    solver().expect(OpenType.Scalar.BOOL, condition.type(), "`if`", condition.span());
    Typed yes = inference.guarded(() -> infer(choice.whenTrue(), scope));
    Typed no = inference.guarded(() -> infer(choice.whenFalse(), scope));
    solver().expect(yes.type(), no.type(), "to agree with its `then`, this `else`", no.span());
    return Typed.of(
        yes.type(), span, () -> new Expr.If(condition.expr(), yes.expr(), no.expr(), span));
  }

  private Typed let(Term.Let first, Environment scope, Span span) {
    Block block = new Block(inference);
    Environment inner = scope;
    Term rest = first;
    while (rest instanceof Term.Let let) {
      inner = inner.inner();
      block.addEquation(let.equation(), inner);
      rest = let.body();
    }
    Typed body = infer(rest, inner);
    return Typed.of(body.type(), span, () -> block.around(body, span));
  }

  private List<Typed> inferAll(List<Term> terms, Environment scope) {
    return terms.stream().map(term -> infer(term, scope)).toList();
  }

  private static List<OpenType> types(List<Typed> terms) {
    return terms.stream().map(Typed::type).toList();
  }

  private static List<Expr> exprs(List<Typed> terms) {
    return terms.stream().map(Typed::expr).toList();
  }

  private Solver solver() {
    return inference.solver();
  }
}
