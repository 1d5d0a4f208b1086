package fan.ui.support;

import fan.cost.formula.Numbers;
import java.util.Locale;
import java.util.function.DoubleFunction;
import javafx.util.StringConverter;

/** Shares and changes of cost, in the few characters that a list has room for. */
public final class Figures {
  private static final double NEGLIGIBLE = 0.0005;

  /** Which way a cost moves. Each has a sign as well as a colour. */
  public enum Trend {
    GAIN,
    EVEN,
    LOSS;

    public static Trend of(double before, double after) {
      if (Math.abs(after - before) <= NEGLIGIBLE * before) {
        return EVEN;
      }
      return after < before ? GAIN : LOSS;
    }

    public String styleClass() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private Figures() {}

  public static String percent(double share) {
    return share > 0 && share < 0.005 ? "<1%" : Math.round(100 * share) + "%";
  }

  /** {@code ▼ 8.3%} for a cost that falls, {@code ▲ 2.4×} for one that grows. */
  public static String change(double before, double after) {
    double part = Math.abs(after - before) / before;
    String size = part < 0.1 ? Numbers.format(Math.round(1000 * part) / 10.0) + "%" : percent(part);
    return switch (Trend.of(before, after)) {
      case EVEN -> "= 0%";
      case GAIN -> "▼ " + (part > 0.99 && after > 0 ? ">99%" : size);
      case LOSS -> "▲ " + (part < 1 ? size : factor(after / before));
    };
  }

  private static String factor(double ratio) {
    if (ratio >= 1000) {
      return ">999×";
    }
    return Numbers.format(ratio < 10 ? Math.round(10 * ratio) / 10.0 : Math.rint(ratio)) + "×";
  }

  /** Such as {@code 1 step} and {@code 2 steps}. */
  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  /** Labels for an axis, which nothing parses. */
  public static StringConverter<Number> labels(DoubleFunction<String> label) {
    return new StringConverter<>() {
      @Override
      public String toString(Number value) {
        return label.apply(value.doubleValue());
      }

      @Override
      public Number fromString(String text) {
        return Double.valueOf(text);
      }
    };
  }
}
