package fan.ui;

import static fan.ui.Rig.doOnFx;
import static fan.ui.Rig.onFx;

import fan.core.Gallery;
import fan.core.Study;
import fan.studies.LongProgram;
import fan.ui.model.Offer;
import fan.ui.model.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.robot.Robot;
import org.fxmisc.richtext.CodeArea;

/**
 * Times the window's start, Apply and typing. The arguments are the {@code fan} launcher and a
 * scratch folder. The display must be an empty one of 1280 by 720.
 */
final class WindowBenchmark {
  private static final int STARTS = 5;
  private static final int ROUNDS = 2;
  private static final int STEPS_IN_EACH_STUDY = 3;
  private static final String TYPED = " -- a comment, typed at ten keys a second and with pauses";

  private WindowBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    Platform.startup(() -> Platform.setImplicitExit(false));
    try {
      List<Double> starts = new ArrayList<>();
      for (int each = 0; each < STARTS; each++) {
        starts.add(timeStart(arguments[0]));
      }
      report("launch to a painted gallery", starts);
      for (int round = 1; round <= ROUNDS; round++) {
        // A new window remembers no text that it has checked.
        Rig rig = new Rig(Path.of(arguments[1]));
        report("Apply to new suggestions, round " + round, timeApplying(rig));
        if (round == ROUNDS) {
          report("key to layout in 2,000 lines", timeTyping(rig));
        }
        rig.close();
      }
    } finally {
      Platform.exit();
    }
  }

  private static double timeStart(String launcher) throws Exception {
    Robot robot = onFx(Robot::new);
    long start = System.nanoTime();
    Process fan = new ProcessBuilder(launcher, "gui").inheritIO().start();
    while (!onFx(() -> holdsText(robot.getScreenCapture(null, 320, 120, 200, 40)))) {
      if (!fan.isAlive()) {
        throw new IllegalStateException("fan opened no window");
      }
      Rig.pause(25);
    }
    double millis = (System.nanoTime() - start) / 1e6;
    fan.destroy();
    fan.waitFor();
    Rig.pause(300);
    return millis;
  }

  /** Smoothed text has many shades; an empty screen or an unpainted window has few. */
  private static boolean holdsText(Image area) {
    int width = (int) area.getWidth();
    return IntStream.range(0, width * (int) area.getHeight())
            .map(at -> area.getPixelReader().getArgb(at % width, at / width))
            .distinct()
            .count()
        > 30;
  }

  private static List<Double> timeApplying(Rig rig) {
    Session session = rig.session();
    List<Double> millis = new ArrayList<>();
    for (Study study : Gallery.studies()) {
      rig.openStudy(study.name());
      for (int step = 0; step < STEPS_IN_EACH_STUDY; step++) {
        Offer best = onFx(() -> session.choosing().chosenProperty().get().orElse(null));
        if (best == null || best.status() != Offer.Status.PROVED) {
          break;
        }
        Rig.pause(300);
        int from = rig.workspace().current();
        millis.add(
            timeToLayout(
                rig,
                () -> session.deriving().apply(best),
                () ->
                    session.document().get().current() != from
                        && session.analysis().settledProperty().get()));
        rig.settle();
      }
    }
    return millis;
  }

  /** The pauses let the checker start, so that keys arrive while it works and reports. */
  private static List<Double> timeTyping(Rig rig) {
    rig.open("pipeline.fan", LongProgram.of(2000).text());
    CodeArea area = onFx(() -> (CodeArea) rig.find("#editor"));
    doOnFx(() -> {
      area.moveTo(1000, area.getParagraphLength(1000));
      area.requestFollowCaret();
    });
    Rig.pause(3000);
    List<Double> millis = new ArrayList<>();
    for (String key : TYPED.repeat(3).chars().mapToObj(Character::toString).toList()) {
      KeyEvent typed =
          new KeyEvent(KeyEvent.KEY_TYPED, key, "", KeyCode.UNDEFINED, false, false, false, false);
      millis.add(timeToLayout(rig, () -> area.fireEvent(typed), () -> true));
      Rig.pause(key.equals(",") ? 1500 : key.equals(" ") ? 300 : 100);
    }
    return millis;
  }

  /** From queueing an action to the end of the first layout at which a condition holds. */
  private static double timeToLayout(Rig rig, Runnable action, BooleanSupplier done) {
    Scene scene = onFx(rig.stage()::getScene);
    CompletableFuture<Long> end = new CompletableFuture<>();
    Runnable watcher =
        () -> {
          if (done.getAsBoolean()) {
            end.complete(System.nanoTime());
          }
        };
    long start = System.nanoTime();
    doOnFx(() -> {
      action.run();
      scene.addPostLayoutPulseListener(watcher);
      Platform.requestNextPulse();
    });
    double millis = (end.join() - start) / 1e6;
    doOnFx(() -> scene.removePostLayoutPulseListener(watcher));
    return millis;
  }

  private static void report(String what, List<Double> millis) {
    List<Double> sorted = millis.stream().sorted().toList();
    System.out.printf(
        "%-36s median %5.0f ms, 95th percentile %5.0f ms, worst %5.0f ms, of %d%n",
        what,
        sorted.get(sorted.size() / 2),
        sorted.get((int) (0.95 * (sorted.size() - 1))),
        sorted.getLast(),
        sorted.size());
  }
}
