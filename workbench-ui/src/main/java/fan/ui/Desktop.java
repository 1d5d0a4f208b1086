package fan.ui;

import fan.language.source.FanException;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.text.Text;
import org.jspecify.annotations.Nullable;

/** Says in a sentence what a computer lacks to show a window. */
final class Desktop {
  private static final String NO_DISPLAY = "there is no display to open the window on";
  private static final String NO_GTK =
      "the window needs GTK 3, which is not installed (on Debian, install libgtk-3-0)";
  private static final String NO_FONTS =
      "the window needs pango, freetype and a font, and one is not installed (on Debian, install"
          + " libpangoft2-1.0-0 and fonts-dejavu-core)";

  private Desktop() {}

  /** Loading JavaFX only to find this out takes a second. */
  static void requireDisplay() {
    boolean usesX = System.getProperty("os.name").equals("Linux");
    if (usesX && Objects.requireNonNullElse(System.getenv("DISPLAY"), "").isEmpty()) {
      throw new FanException(null, NO_DISPLAY);
    }
  }

  static void requireFonts() {
    try {
      if (new Text("FAN").getLayoutBounds().getWidth() == 0) {
        throw new FanException(null, NO_FONTS);
      }
    } catch (RuntimeException | LinkageError failure) {
      throw new FanException(NO_FONTS, failure);
    }
  }

  /** JavaFX tells these faults apart only by their messages. */
  static RuntimeException explain(@Nullable Throwable failure) {
    for (Throwable cause :
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList()) {
      String message = String.valueOf(cause.getMessage());
      if (cause instanceof FanException explained) {
        return explained;
      } else if (message.contains("DISPLAY")) {
        return new FanException(NO_DISPLAY, cause);
      } else if (message.contains("GTK") || message.contains("glassgtk")) {
        return new FanException(NO_GTK, cause);
      }
    }
    return new IllegalStateException("the window could not be opened", failure);
  }
}
