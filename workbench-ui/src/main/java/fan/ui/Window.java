package fan.ui;

import fan.core.workspace.UserState;
import fan.language.check.ClassPath;
import fan.language.source.FanException;
import fan.ui.support.FilePicker;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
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
  public static void open(Optional<Path> file, ClassPath classes) {
    Desktop.requireDisplay();
    run(
        UserState.standard(),
        shell -> {
          shell.session().setClassPath(classes);
          file.ifPresent(shell.session().storage()::open);
        });
  }

  /** Once in a process, since JavaFX cannot start twice. */
  static void run(UserState state, Consumer<Shell> onMade) {
    JAVAFX_LOG.setLevel(Level.SEVERE);
    CompletableFuture<Void> closed = new CompletableFuture<>();
    try {
      Platform.startup(() -> show(state, onMade, closed));
    } catch (RuntimeException | LinkageError failure) {
      throw Desktop.explain(failure);
    }
    try {
      closed.join();
    } catch (CompletionException failure) {
      throw Desktop.explain(failure.getCause());
    } finally {
      // Only after a start that succeeded: after one that failed, this would wait for ever.
      Platform.exit();
    }
  }

  private static void show(
      UserState state, Consumer<Shell> onMade, CompletableFuture<Void> closed) {
    try {
      Desktop.requireFonts();
      Stage stage = new Stage();
      Shell shell = new Shell(stage, state, new FilePicker.Desktop(stage));
      Thread.currentThread()
          .setUncaughtExceptionHandler((_, failure) -> shell.session().notices().fail(failure));
      stage.setOnHidden(_ -> closed.complete(null));
      onMade.accept(shell);
      stage.show();
    } catch (Throwable failure) {
      closed.completeExceptionally(failure);
    }
  }
}
