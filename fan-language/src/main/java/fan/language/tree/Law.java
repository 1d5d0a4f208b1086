package fan.language.tree;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A property of operators that a side condition or an {@code assume} can state. */
public enum Law {
  /** {@code f (f a b) c = f a (f b c)}. */
  ASSOCIATIVE(1),
  /** {@code f a b = f b a}. */
  COMMUTATIVE(1),
  /** Forward: {@code f a (g b c) = g (f a b) (f a c)}. */
  DISTRIBUTES(2);

  private final int operators;

  Law(int operators) {
    this.operators = operators;
  }

  public static Optional<Law> spelt(String spelling) {
    return Arrays.stream(values()).filter(law -> law.spelling().equals(spelling)).findFirst();
  }

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** How many operators it speaks of. */
  public int operators() {
    return operators;
  }
}
