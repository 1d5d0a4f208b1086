package fan.ui;

import fan.core.workspace.UserState;
import fan.language.source.FanException;
import fan.ui.support.FilePicker;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Opens the workbench's window. */
public final class Window {
  /** JavaFX warns of being on the class path. Held, since the level goes with the logger. */
  private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

  private Window() {}

  /**
   * Shows the file, or else the gallery, and returns when the window has been closed.
   *
   * @throws FanException with one sentence, if this computer cannot show a window
   */
  public static void open(Optional<Path> file) {
    JAVAFX_LOG.setLevel(Level.SEVERE);
    Desktop.requireDisplay();
    CompletableFuture<Void> closed = new CompletableFuture<>();
    try {
      Platform.startup(() -> show(file, closed));
      closed.join();
    } catch (CompletionException failure) {
      throw Desktop.explain(failure.getCause());
    } catch (RuntimeException | LinkageError failure) {
      throw Desktop.explain(failure);
    } finally {
      Platform.exit();
    }
  }

  private static void show(Optional<Path> file, CompletableFuture<Void> closed) {
    try {
      Desktop.requireFonts();
      Stage stage = new Stage();
      Shell shell = new Shell(stage, UserState.standard(), new FilePicker.Desktop(stage));
      Thread.currentThread()
          .setUncaughtExceptionHandler((_, failure) -> shell.session().notices().fail(failure));
      stage.setOnHidden(_ -> closed.complete(null));
      file.ifPresent(shell.session().storage()::open);
      stage.show();
    } catch (Throwable failure) {
      closed.completeExceptionally(failure);
    }
  }
}
