package fan.core.workspace;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * One state of the program in a {@link History}. It holds its whole text, so that it outlives any
 * change to the rules or the printer.
 *
 * @param parent the position of the version that it was made from; {@link #NO_PARENT} for the first
 * @param step the script line that made it, or null if a person wrote it
 */
public record Version(int parent, @Nullable String step, String text) {
  public static final int NO_PARENT = -1;

  public Version {
    requireNonNull(text, "a version has no text");
  }

  /** The step that made it, or a word for how it came to be written. */
  public String title() {
    if (step != null) {
      return step;
    }
    return parent == NO_PARENT ? "Original" : "Edited";
  }
}
