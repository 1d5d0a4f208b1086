package fan.ui;

import fan.core.Gallery;
import fan.core.Study;
import fan.core.workspace.Setup;
import fan.core.workspace.UserState;
import fan.core.workspace.Workspace;
import fan.language.source.FanException;
import fan.ui.model.Session;
import java.nio.file.Path;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.util.Duration;

/**
 * A first visit to the window, with no display, which the launcher plays once after a build while
 * the JVM records the classes that it loads. That record is most of a quick start.
 */
public final class Rehearsal {
  private static final Duration GALLERY_TIME = Duration.millis(500);
  private static final Duration LONGEST = Duration.seconds(20);

  private Rehearsal() {}

  /** The folder takes the window's state. */
  public static void run(Path folder) {
    System.setProperty("glass.platform", "Headless");
    System.setProperty("prism.order", "sw");
    try {
      Window.run(new UserState(folder), Rehearsal::play);
    } catch (FanException _) {
      // A computer with no fonts opens no window, so it has no start to make quick.
    }
  }

  private static void play(Shell shell) {
    Session session = shell.session();
    Study study = Gallery.studies().getFirst();
    // A preset, since a busy build is no time to measure this computer.
    Setup setup = Setup.DEFAULT.withMachine("laptop", null);
    Workspace workspace = Workspace.of(study.name(), study.program().text()).withSetup(setup);
    session
        .choosing()
        .previewProperty()
        .addListener(
            (_, _, preview) -> preview.ifPresent(shown -> session.deriving().apply(shown.offer())));
    session
        .forecasts()
        .onChange(() -> {
          if (session.document().get().current() > 0) {
            shell.close();
          }
        });
    new Timeline(
            new KeyFrame(GALLERY_TIME, _ -> session.storage().start(workspace)),
            new KeyFrame(LONGEST, _ -> shell.close()))
        .play();
  }
}
