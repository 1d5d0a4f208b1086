package fan.core;

import fan.language.source.FanException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A program as the source of one Java class that needs only the JDK.
 *
 * @param name without its package
 * @param usesLanes whether it needs {@code --add-modules jdk.incubator.vector}
 */
public record JavaClass(String name, String text, boolean usesLanes) {
  /**
   * How to write it.
   *
   * @param packageName null for the unnamed package
   * @param className null for one like the program's
   * @param scalarOnly whether to do without the vector module
   */
  public record Options(
      @Nullable String packageName, @Nullable String className, boolean scalarOnly) {
    public static final Options DEFAULT = new Options(null, null, false);

    /** With the name that a class in this file must have. */
    public Options namedFor(Path file) {
      String name = String.valueOf(file.getFileName());
      if (!name.endsWith(".java")) {
        throw new FanException(null, file + ": the name of a Java file must end in .java");
      }
      return new Options(packageName, name.substring(0, name.lastIndexOf('.')), scalarOnly);
    }
  }
}
