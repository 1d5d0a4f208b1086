package fan.plan;

import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** What running some steps can do besides giving their results. */
final class Effects {
  private Effects() {}

  /** Whether they may stop the run, or never end. */
  static boolean canFail(List<Step> steps) {
    return steps.stream().anyMatch(Effects::canFail);
  }

  static boolean canFail(Step step) {
    return switch (step) {
      case Step.Compute s -> s.op().canOverflow(s.operandType()) || failsOtherwise(s);
      case Step.Project _, Step.Delayed _, Step.Close _, Step.Reserve _, Step.Sort _ -> false;
      case Step.Choose _ -> canFailInside(step);
      case Pass pass -> !(pass.sink() instanceof Sink.Store) || canFailInside(step);
      default -> true;
    };
  }

  private static boolean canFailInside(Step step) {
    return Steps.blocks(step).stream().anyMatch(block -> canFail(block.steps()));
  }

  /** Whether they are scalar arithmetic, whose only way to fail is an overflow. */
  static boolean areArithmetic(List<Step> steps) {
    return steps.stream().allMatch(step -> step instanceof Step.Compute s && !failsOtherwise(s));
  }

  private static boolean failsOtherwise(Step.Compute step) {
    boolean byPositive = step.operands().getLast().constant().orElse(0) > 0;
    boolean needsPositive =
        step.op() == ScalarOp.DIV || step.op() == ScalarOp.MOD || step.op() == ScalarOp.POWER;
    Type.Scalar type = step.operandType();
    return step.op().canFail(type) && !(needsPositive && byPositive);
  }

  /** Whether they are sure to end. */
  static boolean end(List<Step> steps) {
    return end(steps, _ -> false);
  }

  /**
   * The same, for a finished plan. A {@code divcon} whose own functions end does so too, if only
   * with the error that its recursion is too deep.
   */
  static boolean endOrFail(List<Step> steps) {
    return endOrFail(steps, new HashSet<>());
  }

  private static boolean endOrFail(List<Step> steps, Set<Procedure> entered) {
    return end(
        steps,
        called ->
            called.dividesAndConquers()
                && (!entered.add(called) || endOrFail(called.body().steps(), entered)));
  }

  private static boolean end(List<Step> steps, Predicate<Procedure> returns) {
    return steps.stream()
        .allMatch(step ->
            switch (step) {
              case Step.Call call -> returns.test(call.procedure());
              case Step.Invoke _, Step.Force _ -> false;
              case Step.Loop loop when loop.skeleton() != Skeleton.LOOP_FOR -> false;
              default -> Steps.blocks(step).stream().allMatch(block -> end(block.steps(), returns));
            });
  }
}
