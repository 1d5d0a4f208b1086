package fan.plan.lower;

import fan.language.size.Size;
import fan.language.tree.ScalarOp;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A rough count of a pass's operations, from its sizes alone, by which it is cut into blocks. */
public final class Workload {
  /** Stands for a trip count, a size or the work of a call that is not known ahead. */
  public static final double UNKNOWN = 64;

  private static final int SERIES = 35;
  private static final Set<ScalarOp> BY_SERIES =
      EnumSet.of(
          ScalarOp.EXP,
          ScalarOp.LOG,
          ScalarOp.SIN,
          ScalarOp.COS,
          ScalarOp.TAN,
          ScalarOp.TANH,
          ScalarOp.ATAN2);

  private final Lowering lowering;
  private final Builder builder;

  Workload(Lowering lowering) {
    this.lowering = lowering;
    this.builder = lowering.builder;
  }

  /** A Real. */
  Atom perElement(Pass pass) {
    return builder.op(Op.ADD, Constant.real(pass.inputs().size() + 1), of(Steps.blocks(pass)));
  }

  private Atom of(List<Block> blocks) {
    double fixed = 0;
    Atom varying = Constant.real(-0.0);
    for (Block block : blocks) {
      for (Step step : block.steps()) {
        switch (step) {
          case Pass pass -> varying = plus(varying, count(pass), perElement(pass));
          case Step.Loop _ ->
              varying = plus(varying, Constant.real(UNKNOWN), of(Steps.blocks(step)));
          case Step.Choose _ -> varying = plus(varying, Constant.real(1), of(Steps.blocks(step)));
          default -> fixed += ofSimple(step);
        }
      }
    }
    return builder.op(Op.ADD, varying, Constant.real(fixed));
  }

  /** Of a step that has no steps inside it. */
  public static double ofSimple(Step step) {
    return switch (step) {
      case Step.Call _, Step.Invoke _, Step.Sort _, Step.Scatter _ -> UNKNOWN * UNKNOWN;
      case Step.Extern call -> call.function().cost().orElse(UNKNOWN * UNKNOWN);
      default -> 1;
    };
  }

  private Atom plus(Atom sum, Atom times, Atom each) {
    return builder.op(Op.ADD, sum, builder.op(Op.MULTIPLY, times, each));
  }

  private Atom count(Pass pass) {
    Atom count = Constant.real(1);
    for (Size size : pass.domain().sizes()) {
      Atom known =
          size.constant().isPresent()
              ? Constant.whole(size.constant().getAsLong())
              : lowering.atomFor(size);
      count =
          builder.op(
              Op.MULTIPLY,
              count,
              known == null ? Constant.real(UNKNOWN) : builder.convert(Kind.REAL, known));
    }
    return count;
  }

  /** Whether a step of this sort is anywhere inside a step. */
  static boolean contains(Step step, Predicate<Step> sort) {
    return count(step, sort) > 0;
  }

  static int count(Step step, Predicate<Step> sort) {
    int count = 0;
    for (Block block : Steps.blocks(step)) {
      for (Step inner : block.steps()) {
        count += (sort.test(inner) ? 1 : 0) + count(inner, sort);
      }
    }
    return count;
  }

  /** About how many statements the steps inside it take in lanes, where a series is written out. */
  static int lengthOf(Step step) {
    return lengthOf(step, _ -> true);
  }

  /** Likewise, of only some of them. */
  public static int lengthOf(Step step, Predicate<Step> counted) {
    return count(step, counted) + SERIES * count(step, counted.and(Workload::isSeries));
  }

  private static boolean isSeries(Step step) {
    return step instanceof Step.Compute compute && BY_SERIES.contains(compute.op());
  }

  /** Whether it leaves the routine, or works on whole arrays in a way that lanes cannot follow. */
  static boolean isOpaque(Step step) {
    return Steps.procedure(step) != null
        || step instanceof Step.Invoke
        || step instanceof Step.Extern
        || step instanceof Step.Primitive
        || step instanceof Step.Sort
        || step instanceof Step.Scatter;
  }

  /** Whether it may take long. */
  static boolean loops(Step step) {
    return isOpaque(step)
        || step instanceof Step.Loop
        || step instanceof Step.Rearrange
        || isLong(step);
  }

  /** Whether it is a pass that is not known to be short. */
  static boolean isLong(Step step) {
    return step instanceof Pass pass
        && pass.domain().count().constant().orElse(Long.MAX_VALUE) > Sweep.MOST_UNROLLED;
  }
}
