package fan.spark;

import fan.language.tree.Skeleton;
import fan.plan.Block;
import fan.plan.Origin;
import fan.plan.Step;
import fan.plan.Value;
import fan.runtime.support.Slab;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** One step as it is being run, and all that running it needs. */
record Site(Step step, Scope scope, Placement placement, Kernels kernels, Blocks blocks) {
  /** An array that the driver has made goes to the executors if it is this large. */
  private static final long WORTH_DISTRIBUTING_BYTES = 1 << 20;

  Origin origin() {
    return step.origin();
  }

  Values values() {
    return new Values(origin().span());
  }

  Kernels.Kernel kernel(List<Object> outline, Supplier<Block> piece) {
    return kernels.get(step, outline, piece);
  }

  /** Adds an arranging skeleton to some steps, and gives its result. */
  Value arrange(List<Step> steps, Value result, Skeleton skeleton, Value... operands) {
    steps.add(new Step.Arrange(result, skeleton, List.of(operands), origin()));
    return result;
  }

  /** Makes the step's checks on the driver, for which the sizes of its arrays are enough. */
  List<Slab> check(List<Value> results) {
    Fragment fragment = new Fragment(this, true);
    fragment.add(step);
    return fragment.runHere("check", results);
  }

  /** A value in a form that can leave its scope: a view is stored. */
  Held stored(Value value) {
    Held held = scope.get(value);
    if (!(held instanceof Held.View)) {
      return held;
    }
    if (scope.isDistributed(value)) {
      Job job = new Job(this, Job.layoutOf(this, List.of(value)));
      Value rows = job.feed(value);
      held = job.store(_ -> Job.Work.of("stored", List.of(), rows));
    } else {
      Fragment fragment = new Fragment(this, false);
      fragment.need(value);
      held = held(List.of(value), fragment.runHere("stored", List.of(value))).getFirst();
    }
    scope.replace(value, held);
    return held;
  }

  /** Stored, and in blocks. */
  Held.Spread spread(Value array) {
    Held held = stored(array);
    return held instanceof Held.Local local
        ? blocks.scatter(local, Job.layoutOf(this, List.of(array)))
        : (Held.Spread) held;
  }

  /** On the driver. */
  List<Slab> slabs(List<Value> values) {
    return blocks.slabs(values.stream().map(this::stored).toList());
  }

  /** Shares out a kernel's slabs among the values that it gave. */
  static List<Held> held(List<Value> values, List<Slab> slabs) {
    List<Held> held = new ArrayList<>();
    int next = 0;
    for (Value value : values) {
      List<Slab> own = List.copyOf(slabs.subList(next, next + value.type().leaves().size()));
      held.add(new Held.Local(own, Rows.bytes(own) >= WORTH_DISTRIBUTING_BYTES));
      next += own.size();
    }
    return held;
  }
}
