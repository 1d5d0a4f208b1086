package fan.ui.model;

import fan.core.RealRun;
import fan.core.Sample;
import fan.core.Simulation;
import fan.core.Target;
import fan.core.data.AtomicFile;
import fan.core.profile.ChromeTrace;
import fan.core.profile.Profile;
import fan.core.profile.Report;
import fan.core.profile.ReportPage;
import fan.core.run.Runner;
import fan.core.workspace.Workspace;
import fan.cost.machine.Machine;
import fan.cost.simulate.Scheduling;
import fan.language.source.Span;
import fan.language.tree.Program;
import fan.ui.support.FileKind;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.IndexRange;
import org.jspecify.annotations.Nullable;

/** Simulates the version that is shown, or follows a real run of it, and keeps the report. */
public final class Profiling {
  /** A recording, and all that it depends on. */
  private record Recorded(List<Object> of, Simulation simulation) {}

  private final Session session;
  private final Engine engine;
  private final ObjectProperty<Scheduling> scheduling =
      new SimpleObjectProperty<>(Scheduling.DEFAULT);
  private final ReadOnlyObjectWrapper<Optional<Report>> report =
      new ReadOnlyObjectWrapper<>(Optional.empty());

  /** Only the jobs' thread uses it. */
  private @Nullable Recorded recorded;

  Profiling(Session session, Engine engine) {
    this.session = session;
    this.engine = engine;
  }

  public ObjectProperty<Scheduling> scheduling() {
    return scheduling;
  }

  public ReadOnlyObjectProperty<Optional<Report>> reportProperty() {
    return report.getReadOnlyProperty();
  }

  void clear() {
    report.set(Optional.empty());
  }

  public void simulate() {
    int shown = session.document().settle();
    Workspace now = session.document().get();
    Scheduling how = scheduling.get();
    session
        .jobs()
        .start(
            "Recording",
            publish -> {
              Machine machine = engine.machine(now.setup());
              Sample sample = sample(now, shown);
              Simulation simulation = recording(program(now, shown), sample, machine);
              publish.accept(() -> session.jobs().report("Simulating", Jobs.UNKNOWN_PROGRESS));
              Profile profile = simulation.profile(machine, how);
              show(Report.of(profile), publish);
              publish.accept(() -> session.jobs().report("Sweeping", Jobs.UNKNOWN_PROGRESS));
              show(simulation.swept(profile, machine, how), publish);
            });
  }

  private Simulation recording(Program chosen, Sample sample, Machine machine) {
    List<Object> of = List.of(chosen, sample.sizes(), sample.digest(), machine.settings());
    if (recorded == null || !recorded.of().equals(of)) {
      recorded = new Recorded(of, new Simulation(engine.workbench(), chosen, sample, machine));
    }
    return recorded.simulation();
  }

  public void trace() {
    int shown = session.document().settle();
    Workspace now = session.document().get();
    session
        .jobs()
        .start(
            "Warming up",
            publish -> {
              RealRun run =
                  new RealRun(engine.workbench(), program(now, shown), sample(now, shown));
              show(run.report(Runner.allThreads()), publish);
            });
    // A bar that moves by itself would take time from what is measured.
    session.jobs().report("Warming up", 0);
  }

  private void show(Report made, Consumer<Runnable> publish) {
    publish.accept(() -> report.set(Optional.of(made)));
  }

  private Program program(Workspace workspace, int id) {
    return engine.program(workspace, id);
  }

  private Sample sample(Workspace workspace, int id) {
    Program original = program(workspace, workspace.history().derivationOf(id).getFirst());
    Target target = engine.target(workspace.setup());
    return Sample.of(engine.workbench(), original, Running.inputs(workspace, original), target);
  }

  /** Marks an equation of the report in the text and the tree. */
  public void reveal(int equation) {
    Span span = report.get().orElseThrow().profile().equations().binding(equation).span();
    IndexRange place = session.analysis().readingProperty().get().placeOf(span);
    if (place == null) {
      session.notices().say("This profile is of another version of the program");
    } else {
      session.focus().set(new Focus(place, Focus.Origin.PROFILE));
    }
  }

  public void saveReport() {
    save(FileKind.PAGE, (shown, file) -> AtomicFile.write(file, ReportPage.of(shown)));
  }

  public void saveTrace() {
    save(
        FileKind.TRACE,
        (shown, file) -> AtomicFile.write(file, out -> ChromeTrace.write(shown.profile(), out)));
  }

  private void save(FileKind kind, BiConsumer<Report, Path> write) {
    Report shown = report.get().orElseThrow();
    session
        .dialogs()
        .save(
            kind,
            shown.profile().program().name(),
            file ->
                session
                    .disk()
                    .run(
                        () -> write.accept(shown, file),
                        () -> session.notices().say("Saved " + file.getFileName())));
  }
}
