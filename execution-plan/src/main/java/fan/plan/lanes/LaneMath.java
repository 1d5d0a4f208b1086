package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Range;
import java.util.function.Consumer;
import java.util.function.IntToDoubleFunction;

/**
 * Conversions, {@code exp}, {@code tanh} and {@code log} on lanes, from plain arithmetic. Unlike
 * the JDK's own, they are fast on every vector unit, and give the same bits before and after the
 * JIT has run.
 */
final class LaneMath {
  /** Adding it rounds a small Real to a whole number, which is then in the low bits of the sum. */
  static final double SHIFTER = 0x1.8p52;

  private static final long SHIFTER_BITS = Double.doubleToRawLongBits(SHIFTER);
  private static final long SMALL = (1L << 51) - 1;
  private static final int FRACTION_BITS = 52;
  private static final int BIAS = Double.MAX_EXPONENT;

  /** The high part has so few bits that any exponent times it is exact. */
  private static final double LN2_HIGH = 0x1.62e42feep-1;

  private static final double LN2_LOW = 0x1.a39ef35793c76p-33;

  private final Builder builder;

  LaneMath(Builder builder) {
    this.builder = builder;
  }

  Atom whole(long value) {
    return builder.op(Op.BROADCAST, Kind.LONG_LANES, Constant.whole(value));
  }

  Atom real(double value) {
    return builder.op(Op.BROADCAST, Kind.REAL_LANES, Constant.real(value));
  }

  Atom select(Atom mask, Atom whenTrue, Atom whenFalse) {
    return op(Op.SELECT, builder.convert(whenTrue.kind().truth(), mask), whenTrue, whenFalse);
  }

  Atom logic(Op op, Atom mask, Atom other) {
    return op(op, mask, builder.convert(mask.kind(), other));
  }

  void requireWithin(Atom lanes, Range known, long limit, Consumer<Atom> doubt) {
    if (!known.within(-limit, limit)) {
      doubt.accept(op(Op.OR, op(Op.LESS, whole(limit), lanes), op(Op.LESS, lanes, whole(-limit))));
    }
  }

  Atom smallToReal(Atom lanes, Range known, Consumer<Atom> doubt) {
    requireWithin(lanes, known, SMALL, doubt);
    return smallToReal(lanes);
  }

  private Atom smallToReal(Atom lanes) {
    return op(Op.SUBTRACT, fromBits(op(Op.ADD, lanes, whole(SHIFTER_BITS))), real(SHIFTER));
  }

  /** Both halves convert exactly, so the sum rounds once. The shift says whether it is signed. */
  Atom toReal(Atom lanes, Range known, Op shift) {
    if (known.within(shift == Op.SHIFT_RIGHT ? 0 : -SMALL, SMALL)) {
      return smallToReal(lanes);
    }
    Atom high = smallToReal(op(shift, lanes, Constant.index(Integer.SIZE)));
    Atom low = smallToReal(op(Op.AND, lanes, whole(0xFFFF_FFFFL)));
    return op(Op.MULTIPLY_ADD, high, real(0x1p32), low);
  }

  /**
   * Rounds to the nearest, and steps back by one where that went the wrong way. A doubted lane
   * gives a number that no index can be.
   */
  Atom toWhole(Op rounding, Atom x, Consumer<Atom> doubt) {
    doubt.accept(op(Op.NOT, op(Op.LESS, op(Op.ABS, x), real(SMALL))));
    Atom shifted = op(Op.ADD, x, real(SHIFTER));
    Atom number = op(Op.SUBTRACT, bits(shifted), whole(SHIFTER_BITS));
    // Neither difference can be a negative zero.
    Atom above = op(Op.ADD, x, op(Op.SUBTRACT, real(SHIFTER), shifted));
    Atom below = op(Op.SUBTRACT, op(Op.SUBTRACT, shifted, real(SHIFTER)), x);
    Atom floor = op(Op.SUBTRACT, number, signBit(above));
    Atom ceiling = op(Op.ADD, number, signBit(below));
    return switch (rounding) {
      case FLOOR -> floor;
      case CEIL -> ceiling;
      case ROUND -> number;
      default -> select(op(Op.LESS, x, real(0)), ceiling, floor);
    };
  }

  private Atom signBit(Atom reals) {
    return op(Op.SHIFT_RIGHT, bits(reals), Constant.index(Long.SIZE - 1));
  }

  /**
   * {@code 2^k * e^r} with {@code r} small. The power goes in as two factors, so it can underflow.
   */
  Atom exp(Atom x) {
    // A product that underflows is slow, so one that would come to nothing is not computed.
    Atom vanishes = op(Op.LESS, x, real(-746));
    Atom notLow = select(vanishes, real(0), x);
    Atom clamped = select(op(Op.LESS, real(710), notLow), real(710), notLow);
    Atom shifted = op(Op.MULTIPLY_ADD, clamped, real(1 / Math.log(2)), real(SHIFTER));
    Atom series = polynomial(reduced(clamped, shifted), 13, power -> 1 / factorial(power));
    Atom biasedTwice = op(Op.SUBTRACT, bits(shifted), whole(SHIFTER_BITS - 2 * BIAS));
    Atom half = op(Op.SHIFT_RIGHT, biasedTwice, Constant.ONE);
    Atom partly = op(Op.MULTIPLY, series, withExponent(half));
    Atom whole = op(Op.MULTIPLY, partly, withExponent(op(Op.SUBTRACT, biasedTwice, half)));
    return select(vanishes, real(0), whole);
  }

  /** What is left of {@code x} after the multiple of {@code log 2} that has been shifted. */
  private Atom reduced(Atom x, Atom shifted) {
    Atom k = op(Op.SUBTRACT, shifted, real(SHIFTER));
    return op(Op.MULTIPLY_ADD, k, real(-LN2_LOW), op(Op.MULTIPLY_ADD, k, real(-LN2_HIGH), x));
  }

  /** {@code t / (t + 2)} for {@code t = e^(2x) - 1}, which is found with no cancellation near 0. */
  Atom tanh(Atom x) {
    Atom twice = op(Op.MULTIPLY, op(Op.ABS, x), real(2));
    Atom clamped = select(op(Op.LESS, real(44), twice), real(44), twice);
    Atom shifted = op(Op.MULTIPLY_ADD, clamped, real(1 / Math.log(2)), real(SHIFTER));
    Atom r = reduced(clamped, shifted);
    Atom series =
        op(
            Op.MULTIPLY_ADD,
            op(Op.MULTIPLY, r, r),
            polynomial(r, 11, power -> 1 / factorial(power + 2)),
            r);
    Atom scale = withExponent(op(Op.SUBTRACT, bits(shifted), whole(SHIFTER_BITS - BIAS)));
    Atom t = op(Op.MULTIPLY_ADD, scale, series, op(Op.SUBTRACT, scale, real(1)));
    return negatedIfNegative(op(Op.DIVIDE, t, op(Op.ADD, t, real(2))), bits(x));
  }

  Atom negatedIfNegative(Atom reals, Atom longs) {
    return fromBits(op(Op.XOR, bits(reals), op(Op.AND, longs, whole(Long.MIN_VALUE))));
  }

  static double factorial(int n) {
    return n == 0 ? 1 : n * factorial(n - 1);
  }

  private Atom withExponent(Atom biased) {
    return fromBits(op(Op.SHIFT_LEFT, biased, Constant.index(FRACTION_BITS)));
  }

  /**
   * {@code x = 2^k * (1 + f)} with {@code f} small, and {@code log (1 + f) = 2 artanh (f/(2+f))}.
   */
  Atom log(Atom x, Consumer<Atom> doubt) {
    Atom normal = op(Op.LESS_OR_EQUAL, real(Double.MIN_NORMAL), x);
    doubt.accept(op(Op.NOT, op(Op.AND, normal, op(Op.LESS_OR_EQUAL, x, real(Double.MAX_VALUE)))));
    long root = Double.doubleToRawLongBits(Math.sqrt(0.5));
    Atom moved = op(Op.ADD, bits(x), whole(Double.doubleToRawLongBits(1) - root));
    Atom biased = op(Op.SHIFT_RIGHT, moved, Constant.index(FRACTION_BITS));
    Atom k =
        op(Op.SUBTRACT, fromBits(op(Op.OR, biased, whole(SHIFTER_BITS))), real(SHIFTER + BIAS));
    Atom fraction = op(Op.AND, moved, whole((1L << FRACTION_BITS) - 1));
    Atom f = op(Op.SUBTRACT, fromBits(op(Op.ADD, fraction, whole(root))), real(1));
    Atom s = op(Op.DIVIDE, f, op(Op.ADD, f, real(2)));
    Atom square = op(Op.MULTIPLY, s, s);
    Atom tail = op(Op.MULTIPLY, square, polynomial(square, 9, power -> 2.0 / (2 * power + 3)));
    Atom small =
        op(Op.MULTIPLY_ADD, s, op(Op.SUBTRACT, tail, f), op(Op.MULTIPLY, k, real(LN2_LOW)));
    return op(Op.MULTIPLY_ADD, k, real(LN2_HIGH), op(Op.ADD, f, small));
  }

  /** The even and the odd powers are summed side by side, but for the two that decide the error. */
  Atom polynomial(Atom x, int degree, IntToDoubleFunction coefficient) {
    Atom square = op(Op.MULTIPLY, x, x);
    Atom even = everyOther(square, 2, degree, coefficient);
    Atom sum = op(Op.MULTIPLY_ADD, everyOther(square, 3, degree, coefficient), x, even);
    sum = op(Op.MULTIPLY_ADD, sum, x, real(coefficient.applyAsDouble(1)));
    return op(Op.MULTIPLY_ADD, sum, x, real(coefficient.applyAsDouble(0)));
  }

  private Atom everyOther(Atom square, int power, int degree, IntToDoubleFunction coefficient) {
    Atom own = real(coefficient.applyAsDouble(power));
    return power + 2 > degree
        ? own
        : op(Op.MULTIPLY_ADD, everyOther(square, power + 2, degree, coefficient), square, own);
  }

  Atom bits(Atom reals) {
    return builder.op(Op.REINTERPRET, Kind.LONG_LANES, reals);
  }

  private Atom fromBits(Atom longs) {
    return builder.op(Op.REINTERPRET, Kind.REAL_LANES, longs);
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
