package fan.core;

import fan.language.check.ClassPath;
import fan.language.tree.Type;
import org.jspecify.annotations.Nullable;

/**
 * Which of a file's programs to act on.
 *
 * @param program its name, or null for the last
 * @param scalar the type of each {@code Scalar} that its header leaves open
 * @param classPath the only classes that its externs may be bound to
 */
public record Entry(@Nullable String program, Type.Scalar scalar, ClassPath classPath) {
  public static final Entry DEFAULT = new Entry(null, Type.Scalar.REAL);

  public Entry(@Nullable String program, Type.Scalar scalar) {
    this(program, scalar, ClassPath.NONE);
  }

  public Entry with(ClassPath classes) {
    return new Entry(program, scalar, classes);
  }
}
