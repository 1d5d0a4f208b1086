package fan.ui.model;

import fan.core.workspace.OpenFile;
import fan.core.workspace.Recovery;
import fan.core.workspace.Version;
import fan.core.workspace.Workspace;
import fan.ui.support.Choice;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.util.Duration;

/** Once a second, copies unsaved work aside and looks whether the open file has changed on disk. */
public final class Safeguards {
  private static final String CHANGED_ON_DISK = "changed on disk";
  private static final String RECOVERED = "recovered";

  private final Document document;
  private final Storage storage;
  private final Disk disk;
  private final Notices notices;
  private final Recovery recovery;
  private final Timeline clock = new Timeline(new KeyFrame(Duration.seconds(1), _ -> tick()));
  private Optional<Workspace> copied = Optional.empty();
  private Optional<OpenFile> reported = Optional.empty();

  Safeguards(Document document, Storage storage, Disk disk, Notices notices, Recovery recovery) {
    this.document = document;
    this.storage = storage;
    this.disk = disk;
    this.notices = notices;
    this.recovery = recovery;
    clock.setCycleCount(Animation.INDEFINITE);
  }

  public void start() {
    storage.file().subscribe(_ -> notices.dismiss(CHANGED_ON_DISK));
    clock.play();
    lookForAbandonedWork();
  }

  /** For an orderly close, after which there is nothing to recover. */
  public void stop(Runnable then) {
    clock.stop();
    disk.run(recovery::clear);
    disk.run(() -> {}, then);
  }

  private void tick() {
    Optional<Workspace> unsaved =
        storage.unsaved().getValue() ? Optional.of(document.get()) : Optional.empty();
    if (!unsaved.equals(copied)) {
      copied = unsaved;
      disk.run(() -> unsaved.ifPresentOrElse(recovery::keep, recovery::clear));
    }
    storage
        .file()
        .getValue()
        .ifPresent(open -> disk.call(open::changed, changed -> report(open, changed)));
  }

  private void report(OpenFile open, Optional<OpenFile> changed) {
    if (changed.equals(reported) || !storage.file().getValue().equals(Optional.of(open))) {
      return;
    }
    reported = changed;
    changed.ifPresent(now ->
        notices.offer(
            CHANGED_ON_DISK,
            storage.name() + " has changed on disk.",
            now.isWorkspace()
                ? new Choice("Open it again", () -> storage.open(now.path()))
                : new Choice("Load it as a new version", () -> load(now))));
  }

  private void load(OpenFile changed) {
    boolean wasSaved = !storage.unsaved().getValue();
    document.goTo(document.add(new Version(document.settle(), null, changed.programText())));
    storage.acknowledge(changed, wasSaved);
  }

  private void lookForAbandonedWork() {
    disk.call(recovery::abandoned, this::offerRecovery);
  }

  private void offerRecovery(List<Path> abandoned) {
    if (abandoned.isEmpty()) {
      return;
    }
    Path copy = abandoned.getFirst();
    notices.offer(
        RECOVERED,
        "The workbench stopped with work unsaved. That work was kept.",
        new Choice("Restore it", () -> storage.leave(() -> restore(copy))),
        new Choice(
            "Discard it",
            () -> disk.run(() -> recovery.discard(copy), this::lookForAbandonedWork)));
  }

  private void restore(Path copy) {
    disk.call(() -> recovery.adopt(copy), storage::restore);
    lookForAbandonedWork();
  }
}
