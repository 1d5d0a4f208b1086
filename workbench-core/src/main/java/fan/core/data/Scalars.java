package fan.core.data;

import fan.language.tree.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.stream.DoubleStream;
import tools.jackson.core.io.NumberInput;
import tools.jackson.core.io.NumberOutput;

/**
 * Converts single values to and from the 64 bits that a tensor holds. A conversion is exact, apart
 * from the rounding of a decimal fraction to a Real, or else it is refused.
 */
final class Scalars {
  private static final int DIGITS_THAT_FIT_A_LONG = 18;
  private static final int DIGITS_THAT_FIT_A_REAL = 308;
  private static final long EVERY_WHOLE_REAL = 1L << 53;
  private static final int MOST_DIGITS = 400;
  private static final int QUOTED_LENGTH = 40;

  /** Of ten, up to the 15 digits that a Real always holds. */
  private static final double[] EXACT_POWERS =
      DoubleStream.iterate(1, power -> 10 * power).limit(16).toArray();

  private Scalars() {}

  static long parse(String text, Type.Scalar type) throws BadValue {
    if (isWhole(text)) {
      return text.length() <= DIGITS_THAT_FIT_A_LONG
          ? ofSmallWhole(text, type)
          : ofWhole(new BigInteger(text), type);
    }
    return switch (type) {
      case REAL -> Double.doubleToRawLongBits(parseReal(text));
      case INT, WORD -> ofWhole(parseWhole(text, type), type);
      case BOOL -> parseBool(text);
    };
  }

  /** The same, and quick on digits with at most a minus and a point. */
  static long parse(char[] text, int from, int to, Type.Scalar type) throws BadValue {
    boolean negative = from < to && text[from] == '-';
    long whole = 0;
    int digits = 0;
    int point = -1;
    int at = negative ? from + 1 : from;
    for (; at < to; at++) {
      if (isDigit(text[at])) {
        whole = 10 * whole + (text[at] - '0');
        digits++;
      } else if (text[at] == '.' && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    boolean plain = at == to && digits > 0;
    if (plain && point >= 0 && type == Type.Scalar.REAL && digits <= DIGITS_THAT_FIT_A_REAL) {
      // Both operands are exact, so their quotient is rounded once, and rightly.
      double real =
          digits < EXACT_POWERS.length
              ? (negative ? -1.0 : 1.0) * (double) whole / EXACT_POWERS[to - point - 1]
              : NumberInput.parseDouble(text, from, to - from, true);
      return Double.doubleToRawLongBits(real);
    }
    if (plain && point < 0 && digits <= DIGITS_THAT_FIT_A_LONG && !(negative && whole == 0)) {
      return ofWhole(negative ? -whole : whole, type);
    }
    return parse(new String(text, from, to - from), type);
  }

  private static long ofSmallWhole(String text, Type.Scalar type) throws BadValue {
    return type == Type.Scalar.REAL && text.equals("-0")
        ? Double.doubleToRawLongBits(-0.0)
        : ofWhole(Long.parseLong(text), type);
  }

  static long ofWhole(long value, Type.Scalar type) throws BadValue {
    boolean plainlyFits =
        switch (type) {
          case INT -> true;
          case WORD -> value >= 0;
          case REAL -> -EVERY_WHOLE_REAL <= value && value <= EVERY_WHOLE_REAL;
          case BOOL -> value == 0 || value == 1;
        };
    if (!plainlyFits) {
      return ofWhole(BigInteger.valueOf(value), type);
    }
    return type == Type.Scalar.REAL ? Double.doubleToRawLongBits((double) value) : value;
  }

  static long ofWhole(BigInteger value, Type.Scalar type) throws BadValue {
    if (type == Type.Scalar.REAL) {
      double real = value.doubleValue();
      if (Double.isInfinite(real) || !new BigDecimal(real).toBigInteger().equals(value)) {
        throw new BadValue(
            "a Real cannot hold the whole number %s exactly; read it as an Int, or write it with a decimal point to have it rounded"
                .formatted(quote(value.toString())));
      }
      return Double.doubleToRawLongBits(real);
    }
    boolean fits =
        type == Type.Scalar.INT
            ? value.bitLength() < Long.SIZE
            : value.signum() >= 0
                && value.bitLength() <= (type == Type.Scalar.WORD ? Long.SIZE : 1);
    if (!fits) {
      throw new BadValue(quote(value.toString()) + " is out of the range of " + describe(type));
    }
    return value.longValue();
  }

  static long ofReal(double value, Type.Scalar type) throws BadValue {
    if (type == Type.Scalar.REAL) {
      return Double.doubleToRawLongBits(value);
    }
    if (Double.isInfinite(value) || value != Math.rint(value)) {
      throw notA(Double.toString(value), type);
    }
    return ofWhole(new BigDecimal(value).toBigInteger(), type);
  }

  private static boolean isWhole(String text) {
    int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    for (int at = start; at < text.length(); at++) {
      if (!isDigit(text.charAt(at))) {
        return false;
      }
    }
    return start < text.length() && text.length() <= MOST_DIGITS;
  }

  private static boolean isDigit(char c) {
    return '0' <= c && c <= '9';
  }

  private static double parseReal(String text) throws BadValue {
    // Java's own grammar would also take `1d`, `1f` and hexadecimal.
    boolean decimal =
        !text.isEmpty()
            && (isDigit(text.charAt(text.length() - 1)) || text.endsWith("."))
            && text.indexOf('x') < 0
            && text.indexOf('X') < 0;
    if (!decimal) {
      return switch (text.toLowerCase(Locale.ROOT)) {
        case "nan" -> Double.NaN;
        case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
        case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
        default -> throw notA(text, Type.Scalar.REAL);
      };
    }
    try {
      double value = NumberInput.parseDouble(text, true);
      if (Double.isInfinite(value)) {
        throw new BadValue(quote(text) + " is out of the range of a Real");
      }
      return value;
    } catch (NumberFormatException _) {
      throw notA(text, Type.Scalar.REAL);
    }
  }

  /** Spreadsheets and NumPy write whole numbers as {@code 3.0} or {@code 1e+06}. */
  private static BigInteger parseWhole(String text, Type.Scalar type) throws BadValue {
    try {
      BigDecimal value = new BigDecimal(text);
      if (text.length() > MOST_DIGITS || Math.abs((long) value.scale()) > MOST_DIGITS) {
        throw notA(text, type);
      }
      return value.toBigIntegerExact();
    } catch (NumberFormatException | ArithmeticException _) {
      throw notA(text, type);
    }
  }

  private static long parseBool(String text) throws BadValue {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> 1;
      case "false" -> 0;
      default -> throw notA(text, Type.Scalar.BOOL);
    };
  }

  static BadValue notA(String text, Type.Scalar type) {
    return new BadValue(
        "expected %s, but found %s%s"
            .formatted(describe(type), text.isEmpty() ? "nothing" : quote(text), causeIn(text)));
  }

  /** What is wrong with a text that looks like a number. */
  private static String causeIn(String text) {
    if (text.matches("[-+]?\\d+,[\\d,.]+")) {
      return "; write it with a decimal point, and no separator of thousands";
    }
    return text.codePoints()
        .filter(character -> character > 0x7F)
        .mapToObj(character -> ", which has the character U+%04X".formatted(character))
        .findFirst()
        .orElse("");
  }

  static String describe(Type.Scalar type) {
    return switch (type) {
      case INT -> "an Int (a whole number in 64 bits)";
      case WORD -> "a Word (a whole number from 0 to 2^64 - 1)";
      case REAL -> "a Real (a number)";
      case BOOL -> "a Bool (true or false)";
    };
  }

  private static String quote(String text) {
    return "`"
        + (text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text)
        + "`";
  }

  /** The shortest text that {@link #parse} turns back into the same bits. */
  static String format(long bits, Type.Scalar type) {
    return switch (type) {
      case INT -> Long.toString(bits);
      case WORD -> Long.toUnsignedString(bits);
      case REAL -> NumberOutput.toString(Double.longBitsToDouble(bits), true);
      case BOOL -> bits != 0 ? "true" : "false";
    };
  }
}
