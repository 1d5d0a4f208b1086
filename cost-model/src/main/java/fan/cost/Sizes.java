package fan.cost;

import fan.cost.formula.Numbers;
import fan.language.source.FanException;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** The sizes and Int inputs to cost at, by name. One that is left out counts as large. */
public record Sizes(Map<String, Double> values) {
  public static final Sizes NONE = new Sizes(Map.of());

  /** Throws a {@link FanException} if a value is not a whole number. */
  public Sizes {
    values.forEach((name, value) -> {
      if (!Double.isFinite(value) || value != Math.rint(value)) {
        throw new FanException(
            null, "`" + name + "` must be a whole number, not " + Numbers.format(value));
      }
    });
    values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  public static Sizes of(Map<String, Long> sizes) {
    Map<String, Double> values = new TreeMap<>();
    sizes.forEach((name, value) -> values.put(name, value.doubleValue()));
    return new Sizes(values);
  }

  public Sizes with(String name, double value) {
    Map<String, Double> changed = new TreeMap<>(values);
    changed.put(name, value);
    return new Sizes(changed);
  }
}
