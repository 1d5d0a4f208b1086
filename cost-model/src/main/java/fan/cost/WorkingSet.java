package fan.cost;

import static fan.cost.formula.Quantity.ZERO;

import fan.cost.formula.Quantity;
import fan.language.tree.Skeleton;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The bytes that compete for the cache while a program, or a loop, runs again and again: what it
 * reads, and the buffers that its passes write. Arrays whose sizes depend on data are left out.
 */
final class WorkingSet {
  /** Dead buffers are used again, so a chain of passes takes turns between so many. */
  private static final int BUFFERS = 2;

  /** Fresh memory is new to the cache in every run, and pushes out so many times its size. */
  private static final double DISPLACED_BY_FRESH = 2.5;

  private final Extents extents;
  private final Traffic traffic;
  private final UnreadParts unread;
  private final Predicate<Value> fresh;
  private final Set<Value> made = new HashSet<>();
  private final List<Value> read = new ArrayList<>();
  private Quantity displaced = ZERO;
  private Quantity written = ZERO;
  private Quantity largest = ZERO;

  private WorkingSet(Extents extents, Traffic traffic, UnreadParts unread, Predicate<Value> fresh) {
    this.extents = extents;
    this.traffic = traffic;
    this.unread = unread;
    this.fresh = fresh;
  }

  /** Before the block's steps are priced, and after its parameters' sizes are known. */
  static Quantity of(
      Block block, Extents extents, Traffic traffic, UnreadParts unread, Predicate<Value> fresh) {
    WorkingSet set = new WorkingSet(extents, traffic, unread, fresh);
    set.visit(block);
    return traffic
        .bytesIn(set.read)
        .plus(set.written.orLess(set.largest.times(BUFFERS)))
        .plus(set.displaced.times(DISPLACED_BY_FRESH));
  }

  private void visit(Block block) {
    for (Step step : block.steps()) {
      for (Value operand : step instanceof Step.Sizes ? List.<Value>of() : Steps.operands(step)) {
        if (operand.isArray() && !made.contains(operand) && extents.knows(operand.shape())) {
          read.add(operand);
        }
      }
      if (step instanceof Step.Choose) {
        Steps.blocks(step).forEach(this::visit);
      } else if (step instanceof Pass pass && pass.sink() instanceof Sink.Store) {
        store(pass.results().getFirst(), unread.storedShareOf(pass));
      } else if (step instanceof Step.Arrange view && view.skeleton() == Skeleton.APPEND) {
        store(view.result(), 1);
      }
      made.addAll(step.results());
    }
  }

  private void store(Value array, double share) {
    Quantity bytes =
        extents.knows(array.shape()) ? traffic.bytesIn(List.of(array)).times(share) : ZERO;
    if (fresh.test(array)) {
      displaced = displaced.plus(bytes);
    } else {
      written = written.plus(bytes);
      largest = largest.orGreater(bytes);
    }
  }
}
