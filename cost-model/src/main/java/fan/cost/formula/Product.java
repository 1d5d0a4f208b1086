package fan.cost.formula;

import java.util.HashMap;
import java.util.Map;

/** Atoms raised to whole powers, none of them zero: a formula's term without its coefficient. */
record Product(Map<Atom, Integer> powers) {
  static final Product ONE = new Product(Map.of());

  static Product of(Atom atom) {
    return new Product(Map.of(atom, 1));
  }

  int powerOf(Atom atom) {
    return powers.getOrDefault(atom, 0);
  }

  Product times(Product other) {
    if (powers.isEmpty() || other.powers.isEmpty()) {
      return powers.isEmpty() ? other : this;
    }
    Map<Atom, Integer> merged = new HashMap<>(powers);
    other.powers.forEach((atom, n) -> merged.merge(atom, n, (a, b) -> a + b == 0 ? null : a + b));
    return new Product(merged);
  }

  Product inverse() {
    Map<Atom, Integer> inverted = new HashMap<>(powers);
    inverted.replaceAll((_, power) -> -power);
    return new Product(inverted);
  }

  /** The factors that both have, on the same side of the fraction's line. */
  Product sharedWith(Product other) {
    Map<Atom, Integer> shared = new HashMap<>();
    powers.forEach((atom, own) -> {
      int theirs = other.powerOf(atom);
      if (own * theirs > 0) {
        shared.put(atom, own > 0 ? Math.min(own, theirs) : Math.max(own, theirs));
      }
    });
    return new Product(shared);
  }
}
