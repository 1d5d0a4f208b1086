package fan.ui.model;

import fan.core.JavaClass;
import fan.core.data.AtomicFile;
import fan.core.workspace.History;
import fan.core.workspace.Workspace;
import fan.language.tree.Program;
import fan.ui.support.Dialogs;
import fan.ui.support.FileKind;
import java.nio.file.Path;

/** Saves the version that is shown as a Java class, with the steps that led to it. */
public final class Exporting {
  private final Document document;
  private final Engine engine;
  private final Disk disk;
  private final Dialogs dialogs;
  private final Notices notices;

  Exporting(Document document, Engine engine, Disk disk, Dialogs dialogs, Notices notices) {
    this.document = document;
    this.engine = engine;
    this.disk = disk;
    this.dialogs = dialogs;
    this.notices = notices;
  }

  /** The class is made first, as its name is the one to propose for the file. */
  public void toJava(boolean scalarOnly) {
    int shown = document.settle();
    Workspace now = document.get();
    JavaClass.Options options = new JavaClass.Options(null, null, scalarOnly);
    disk.call(
        () -> export(now, shown, options).name(),
        name -> dialogs.save(FileKind.JAVA, name, file -> save(now, shown, options, file)));
  }

  private void save(Workspace workspace, int id, JavaClass.Options options, Path file) {
    disk.run(
        () -> AtomicFile.write(file, export(workspace, id, options.namedFor(file)).text()),
        () -> notices.say("Saved " + file.getFileName()));
  }

  private JavaClass export(Workspace workspace, int id, JavaClass.Options options) {
    History history = workspace.history();
    Program original = engine.program(workspace, history.derivationOf(id).getFirst());
    return engine
        .workbench()
        .export(original, engine.program(workspace, id), history.scriptTo(id), options);
  }
}
