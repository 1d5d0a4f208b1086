package fan.language.print;

import fan.language.check.TupleOperations;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A function and its operands, as they would be written: {@code xs + ys} is {@code +} and two. */
record Spine(Head head, List<Expr> operands, boolean backquoted) {

  /** What is applied. */
  sealed interface Head {}

  /** An operation, a skeleton or a projection, by its spelling. */
  record BuiltIn(String name) implements Head {}

  /** Any expression that gives a function. */
  record Computed(Expr function) implements Head {}

  /** Null for what is no application. */
  static @Nullable Spine of(Expr term) {
    return switch (term) {
      case Expr.Operation e ->
          new Spine(new BuiltIn(e.op().spelling()), e.operands(), isBackquoted(e.notation()));
      case Expr.Project e -> new Spine(new BuiltIn(nameOf(e)), List.of(e.operand()), false);
      case Expr.Apply e -> new Spine(headOf(e), e.arguments(), isBackquoted(e.notation()));
      case Expr.Call e -> {
        Spine arithmetic = elementwise(e);
        yield arithmetic != null
            ? arithmetic
            : new Spine(new BuiltIn(e.skeleton().spelling()), e.arguments(), false);
      }
      default -> null;
    };
  }

  boolean is(ScalarOp op) {
    return head.equals(new BuiltIn(op.spelling()));
  }

  boolean isSkeleton() {
    return head instanceof BuiltIn(String name) && Skeleton.spelt(name).isPresent();
  }

  Spine with(List<Expr> others) {
    return new Spine(head, others, false);
  }

  static boolean isVariable(Expr term, Binder binder) {
    return term instanceof Expr.Variable variable && variable.binder().equals(binder);
  }

  private static Head headOf(Expr.Apply apply) {
    Optional<ScalarOp> onTuples =
        apply.function() instanceof Expr.Lambda lambda
                && lambda.parameters().size() == apply.arguments().size()
            ? TupleOperations.recognise(lambda)
            : Optional.empty();
    return onTuples
        .<Head>map(op -> new BuiltIn(op.spelling()))
        .orElse(new Computed(apply.function()));
  }

  private static boolean isBackquoted(Notation notation) {
    return notation == Notation.BACKQUOTED;
  }

  private static String nameOf(Expr.Project project) {
    boolean ofPair =
        project.operand().type() instanceof Type.Tuple tuple && tuple.components().size() == 2;
    if (project.notation() == Notation.PAIR_ACCESSOR && ofPair) {
      return project.component() == 0 ? "fst" : "snd";
    }
    return "proj" + (project.component() + 1);
  }

  /** The operation that a map stands for, if it still has the form that the checker gave it. */
  private static @Nullable Spine elementwise(Expr.Call map) {
    if (map.notation() != Notation.ELEMENTWISE || map.skeleton() != Skeleton.MAP) {
      return null;
    }
    Expr function = map.arguments().getFirst();
    Expr.Let hoist = function instanceof Expr.Let let && let.bindings().size() == 1 ? let : null;
    if (!((hoist == null ? function : hoist.body()) instanceof Expr.Lambda lambda)
        || lambda.parameters().size() != 1) {
      return null;
    }
    Spine inner = of(lambda.body());
    if (inner == null
        || !(inner.head instanceof BuiltIn(String name))
        || ScalarOp.spelt(name).filter(ScalarOp::isElementwise).isEmpty()) {
      return null;
    }
    Expr source = map.arguments().getLast();
    List<Expr> operands =
        switch (lambda.parameters().getFirst()) {
          case Pattern.Name(Binder element) -> overOne(inner.operands, element, source, hoist);
          case Pattern.Tuple both when hoist == null -> overTwo(inner.operands, both, source);
          default -> null;
        };
    return operands == null ? null : inner.with(operands);
  }

  private static @Nullable List<Expr> overOne(
      List<Expr> operands, Binder element, Expr source, Expr.@Nullable Let hoist) {
    List<Expr> written = new ArrayList<>();
    int elements = 0;
    boolean hoistUsed = false;
    for (Expr operand : operands) {
      if (isVariable(operand, element)) {
        elements++;
        written.add(source);
      } else if (!Trees.isValue(operand) || !(operand.type() instanceof Type.Scalar)) {
        return null;
      } else if (hoist != null && namesHoisted(operand, hoist)) {
        hoistUsed = true;
        written.add(hoist.bindings().getFirst().value());
      } else {
        written.add(operand);
      }
    }
    return elements == 1 && hoistUsed == (hoist != null) ? written : null;
  }

  private static boolean namesHoisted(Expr operand, Expr.Let hoist) {
    return !hoist.bindings().getFirst().isLazy()
        && hoist.bindings().getFirst().pattern() instanceof Pattern.Name(Binder held)
        && isVariable(operand, held);
  }

  private static @Nullable List<Expr> overTwo(
      List<Expr> operands, Pattern.Tuple both, Expr source) {
    List<Binder> elements = both.binders();
    boolean direct =
        operands.size() == 2
            && both.components().size() == 2
            && both.components().stream().allMatch(Pattern.Name.class::isInstance)
            && isVariable(operands.get(0), elements.get(0))
            && isVariable(operands.get(1), elements.get(1))
            && depth(elements.get(0).type()) == depth(elements.get(1).type());
    return direct
            && source instanceof Expr.Call pair
            && pair.skeleton() == Skeleton.PAIR
            && pair.arguments().getFirst() instanceof Expr.Tuple arrays
        ? arrays.components()
        : null;
  }

  private static int depth(Type type) {
    return type instanceof Type.Array array ? 1 + depth(array.element()) : 0;
  }
}
