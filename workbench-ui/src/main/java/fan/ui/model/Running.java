package fan.ui.model;

import static java.util.stream.Collectors.joining;

import fan.core.Measured;
import fan.core.Measurement;
import fan.core.Target;
import fan.core.data.Inputs;
import fan.core.run.Runner;
import fan.core.workspace.Timing;
import fan.core.workspace.Workspace;
import fan.cost.formula.Numbers;
import fan.cost.machine.Machines;
import fan.language.data.Data;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.ui.support.Figures;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** Runs the version that is shown, or times each step that led to it. */
public final class Running {
  /** One named result. */
  public record Output(String name, Data data) {}

  /** What a run gave, with a line on what was run. */
  public record Result(String summary, List<Output> outputs) {}

  private final Document document;
  private final Engine engine;
  private final Jobs jobs;
  private final Notices notices;
  private final ReadOnlyObjectWrapper<Optional<Result>> result =
      new ReadOnlyObjectWrapper<>(Optional.empty());

  Running(Document document, Engine engine, Jobs jobs, Notices notices) {
    this.document = document;
    this.engine = engine;
    this.jobs = jobs;
    this.notices = notices;
  }

  public ReadOnlyObjectProperty<Optional<Result>> resultProperty() {
    return result.getReadOnlyProperty();
  }

  void clear() {
    result.set(Optional.empty());
  }

  public void run() {
    int shown = document.settle();
    Workspace now = document.get();
    clear();
    jobs.start("Preparing the inputs", publish -> run(now, shown, publish));
  }

  private void run(Workspace workspace, int id, Consumer<Runnable> publish) {
    Program original = engine.program(workspace, workspace.history().derivationOf(id).getFirst());
    Program chosen = engine.program(workspace, id);
    Inputs given = inputs(workspace, original);
    Measurement measurement = measurement(workspace, original, given);
    List<Data> inputs = measurement.inputs();
    publish.accept(() -> jobs.report("Compiling", Jobs.UNKNOWN_PROGRESS));
    Runner runner = engine.runner(original, chosen);
    publish.accept(() -> jobs.report("Running", Jobs.UNKNOWN_PROGRESS));
    long start = System.nanoTime();
    List<Data> values = runner.run(inputs, Runner.allThreads());
    String took = Numbers.formatSeconds((System.nanoTime() - start) / 1e9);

    List<Header.Port> ports = chosen.header().outputs();
    List<Output> outputs =
        IntStream.range(0, ports.size())
            .mapToObj(at -> new Output(ports.get(at).name(), values.get(at)))
            .toList();
    String sizes = sizesOf(given, measurement);
    String summary =
        "%s%s: one run took %s"
            .formatted(workspace.history().titleOf(id), sizes.isEmpty() ? "" : ", " + sizes, took);
    publish.accept(() -> result.set(Optional.of(new Result(summary, outputs))));
  }

  public void measure() {
    List<Integer> ids = document.get().history().derivationOf(document.settle());
    Workspace now = document.get();
    jobs.start("Warming up", publish -> measure(now, ids, publish));
    // A bar that moves by itself would take time from what is measured.
    jobs.report("Warming up", 0);
  }

  private void measure(Workspace workspace, List<Integer> ids, Consumer<Runnable> publish) {
    List<Program> versions = ids.stream().map(id -> engine.program(workspace, id)).toList();
    Inputs given = inputs(workspace, versions.getFirst());
    Measurement measurement = measurement(workspace, versions.getFirst(), given);
    List<Measured> times =
        measurement.time(
            versions,
            Runner.Engine.JVM,
            Runner.allThreads(),
            done -> publish.accept(() -> jobs.report("Measuring", done)));
    String sizes = sizesOf(given, measurement);
    publish.accept(() -> {
      for (int at = 0; at < ids.size(); at++) {
        Measured step = times.get(at);
        document.addTiming(
            new Timing(ids.get(at), sizes, step.predictedSeconds(), step.times().median()));
      }
      notices.say("Measured " + Figures.count(ids.size(), "version"));
    });
  }

  /** What was typed for an input that the program no longer has is kept, but not read. */
  static Inputs inputs(Workspace workspace, Program program) {
    Inputs inputs = new Inputs(program.header());
    for (Header.Port port : program.header().inputs()) {
      String typed = workspace.inputs().get(port.name());
      if (typed != null) {
        inputs.put(port.name(), typed.strip());
      }
    }
    return inputs;
  }

  /** A run is on this computer, so its prediction is too, whichever machine is chosen. */
  private Measurement measurement(Workspace workspace, Program original, Inputs given) {
    Target local = engine.target(workspace.setup().withMachine(Machines.LOCAL, null));
    return new Measurement(engine.workbench(), original, given, local);
  }

  private static String sizesOf(Inputs given, Measurement measurement) {
    Map<String, Long> sizes = measurement.sizes();
    return given.sizeNames().stream()
        .distinct()
        .map(name -> name + " = " + sizes.get(name))
        .collect(joining(", "));
  }
}
