package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Op;
import java.util.function.Consumer;

/** The circular functions on lanes, from plain arithmetic as in {@link LaneMath}. */
final class LaneAngles {
  /** A quarter turn, as a sum. */
  private static final double[] QUARTER = {
    Math.PI / 2, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110
  };

  private static final double LARGEST_ANGLE = 1e9;
  private static final double LARGEST_SIDE = 1e300;

  private final Builder builder;
  private final LaneMath math;

  LaneAngles(Builder builder, LaneMath math) {
    this.builder = builder;
    this.math = math;
  }

  Atom sin(Atom x, Consumer<Atom> doubt) {
    return math.select(op(Op.EQUAL, x, math.real(0)), x, turned(x, 0, doubt));
  }

  Atom cos(Atom x, Consumer<Atom> doubt) {
    return turned(x, 1, doubt);
  }

  /** The sine of an angle and so many more quarter turns. */
  private Atom turned(Atom x, int more, Consumer<Atom> doubt) {
    doubt.accept(op(Op.NOT, op(Op.LESS, op(Op.ABS, x), math.real(LARGEST_ANGLE))));
    Atom shifted = op(Op.MULTIPLY_ADD, x, math.real(2 / Math.PI), math.real(LaneMath.SHIFTER));
    Atom quarters = op(Op.SUBTRACT, shifted, math.real(LaneMath.SHIFTER));
    Atom r = x;
    for (double part : QUARTER) {
      r = op(Op.MULTIPLY_ADD, quarters, math.real(-part), r);
    }
    Atom square = op(Op.MULTIPLY, r, r);
    Atom odd =
        math.polynomial(square, 7, power -> -sign(power) / LaneMath.factorial(2 * power + 3));
    Atom sine = op(Op.MULTIPLY_ADD, op(Op.MULTIPLY, r, square), odd, r);
    Atom cosine = math.polynomial(square, 8, power -> sign(power) / LaneMath.factorial(2 * power));
    Atom quadrant = op(Op.ADD, math.bits(shifted), math.whole(more));
    Atom swapped = op(Op.LESS, op(Op.SHIFT_LEFT, quadrant, Constant.index(63)), math.whole(0));
    return math.negatedIfNegative(
        math.select(swapped, cosine, sine), op(Op.SHIFT_LEFT, quadrant, Constant.index(62)));
  }

  /** The angle within an eighth of a turn, which is then reflected into its place. */
  Atom atan2(Atom y, Atom x, Consumer<Atom> doubt) {
    Atom rise = op(Op.ABS, y);
    Atom run = op(Op.ABS, x);
    Atom both = op(Op.ADD, rise, run);
    doubt.accept(op(Op.NOT, op(Op.LESS, both, math.real(LARGEST_SIDE))));
    Atom steep = op(Op.LESS, run, rise);
    Atom least = math.select(steep, run, rise);
    Atom most = math.select(steep, rise, run);
    Atom wide = op(Op.LESS, most, op(Op.MULTIPLY, least, math.real(1 + Math.sqrt(2))));
    Atom divisor =
        math.select(op(Op.EQUAL, most, math.real(0)), math.real(1), math.select(wide, both, most));
    Atom t = op(Op.DIVIDE, math.select(wide, op(Op.SUBTRACT, least, most), least), divisor);
    Atom square = op(Op.MULTIPLY, t, t);
    Atom odd = math.polynomial(square, 18, power -> -sign(power) / (2 * power + 3));
    Atom small = op(Op.MULTIPLY_ADD, op(Op.MULTIPLY, t, square), odd, t);
    Atom eighth = math.select(wide, op(Op.ADD, small, math.real(Math.PI / 4)), small);
    Atom quarter = math.select(steep, op(Op.SUBTRACT, math.real(Math.PI / 2), eighth), eighth);
    Atom behind = op(Op.LESS, math.bits(x), math.whole(0));
    Atom half = math.select(behind, op(Op.SUBTRACT, math.real(Math.PI), quarter), quarter);
    return math.negatedIfNegative(half, math.bits(y));
  }

  private static double sign(int power) {
    return power % 2 == 0 ? 1 : -1;
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
