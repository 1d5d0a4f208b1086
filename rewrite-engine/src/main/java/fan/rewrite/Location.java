package fan.rewrite;

import org.jspecify.annotations.Nullable;

/**
 * Where a user asks for a rule to be applied.
 *
 * @param name an equation or a definition; null for anywhere
 * @param ordinal which of the rule's matches there, from 1, in the order that they are suggested
 */
public record Location(@Nullable String name, int ordinal) {
  public static final int FIRST_THAT_APPLIES = 0;

  boolean covers(String unit) {
    return name == null || name.equals(unit);
  }
}
