package fan.ui.model;

import fan.core.Measurement;
import fan.core.Target;
import fan.core.data.AtomicFile;
import fan.core.data.Inputs;
import fan.core.measure.Ranges;
import fan.core.measure.Series;
import fan.core.measure.SeriesPage;
import fan.core.run.Runner;
import fan.core.workspace.Workspace;
import fan.cost.machine.Machines;
import fan.language.tree.Program;
import fan.ui.support.FileKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Times the steps that led to the version that is shown, at several sizes and thread counts. */
public final class Sweeping {
  /** The series that have been measured so far. */
  public record Result(List<Series.Version> derivation, List<Series> sweep) {}

  /** What the user typed, as it was when the sweep started. */
  private record Asked(String sizes, String threads, boolean lastOnly) {}

  private final Session session;
  private final Engine engine;
  private final StringProperty sizes = new SimpleStringProperty("");
  private final StringProperty threads = new SimpleStringProperty("");
  private final BooleanProperty lastOnly = new SimpleBooleanProperty();
  private final ReadOnlyObjectWrapper<Optional<Result>> result =
      new ReadOnlyObjectWrapper<>(Optional.empty());

  Sweeping(Session session, Engine engine) {
    this.session = session;
    this.engine = engine;
  }

  /** Such as {@code n=1e4,1e6}. A size that is left out is the workspace's. */
  public StringProperty sizes() {
    return sizes;
  }

  /** Such as {@code 1,2}; empty for one thread for each processor. */
  public StringProperty threads() {
    return threads;
  }

  public BooleanProperty lastOnly() {
    return lastOnly;
  }

  public ReadOnlyObjectProperty<Optional<Result>> resultProperty() {
    return result.getReadOnlyProperty();
  }

  void clear() {
    sizes.set("");
    result.set(Optional.empty());
  }

  public void sweep() {
    int shown = session.document().settle();
    Workspace now = session.document().get();
    Asked asked = new Asked(sizes.get(), threads.get(), lastOnly.get());
    session.jobs().start("Warming up", publish -> sweep(now, shown, asked, publish));
    // A bar that moves by itself would take time from what is measured.
    session.jobs().report("Warming up", 0);
  }

  private void sweep(Workspace workspace, int shown, Asked asked, Consumer<Runnable> publish) {
    List<Integer> threadCounts =
        asked.threads().isBlank() ? List.of(Runner.allThreads()) : Ranges.threads(asked.threads());
    List<Series.Version> derivation =
        workspace.history().derivationOf(shown).stream()
            .map(id ->
                new Series.Version(
                    workspace.history().titleOf(id), engine.program(workspace, id), null))
            .toList();
    Program original = derivation.getFirst().program();
    Inputs given = Running.inputs(workspace, original);
    Target local = engine.target(workspace.setup().withMachine(Machines.LOCAL, null));
    List<Map<String, Long>> listed =
        Ranges.sizes(asked.sizes().isBlank() ? List.of() : List.of(asked.sizes()));
    engine
        .workbench()
        .checkNames(original, new Target(Machines.named(Machines.LOCAL), listed.getFirst()));
    List<Series> sweep = new ArrayList<>();
    List<Map<String, Long>> combinations = Ranges.with(given, listed);
    for (Map<String, Long> combination : combinations) {
      Map<String, Long> all = new HashMap<>(local.sizes());
      all.putAll(combination);
      int done = combinations.indexOf(combination);
      Measurement measurement =
          new Measurement(engine.workbench(), original, given, new Target(local.machine(), all));
      sweep.addAll(
          measurement.sweep(
              asked.lastOnly() ? List.of(derivation.getLast()) : derivation,
              Runner.Engine.JVM,
              threadCounts,
              share ->
                  publish.accept(() ->
                      session.jobs().report("Measuring", (done + share) / combinations.size()))));
      Result soFar = new Result(derivation, List.copyOf(sweep));
      publish.accept(() -> result.set(Optional.of(soFar)));
    }
  }

  public void savePage() {
    Result shown = result.get().orElseThrow();
    session
        .dialogs()
        .save(
            FileKind.PAGE,
            shown.derivation().getFirst().program().name(),
            file ->
                session
                    .disk()
                    .run(
                        () ->
                            AtomicFile.write(
                                file, SeriesPage.of(shown.derivation(), shown.sweep())),
                        () -> session.notices().say("Saved " + file.getFileName())));
  }
}
