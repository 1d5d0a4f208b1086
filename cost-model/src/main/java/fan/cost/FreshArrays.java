package fan.cost;

import fan.language.tree.Skeleton;
import fan.plan.Block;
import fan.plan.Plan;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;

/**
 * The arrays that take fresh memory in every run: the outputs, and what goes into or out of a loop,
 * a branch or a call. The runtime gives any other array the buffer of one that is dead.
 */
final class FreshArrays {
  /** Views that are handed on as they are. Any other is copied first. */
  private static final Set<Skeleton> IN_PLACE =
      EnumSet.of(
          Skeleton.PAIR,
          Skeleton.JOIN,
          Skeleton.SPLIT,
          Skeleton.ROWS,
          Skeleton.GRID,
          Skeleton.SLICE);

  private final Set<Value> fresh = new HashSet<>();

  FreshArrays(Plan plan) {
    visit(plan.main());
    plan.procedures().forEach(procedure -> visit(procedure.body()));
  }

  boolean contains(Value array) {
    return fresh.contains(array);
  }

  private void visit(Block block) {
    fresh.addAll(block.results());
    for (Step step : block.steps().reversed()) {
      boolean kept = step.results().stream().anyMatch(fresh::contains);
      boolean handsOn =
          switch (step) {
            case Step.Arrange view -> kept && IN_PLACE.contains(view.skeleton());
            case Step.Project _ -> kept;
            case Step.Loop _, Step.Call _, Step.Invoke _, Step.Extern _ -> true;
            default -> false;
          };
      if (handsOn) {
        fresh.addAll(Steps.operands(step));
      }
      Steps.blocks(step).forEach(this::visit);
    }
  }
}
