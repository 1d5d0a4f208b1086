package fan.core;

import fan.cost.Sizes;
import fan.cost.machine.Machine;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What to predict for.
 *
 * @param sizes sizes and Int inputs by name; one that is left out counts as large
 */
public record Target(Machine machine, Map<String, Long> sizes) {
  public Target {
    sizes = Collections.unmodifiableMap(new TreeMap<>(sizes));
  }

  Sizes costSizes() {
    return Sizes.of(sizes);
  }
}
