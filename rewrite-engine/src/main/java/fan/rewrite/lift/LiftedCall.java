package fan.rewrite.lift;

import static fan.language.tree.Type.Scalar.INT;

import fan.language.print.Printer;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import fan.rewrite.rule.Replacement;
import fan.rewrite.rule.Site;
import fan.rewrite.term.Simplifier;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a skeleton anew around a lifted operator: a map before it, and a projection after. */
final class LiftedCall {
  private final Site site;
  private final Skeleton skeleton;
  private final Pattern element;
  private final Lifted lifted;
  private final Builder build;
  private final Expr operator;
  private final String name;
  private final Type operand;
  private final Type.Array array;
  private final Map<Binder, Expr> operands = new LinkedHashMap<>();

  LiftedCall(Site site, Pattern element, Lifted lifted, Builder build) {
    this.site = site;
    this.skeleton = ((Expr.Call) site.node()).skeleton();
    this.element = element;
    this.lifted = lifted;
    this.build = build;
    Expr.Lambda ordered =
        skeleton == Skeleton.SCAN_RIGHT ? Lifting.flipped(lifted.operator()) : lifted.operator();
    this.operator =
        unshared(
            Simplifier.function(
                ordered.parameters(), ordered.body(), Notation.PLAIN, build.span()));
    this.name =
        site.operand("op") instanceof Expr.Variable old
            ? old.binder().name() + "Lifted"
            : "combine";
    this.operand = lifted.element().type();
    this.array = (Type.Array) site.operand("a").type();
    if (skeleton == Skeleton.SCAN_RIGHT && array.rank() == 2 && !lifted.firstIsLikeTheRest()) {
      throw new Unliftable("the last index of a two-dimensional array cannot be written");
    }
  }

  Expr operator() {
    return operator;
  }

  String lawText() {
    boolean named = operator instanceof Expr.Lambda lambda && lambda.notation() == Notation.PLAIN;
    return "associative " + (named ? name : Printer.argument(operator));
  }

  Replacement replacement() {
    Binder function = Binder.named(name, operator.type(), build.span());
    Expr op = build.use(function);
    Expr elements = placeholder("a");
    Expr result =
        switch (skeleton) {
          case FOLD, SCAN_FROM ->
              call(
                  skeleton,
                  skeleton == Skeleton.FOLD ? operand : holding(operand),
                  op,
                  start(),
                  map(element, lifted.element(), elements));
          case HISTOGRAM ->
              call(
                  skeleton,
                  new Type.Array(1, operand),
                  op,
                  start(),
                  placeholder("k"),
                  entries(elements));
          case REDUCE -> call(skeleton, operand, op, withFirst(elements));
          default -> call(skeleton, holding(operand), op, withFirst(elements));
        };
    if (!result.type().equals(site.node().type())) {
      result = new Expr.Project(0, result, build.span());
    }
    Binding definition = Terms.bind(Binding.Kind.DEFINITION, new Pattern.Name(function), operator);
    return new Replacement(site.node(), unshared(Terms.let(List.of(definition), result)), operands);
  }

  private Expr start() {
    return lifted.start().apply(placeholder("z"));
  }

  private Expr entries(Expr elements) {
    Binder bin = Binder.named("bin", INT, build.span());
    Pattern entry = new Pattern.Tuple(List.of(new Pattern.Name(bin), element));
    return map(
        entry, new Expr.Tuple(List.of(build.use(bin), lifted.element()), build.span()), elements);
  }

  /** The element that a reduce or a scan starts from is an accumulator, and takes no step. */
  private Expr withFirst(Expr elements) {
    if (lifted.firstIsLikeTheRest()) {
      return lifted.element() instanceof Expr.Tuple tuple
              && tuple.components().stream().allMatch(each -> Terms.spells(each, element))
          ? call(
              Skeleton.PAIR,
              holding(operand),
              new Expr.Tuple(tuple.components().stream().map(_ -> elements).toList(), build.span()))
          : map(element, lifted.element(), elements);
    }
    List<Expr> index =
        Affine.each(
            array.rank(),
            axis -> build.use(Binder.named(axis == 0 ? "i" : "j", INT, build.span())));
    Expr first =
        skeleton == Skeleton.SCAN_RIGHT
            ? build.operation(
                ScalarOp.SUBTRACT, call(Skeleton.LENGTH, INT, elements), build.literal(INT, 1))
            : build.literal(INT, 0);
    Expr isFirst =
        index.stream()
            .map(coordinate -> build.operation(ScalarOp.EQUAL, coordinate, first))
            .reduce((a, b) -> build.operation(ScalarOp.AND, a, b))
            .orElseThrow();
    Expr start = lifted.start().apply(Terms.rebuild(element, build.span()));
    Pattern position = Builder.patternOf(build.assemble(array.indexType(), index.iterator()));
    Expr body = new Expr.If(isFirst, start, lifted.element(), build.span());
    Expr function = new Expr.Lambda(List.of(position, element), body, build.span());
    return call(Skeleton.MAP_INDEXED, holding(operand), function, elements);
  }

  private Expr map(Pattern parameter, Expr body, Expr elements) {
    Expr function = Simplifier.function(List.of(parameter), body, Notation.PLAIN, build.span());
    return Terms.spells(body, parameter)
        ? elements
        : call(Skeleton.MAP, holding(body.type()), function, elements);
  }

  private Type holding(Type elements) {
    return new Type.Array(array.rank(), elements);
  }

  private Expr call(Skeleton callee, Type type, Expr... arguments) {
    return new Expr.Call(callee, List.of(arguments), type, build.span());
  }

  private Expr placeholder(String variable) {
    Expr value = site.operand(variable);
    Binder placeholder = Binder.named(variable, value.type(), build.span());
    operands.put(placeholder, value);
    return build.use(placeholder);
  }

  /** Algebra repeats the user's terms, and each repeat needs nodes and variables of its own. */
  private static Expr unshared(Expr term) {
    List<Expr> children = new ArrayList<>();
    Trees.children(term).forEach(child -> children.add(unshared(child)));
    Expr rebuilt = Trees.withChildren(term, children);
    return children.isEmpty() || !Trees.boundBy(term).isEmpty()
        ? Substitution.copy(rebuilt)
        : rebuilt;
  }
}
