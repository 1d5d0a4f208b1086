package fan.cost;

import fan.cost.formula.Quantity;
import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Skeleton;
import fan.plan.Pass;
import fan.plan.Plan;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Value;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Follows sizes and Ints through views and into functions, and tells {@link Extents} of them. */
final class SizeFlow {
  private final Plan plan;
  private final Unknowns unknowns;
  private final Extents extents;

  /** For an array of indices, the Ints of its middle element. */
  private final Map<Value, List<Quantity>> middles = new HashMap<>();

  /** The array that each indexed value was read from. */
  private final Map<Value, Value> tables = new HashMap<>();

  private final IdentityHashMap<Expr, Quantity> yields = new IdentityHashMap<>();

  SizeFlow(Plan plan, Unknowns unknowns, Extents extents) {
    this.plan = plan;
    this.unknowns = unknowns;
    this.extents = extents;
  }

  /** For a step with no code inside it. */
  void learnFrom(Step step) {
    switch (step) {
      case Step.Compute compute -> extents.learnResultOf(compute);
      case Step.Arrange view -> learnFrom(view);
      case Step.Index index -> index.results().forEach(entry -> tables.put(entry, index.array()));
      case Step.Delayed delayed ->
          extents.learn(
              ((Shape.Array) delayed.result().shape()).sizes().getFirst(),
              () -> extents.countOf(delayed.like()).times(yieldUpTo(step.origin().expr())));
      case Step.Force force -> extents.learn(force.results(), force.procedure().body().results());
      case Step.Sizes sizes when sizes.ofInputs() ->
          sizes.results().forEach(extents::learnFromShape);
      default -> {}
    }
  }

  private void learnFrom(Step.Arrange view) {
    Value result = view.result();
    Value last = view.operands().getLast();
    switch (view.skeleton()) {
      case LENGTH -> extents.learnValue(result, extents.dimensionsOf(last).getFirst());
      case SLICE -> learnSlice(view);
      case COPY, IOTA, SPLIT -> {
        Shape.Array shape = (Shape.Array) result.shape();
        for (int axis = 0; axis < shape.sizes().size(); axis++) {
          Quantity size = extents.valueOf(view.operands().get(axis));
          extents.learn(
              shape.sizes().get(axis),
              () -> size == null ? unknowns.lengthOf(view.origin().span()) : size);
        }
        if (view.skeleton() == Skeleton.IOTA) {
          middles.put(result, middleOf(result));
        }
      }
      default -> {}
    }
  }

  /**
   * A slice between two entries of one table, as of a compressed row, is taken to be one of the
   * pieces that the table cuts the array into.
   */
  private void learnSlice(Step.Arrange view) {
    Value from = view.operands().get(0);
    Value to = view.operands().get(1);
    Size size = ((Shape.Array) view.result().shape()).sizes().getFirst();
    Quantity first = extents.valueOf(from);
    Quantity end = extents.valueOf(to);
    if (first != null && end != null) {
      extents.learn(size, () -> end.minus(first).atLeastZero());
    } else if (size.variables().stream().anyMatch(Binder::isGenerated)) {
      Value table = tables.get(from);
      extents.fix(
          size,
          table != null && table.equals(tables.get(to))
              ? extents.countOf(view.operands().getLast()).over(extents.countOf(table))
              : unknowns.lengthOf(view.origin().span()));
    }
  }

  /** The share of a pass's elements that get past a delayed filter, and any delayed before it. */
  private Quantity yieldUpTo(Expr filter) {
    if (yields.isEmpty()) {
      plan.forEachStep(step -> {
        Quantity kept = Quantity.ONE;
        for (Stage stage : step instanceof Pass pass ? pass.stages() : List.<Stage>of()) {
          if (stage instanceof Stage.Filter) {
            kept = kept.times(unknowns.yieldOf(stage.origin().span()));
            yields.put(stage.origin().expr(), kept);
          }
        }
      });
    }
    return yields.getOrDefault(filter, Quantity.ONE);
  }

  private List<Quantity> middleOf(Value array) {
    return extents.dimensionsOf(array).stream().map(size -> size.times(0.5)).toList();
  }

  /** The first parameters are an index into the array. */
  void learnIndex(List<Value> parameters, Value array) {
    List<Quantity> middle = middleOf(array);
    for (int axis = 0; axis < middle.size(); axis++) {
      extents.learnValue(parameters.get(axis), middle.get(axis));
    }
  }

  /** Lets what is known of the last so many parameters' arguments be known of them. */
  void pass(List<Value> arguments, List<Value> parameters) {
    int first = parameters.size() - arguments.size();
    for (int each = 0; each < arguments.size(); each++) {
      Value argument = arguments.get(each);
      extents.learn(parameters.get(first + each).shape(), argument.shape());
      extents.learnValue(parameters.get(first + each), extents.valueOf(argument));
    }
  }

  void learnElementsOf(Pass pass) {
    for (Pass.Input input : pass.inputs()) {
      List<Quantity> middle = middles.getOrDefault(input.array(), List.of());
      for (int each = 0; each < middle.size(); each++) {
        extents.learnValue(input.element().get(each), middle.get(each));
      }
    }
  }
}
