package fan.ui.model;

import fan.core.data.AtomicFile;
import fan.core.workspace.OpenFile;
import fan.core.workspace.UserState;
import fan.core.workspace.Workspace;
import fan.ui.support.Choice;
import fan.ui.support.Dialogs;
import fan.ui.support.FileKind;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** Opens and saves the document, and asks before anything unsaved is given up. */
public final class Storage {
  private final Document document;
  private final Disk disk;
  private final Dialogs dialogs;
  private final Notices notices;
  private final UserState state;
  private final Runnable onOpened;
  private final ObjectProperty<Optional<OpenFile>> file =
      new SimpleObjectProperty<>(Optional.empty());
  private final ObjectProperty<Optional<Workspace>> saved;
  private final BooleanBinding unsaved;

  Storage(
      Document document,
      Disk disk,
      Dialogs dialogs,
      Notices notices,
      UserState state,
      Runnable onOpened) {
    this.document = document;
    this.disk = disk;
    this.dialogs = dialogs;
    this.notices = notices;
    this.state = state;
    this.onOpened = onOpened;
    this.saved = new SimpleObjectProperty<>(Optional.of(document.get()));
    this.unsaved =
        Bindings.createBooleanBinding(
            () -> saved.get().filter(document.get()::sameWorkAs).isEmpty(),
            saved,
            document.workspaceProperty());
  }

  public ObservableValue<Boolean> unsaved() {
    return unsaved;
  }

  public ObservableValue<Optional<OpenFile>> file() {
    return file;
  }

  public String name() {
    Path path = file.get().map(OpenFile::path).orElse(Path.of(document.get().source()));
    return String.valueOf(path.getFileName());
  }

  /** The name without its extension, to propose for files that are made from it. */
  public String stem() {
    return name().replaceFirst("\\.fanw?$", "");
  }

  public void start(Workspace fresh) {
    leave(() -> show(fresh, null));
  }

  public void open(Path path) {
    record Read(OpenFile file, Workspace workspace) {}
    leave(() ->
        disk.call(
            () -> {
              OpenFile read = OpenFile.read(path);
              return new Read(read, read.workspace());
            },
            read -> show(read.workspace(), read.file())));
  }

  /** Shows work that is in no file. */
  void restore(Workspace recovered) {
    show(recovered, null);
    saved.set(Optional.empty());
  }

  /** Goes on once the work is saved, or the user has let it go. */
  public void leave(Runnable then) {
    if (!unsaved.get()) {
      then.run();
      return;
    }
    dialogs.ask(
        "Save your work on " + name() + "?",
        "If you do not, its edits, steps and timings are lost.",
        new Choice("Save", () -> saveAll(then)),
        new Choice("Don't save", then));
  }

  private void saveAll(Runnable then) {
    if (unsaved.get()) {
      save(() -> saveAll(then));
    } else {
      then.run();
    }
  }

  /** Plain edits go back to the program's own file. Anything more needs a workspace. */
  public void save(Runnable then) {
    OpenFile open = file.get().orElse(null);
    Workspace now = document.get();
    if (open == null) {
      saveAs(then);
    } else if (open.isWorkspace()) {
      overwrite(open, path -> writeWorkspace(path, then));
    } else if (now.history().hasSteps()) {
      saveAs(then);
    } else if (!now.text().equals(open.programText())) {
      overwrite(open, path -> writeProgram(path, then));
    } else if (unsaved.get()) {
      saveAs(then);
    } else {
      then.run();
    }
  }

  public void saveAs(Runnable then) {
    dialogs.save(FileKind.WORKSPACE, stem(), path -> writeWorkspace(path, then));
  }

  public void saveProgramAs() {
    dialogs.save(FileKind.PROGRAM, stem(), path -> writeProgram(path, () -> {}));
  }

  /** Takes the file's content to be this from now on. */
  void acknowledge(OpenFile changed, boolean allSaved) {
    file.set(Optional.of(changed));
    if (allSaved) {
      saved.set(Optional.of(document.get()));
    }
  }

  private void overwrite(OpenFile open, Consumer<Path> write) {
    disk.call(
        open::changed,
        changed -> {
          // The change may be a save of our own that was still under way.
          if (changed.isEmpty() || changed.equals(file.get())) {
            write.accept(open.path());
          } else {
            dialogs.ask(
                "Replace " + name() + "?",
                "Something else has changed it since it was opened here.",
                new Choice("Replace", () -> write.accept(open.path())));
          }
        });
  }

  private void writeWorkspace(Path path, Runnable then) {
    Workspace now = document.get();
    disk.call(() -> OpenFile.save(now, path), written -> finish(written, now, then));
  }

  private void writeProgram(Path path, Runnable then) {
    Workspace now = document.get();
    OpenFile written = new OpenFile(path.toAbsolutePath().normalize(), now.text());
    disk.run(
        () -> AtomicFile.write(path, now.text()),
        () -> {
          if (now.history().hasSteps() || file.get().filter(OpenFile::isWorkspace).isPresent()) {
            // A copy of one version does not save the workspace.
            file.get()
                .filter(open -> open.path().equals(written.path()))
                .ifPresent(_ -> acknowledge(written, false));
            notices.say("Saved " + path.getFileName());
            return;
          }
          String source = written.path().toString();
          document.setSource(source);
          Workspace before = saved.get().orElse(Workspace.of(source, ""));
          finish(written, before.withSource(source).withHistory(now.history(), 0), then);
        });
  }

  private void finish(OpenFile written, Workspace onDisk, Runnable then) {
    file.set(Optional.of(written));
    saved.set(Optional.of(onDisk));
    notices.say("Saved " + name());
    disk.run(() -> state.addRecentFile(written.path()));
    then.run();
  }

  private void show(Workspace workspace, @Nullable OpenFile from) {
    file.set(Optional.ofNullable(from));
    saved.set(Optional.of(workspace));
    document.replace(workspace);
    if (from != null) {
      disk.run(() -> state.addRecentFile(from.path()));
    }
    onOpened.run();
  }
}
