package fan.ui.model;

import fan.core.Gallery;
import fan.core.Study;
import fan.core.workspace.Recovery;
import fan.core.workspace.Setup;
import fan.core.workspace.UserState;
import fan.core.workspace.Workspace;
import fan.language.check.ClassPath;
import fan.ui.support.Dialogs;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The model of one window: its parts, made and joined. All are used on the FX thread alone. */
public final class Session {
  private static final String NEW_PROGRAM =
      """
      -- The largest of the running sums.
      peak (in x : Array n Int, out r : Int)
        sums = scanL (+) x;
        r = reduce max sums;
      """;

  private final Notices notices = new Notices();
  private final Document document = new Document();
  private final Engine engine = new Engine();
  private final Disk disk = new Disk(notices);
  private final Jobs jobs = new Jobs(notices);
  private final ObjectProperty<Focus> focus = new SimpleObjectProperty<>(Focus.NONE);
  private final BooleanProperty inGallery = new SimpleBooleanProperty(true);
  private final Analysis analysis = new Analysis(document, engine, notices);
  private final Choosing choosing = new Choosing(analysis, engine, focus, notices);
  private final Forecasts forecasts = new Forecasts(document, analysis, engine, notices);
  private final Running running = new Running(document, engine, jobs, notices);
  private final Profiling profiling = new Profiling(this, engine);
  private final Sweeping sweeping = new Sweeping(this, engine);
  private final Rules rules = new Rules(document, engine, notices);
  private final ReadOnlyObjectWrapper<List<Study>> studies = new ReadOnlyObjectWrapper<>(List.of());
  private final Dialogs dialogs;
  private final UserState state;
  private final Deriving deriving;
  private final Storage storage;
  private final Safeguards safeguards;

  public Session(Dialogs dialogs, UserState state) {
    this.dialogs = dialogs;
    this.state = state;
    this.deriving = new Deriving(document, analysis, engine, jobs, dialogs, notices);
    this.storage = new Storage(document, disk, dialogs, notices, state, this::onOpened);
    this.safeguards = new Safeguards(document, storage, disk, notices, new Recovery(state));
    document.workspaceProperty().map(Workspace::current).addListener((_, _, _) -> notices.say(""));
    disk.call(Gallery::studies, studies::set);
  }

  public void startNew() {
    storage.start(Workspace.of(inWorkingFolder("untitled.fan"), NEW_PROGRAM));
  }

  public void startStudy(Study study) {
    Setup setup =
        new Setup(Setup.DEFAULT.machine(), null, Map.of(), study.sizes(), Map.of(), List.of());
    String source = inWorkingFolder(study.name() + ".fan");
    storage.start(Workspace.of(source, study.program().text()).withSetup(setup));
  }

  public ClassPath classPath() {
    return engine.classPath;
  }

  /** Sets the only classes that externs may be bound to, and checks the program again. */
  public void setClassPath(ClassPath classes) {
    engine.classPath = classes;
    notices.dismissFailure();
    if (!inGallery.get()) {
      analysis.restart();
    }
  }

  private static String inWorkingFolder(String name) {
    return Path.of(name).toAbsolutePath().toString();
  }

  private void onOpened() {
    jobs.cancel();
    running.clear();
    profiling.clear();
    sweeping.clear();
    notices.dismissFailure();
    notices.say("");
    focus.set(Focus.NONE);
    analysis.restart();
    inGallery.set(false);
  }

  public ReadOnlyObjectProperty<List<Study>> studies() {
    return studies.getReadOnlyProperty();
  }

  public Notices notices() {
    return notices;
  }

  public Document document() {
    return document;
  }

  public Disk disk() {
    return disk;
  }

  public Jobs jobs() {
    return jobs;
  }

  public ObjectProperty<Focus> focus() {
    return focus;
  }

  public BooleanProperty inGallery() {
    return inGallery;
  }

  public Analysis analysis() {
    return analysis;
  }

  public Choosing choosing() {
    return choosing;
  }

  public Forecasts forecasts() {
    return forecasts;
  }

  public Exporting exporting() {
    return new Exporting(document, engine, disk, dialogs(), notices);
  }

  public Running running() {
    return running;
  }

  public Profiling profiling() {
    return profiling;
  }

  public Sweeping sweeping() {
    return sweeping;
  }

  public Rules rules() {
    return rules;
  }

  public Dialogs dialogs() {
    return dialogs;
  }

  public UserState state() {
    return state;
  }

  public Deriving deriving() {
    return deriving;
  }

  public Storage storage() {
    return storage;
  }

  public Safeguards safeguards() {
    return safeguards;
  }
}
