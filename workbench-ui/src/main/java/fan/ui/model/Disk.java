package fan.ui.model;

import fan.core.data.AtomicFile;
import fan.ui.support.Lane;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import javafx.application.Platform;

/** Reads and writes files off the FX thread, in the order asked. Unlike a lane it drops nothing. */
public final class Disk {
  private final ExecutorService thread = Lane.newThread("disk");
  private final Notices notices;

  Disk(Notices notices) {
    this.notices = notices;
  }

  public <T> void call(Callable<T> work, Consumer<T> onResult) {
    thread.execute(() -> {
      try {
        T result = work.call();
        Platform.runLater(() -> onResult.accept(result));
      } catch (Throwable failure) {
        Platform.runLater(() -> notices.fail(failure));
      }
    });
  }

  public void run(Runnable work, Runnable then) {
    call(
        () -> {
          work.run();
          return then;
        },
        Runnable::run);
  }

  public void run(Runnable work) {
    run(work, () -> {});
  }

  public void write(Path file, Callable<byte[]> content) {
    call(
        () -> {
          byte[] bytes = content.call();
          AtomicFile.write(file, out -> out.write(bytes));
          return "Saved " + file.getFileName();
        },
        notices::say);
  }
}
