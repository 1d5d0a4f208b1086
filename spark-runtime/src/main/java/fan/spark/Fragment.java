package fan.spark;

import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Step;
import fan.plan.Value;
import fan.runtime.support.Slab;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A piece of a plan that is being put together for one step, with the whole values that it reads.
 */
final class Fragment {
  final Site site;
  final List<Value> parameters = new ArrayList<>();
  final List<Held.Local> arguments = new ArrayList<>();
  final List<Step> steps = new ArrayList<>();

  /** Each choice that was made on the way. Two fragments of a step that agree in it are alike. */
  final List<Object> outline = new ArrayList<>();

  private final boolean hollow;
  private final Set<Value> defined = new HashSet<>();

  /** A {@code hollow} one gets the sizes of distributed arrays, and not their elements. */
  Fragment(Site site, boolean hollow) {
    this.site = site;
    this.hollow = hollow;
  }

  /** Makes one of the plan's values available to the steps that are added after this. */
  void need(Value value) {
    if (value.constant().isPresent() || !defined.add(value)) {
      return;
    }
    Held held = site.scope().get(value);
    outline.add(List.of(value, held instanceof Held.View));
    switch (held) {
      case Held.Local local -> take(value, local);
      case Held.Spread spread ->
          take(
              value, hollow ? new Held.Local(spread.hollow, false) : site.blocks().collect(spread));
      case Held.View(Step.Delayed delayed, List<Integer> sizes) -> {
        Value like = sizesOnly(sizes.size());
        take(like, new Held.Local(List.of(new Slab(new long[0], sizes)), false));
        steps.add(new Step.Delayed(value, like, delayed.origin()));
      }
      case Held.View view -> add(view.step());
      case Held.Recipe recipe -> add(recipe.step);
    }
  }

  /** Stands for the array that a delayed one has the sizes of. */
  Value sizesOnly(int rank) {
    return site.values().any(new Type.Array(rank, Type.Scalar.INT));
  }

  void take(Value parameter, Held.Local argument) {
    parameters.add(parameter);
    arguments.add(argument);
  }

  /** Adds one of the plan's own steps. */
  void add(Step step) {
    site.placement().reads(step).forEach(this::need);
    steps.add(step);
  }

  /** Runs it on the driver. The purpose tells it apart from the step's other fragments. */
  List<Slab> runHere(Object purpose, List<Value> results) {
    return site.kernel(
            Values.join(outline, List.of(purpose)), () -> new Block(parameters, steps, results))
        .runHere(arguments.stream().flatMap(argument -> argument.slabs.stream()).toList());
  }
}
