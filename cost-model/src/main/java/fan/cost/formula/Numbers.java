package fan.cost.formula;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Writes numbers and times with the digits that an estimate deserves. */
public final class Numbers {
  private static final double LONGEST_WHOLE = 1e12;

  private Numbers() {}

  /** To three digits, which is more than a measurement holds. */
  public static double rounded(double value) {
    return new BigDecimal(value, new MathContext(3)).doubleValue();
  }

  /** A whole number in full, and any other to four digits: {@code 1309}, {@code 2.5e-10}. */
  public static String format(double value) {
    double magnitude = Math.abs(value);
    if (magnitude < LONGEST_WHOLE && (value == Math.rint(value) || magnitude >= 1000)) {
      return Long.toString(Math.round(value));
    }
    return rounded(value, 4);
  }

  /** Three digits and a unit: {@code 1.31 ms}. */
  public static String formatSeconds(double seconds) {
    double magnitude = Math.abs(seconds);
    if (magnitude >= 0.9995 || magnitude == 0) {
      return rounded(seconds, 3) + " s";
    }
    if (magnitude >= 0.9995e-3) {
      return rounded(seconds * 1e3, 3) + " ms";
    }
    return magnitude >= 0.9995e-6
        ? rounded(seconds * 1e6, 3) + " µs"
        : rounded(seconds * 1e9, 3) + " ns";
  }

  private static String rounded(double value, int digits) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal number = new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
    if (value == 0 || (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e6)) {
      return number.toPlainString();
    }
    int exponent = number.precision() - number.scale() - 1;
    return String.format(Locale.ROOT, "%se%d", number.scaleByPowerOfTen(-exponent), exponent);
  }
}
