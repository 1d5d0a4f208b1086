package fan.ui;

import fan.core.Gallery;
import fan.core.workspace.UserState;
import fan.core.workspace.Workspace;
import fan.ui.model.Session;
import fan.ui.support.FileKind;
import fan.ui.support.FilePicker;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.stage.Stage;

/** A real window, driven from another thread: for the tests, the screenshots and the benchmark. */
final class Rig {
  private static final long PATIENCE_SECONDS = 60;

  private final Queue<Path> picks = new ConcurrentLinkedQueue<>();
  private final Stage stage = onFx(() -> new Stage());
  private final Shell shell;
  private final Session session;

  Rig(Path stateFolder) {
    FilePicker picker =
        new FilePicker() {
          @Override
          public Optional<Path> toOpen(FileKind kind) {
            return Optional.ofNullable(picks.poll());
          }

          @Override
          public Optional<Path> toSave(FileKind kind, String proposedName) {
            return toOpen(kind);
          }
        };
    shell = onFx(() -> new Shell(stage, new UserState(stateFolder), picker));
    session = shell.session();
    doOnFx(stage::show);
  }

  static <T> T onFx(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Platform.runLater(task);
    try {
      return task.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }

  static void doOnFx(Runnable work) {
    onFx(Executors.callable(work));
  }

  static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  Session session() {
    return session;
  }

  Stage stage() {
    return stage;
  }

  Workspace workspace() {
    return onFx(session.document()::get);
  }

  /** On the FX thread; null if there is no such node. */
  Node find(String selector) {
    return stage.getScene().lookup(selector);
  }

  /** The answer to the next request for a file. */
  void pick(Path file) {
    picks.add(file);
  }

  /** Waits for a condition, which is asked on the FX thread. */
  void await(String what, Callable<Boolean> condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    while (!onFx(condition)) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError(
            "gave up waiting for " + what + "; notices: " + onFx(session.notices()::open));
      }
      pause(10);
    }
  }

  /** Waits until the suggestions and the preview are those of the version that is shown. */
  void settle() {
    await(
        "the suggestions",
        () ->
            !session.inGallery().get()
                && session.analysis().settledProperty().get()
                && !session.jobs().busyProperty().get()
                && session
                    .choosing()
                    .chosenProperty()
                    .get()
                    .equals(
                        session.choosing().previewProperty().get().map(shown -> shown.offer())));
    frame();
  }

  /** Waits until what has changed has been laid out. */
  void frame() {
    doOnFx(() -> {
      stage.getScene().getRoot().applyCss();
      stage.getScene().getRoot().layout();
    });
  }

  /** Opens a program as if it were saved, giving up whatever was open. */
  void open(String name, String text) {
    start(() -> session.storage().start(Workspace.of(name, text)));
  }

  void openStudy(String name) {
    var study = Gallery.studies().stream().filter(each -> each.name().equals(name)).findFirst();
    start(() -> session.startStudy(study.orElseThrow()));
  }

  private void start(Runnable opening) {
    doOnFx(opening);
    doOnFx(() -> answer("Don't save"));
    settle();
  }

  private static void answer(String choice) {
    for (javafx.stage.Window window : List.copyOf(javafx.stage.Window.getWindows())) {
      for (Node node : window.getScene().getRoot().lookupAll(".button-bar .button")) {
        if (node instanceof Button button && button.getText().equals(choice)) {
          button.fire();
        }
      }
    }
  }

  /** Chooses the first suggestion of a rule. */
  void choose(String rule) {
    doOnFx(() ->
        session
            .choosing()
            .choose(
                session.analysis().offersProperty().get().stream()
                    .filter(offer -> offer.title().startsWith(rule + " at "))
                    .findFirst()
                    .orElseThrow()));
    settle();
  }

  void apply(String rule) {
    choose(rule);
    int from = workspace().current();
    doOnFx(() -> session.deriving().apply(session.choosing().chosenProperty().get().orElseThrow()));
    await("the step", () -> session.document().get().current() != from);
    settle();
  }

  void close() {
    doOnFx(shell::close);
    await("the window to close", () -> !stage.isShowing());
  }
}
