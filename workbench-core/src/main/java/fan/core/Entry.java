package fan.core;

import fan.language.tree.Type;
import org.jspecify.annotations.Nullable;

/**
 * Which of a file's programs to act on.
 *
 * @param program its name, or null for the last
 * @param scalar the type of each {@code Scalar} that its header leaves open
 */
public record Entry(@Nullable String program, Type.Scalar scalar) {
  public static final Entry DEFAULT = new Entry(null, Type.Scalar.REAL);
}
