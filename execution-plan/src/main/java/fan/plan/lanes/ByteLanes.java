package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmt;
import java.util.List;
import java.util.function.Consumer;

/**
 * Eight times as many lanes, for code on Bools (as 0 and 1) and on Ints that are known to be small.
 */
final class ByteLanes implements LaneFormat {
  private final Builder builder;

  ByteLanes(Builder builder) {
    this.builder = builder;
  }

  @Override
  public Atom laneCount() {
    return builder.op(
        Op.MULTIPLY, builder.op(Op.LANE_COUNT, Kind.INDEX), Constant.index(Long.BYTES));
  }

  private static void requireSmall(Atom scalar) {
    boolean small =
        scalar.kind().isWhole() && scalar.range().within(Byte.MIN_VALUE, Byte.MAX_VALUE);
    if (!small && scalar.kind() != Kind.BOOL) {
      throw new NoLanes("a value that does not fit in a byte");
    }
  }

  @Override
  public Atom broadcast(Atom scalar) {
    requireSmall(scalar);
    Atom number =
        scalar.kind() == Kind.BOOL
            ? builder.op(Op.SELECT, scalar, Constant.whole(1), Constant.whole(0))
            : builder.convert(Kind.LONG, scalar);
    return builder.op(Op.BROADCAST, Kind.BYTE_LANES, number);
  }

  @Override
  public Atom countUp(Atom first) {
    throw new NoLanes("an index used as a number");
  }

  @Override
  public Atom load(Kind element, Atom buffer, Atom position) {
    return builder.op(Op.LOAD, Kind.BYTE_LANES, buffer, requireBool(element, position));
  }

  @Override
  public Atom stored(Kind element, Atom lanes) {
    return requireBool(element, lanes);
  }

  private static Atom requireBool(Kind element, Atom atom) {
    if (element != Kind.BOOL) {
      throw new NoLanes("an array of numbers");
    }
    return atom;
  }

  @Override
  public Atom mask(Atom truth) {
    return builder.op(Op.LESS, broadcast(Constant.FALSE), truth);
  }

  @Override
  public Atom select(Atom mask, Atom whenTrue, Atom whenFalse) {
    return builder.op(Op.SELECT, mask, whenTrue, whenFalse);
  }

  @Override
  public Atom carried(Kind element, Atom lanes) {
    return requireBool(element, lanes);
  }

  @Override
  public Atom uncarried(Kind element, Atom carried) {
    return carried;
  }

  @Override
  public Atom operate(Stmt.Do step, List<Atom> operands, Consumer<Atom> doubt) {
    requireSmall(step.results().getFirst());
    Atom a = operands.getFirst();
    Atom b = operands.getLast();
    Atom one = broadcast(Constant.TRUE);
    return switch (step.op()) {
      case ADD, SUBTRACT, MULTIPLY, MAX, MIN, AND, OR, XOR -> builder.op(step.op(), a, b);
      case NOT -> builder.op(Op.XOR, a, one);
      case EQUAL, LESS, LESS_OR_EQUAL ->
          select(builder.op(step.op(), a, b), one, broadcast(Constant.FALSE));
      case SELECT ->
          step.operands().get(1).is(1) && step.operands().getLast().is(0)
              ? a
              : select(mask(a), operands.get(1), b);
      default -> throw new NoLanes(step.op());
    };
  }
}
