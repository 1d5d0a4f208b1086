package fan.language.interpret;

import fan.language.data.Fault;
import fan.language.source.FanException;
import fan.language.source.Span;
import java.util.List;

/**
 * The scalar operations that are not simply Java's own, on primitives, for the interpreter and for
 * generated code. Each fails with an {@link ArithmeticException}, which {@link #located} words.
 */
public final class Scalars {
  private static final double INT_LIMIT = 0x1p63;
  private static final double WORD_LIMIT = 0x1p64;

  private Scalars() {}

  private static final class Failure extends ArithmeticException {
    private static final long serialVersionUID = 1L;

    private final Fault fault;
    private final transient List<Object> details;

    Failure(Fault fault, Object... details) {
      super(fault.name());
      this.fault = fault;
      this.details = List.of(details);
    }
  }

  /** The user's error for a failure of a method here, or for an overflow in {@link Math}. */
  public static FanException located(ArithmeticException thrown, Span place) {
    return new FanException(place, describe(thrown));
  }

  public static String describe(ArithmeticException thrown) {
    return thrown instanceof Failure failure
        ? failure.fault.describe(failure.details.toArray())
        : Fault.OVERFLOW.describe();
  }

  public static long div(long a, long b) {
    return Math.floorDivExact(a, divisor(b));
  }

  public static long mod(long a, long b) {
    return Math.floorMod(a, divisor(b));
  }

  public static long wordDiv(long a, long b) {
    return Long.divideUnsigned(a, divisor(b));
  }

  public static long wordMod(long a, long b) {
    return Long.remainderUnsigned(a, divisor(b));
  }

  public static long power(long base, long exponent) {
    return Math.powExact(base, (int) smallExponent(exponent(exponent)));
  }

  /** Beyond 64 only the parity counts: the base is 0, 1 or -1, or the power overflows. */
  private static long smallExponent(long exponent) {
    return Math.min(exponent, Long.SIZE + (exponent & 1));
  }

  public static long wordPower(long base, long exponent) {
    long result = 1;
    long square = base;
    for (long rest = exponent(exponent); rest > 0; rest >>= 1, square *= square) {
      result *= (rest & 1) == 1 ? square : 1;
    }
    return result;
  }

  /** Multiplies in the squares from the lowest bit of the exponent up. */
  public static double realPower(double base, long exponent) {
    double result = 1;
    double square = base;
    for (long rest = exponent(exponent); rest > 0; rest >>= 1, square *= square) {
      result *= (rest & 1) == 1 ? square : 1;
    }
    return result;
  }

  public static long wordMax(long a, long b) {
    return Long.compareUnsigned(a, b) < 0 ? b : a;
  }

  public static long wordMin(long a, long b) {
    return Long.compareUnsigned(a, b) < 0 ? a : b;
  }

  public static long floor(double a) {
    return realToInt(Math.floor(a));
  }

  public static long ceil(double a) {
    return realToInt(Math.ceil(a));
  }

  public static long round(double a) {
    return realToInt(Math.rint(a));
  }

  public static long realToInt(double a) {
    if (a >= -INT_LIMIT && a < INT_LIMIT) {
      return (long) a;
    }
    throw new Failure(Fault.DOES_NOT_FIT, a, "Int");
  }

  public static long realToWord(double a) {
    if (a > -1 && a < WORD_LIMIT) {
      return a < INT_LIMIT ? (long) a : (long) (a - WORD_LIMIT);
    }
    throw new Failure(Fault.DOES_NOT_FIT, a, "Word");
  }

  public static long wordToInt(long a) {
    if (a < 0) {
      throw new Failure(Fault.DOES_NOT_FIT, Long.toUnsignedString(a), "Int");
    }
    return a;
  }

  /** The bit that halving drops is kept in the last place, so that it rounds only once. */
  public static double wordToReal(long a) {
    return a >= 0 ? (double) a : (double) ((a >>> 1) | (a & 1)) * 2;
  }

  public static long shiftLeft(long a, long count) {
    return a << shiftCount(count);
  }

  public static long shiftRight(long a, long count) {
    return a >>> shiftCount(count);
  }

  private static long divisor(long divisor) {
    if (divisor == 0) {
      throw new Failure(Fault.DIVISION_BY_ZERO);
    }
    return divisor;
  }

  private static long exponent(long exponent) {
    if (exponent < 0) {
      throw new Failure(Fault.NEGATIVE_EXPONENT, exponent);
    }
    return exponent;
  }

  private static long shiftCount(long count) {
    if (count < 0 || count >= Long.SIZE) {
      throw new Failure(Fault.SHIFT_COUNT, count);
    }
    return count;
  }
}
