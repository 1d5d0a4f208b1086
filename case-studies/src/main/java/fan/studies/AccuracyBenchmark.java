package fan.studies;

import fan.core.Entry;
import fan.core.Gallery;
import fan.core.Measured;
import fan.core.Measurement;
import fan.core.Study;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.data.AtomicFile;
import fan.core.data.Inputs;
import fan.core.run.Runner;
import fan.cost.formula.Numbers;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.tree.Binder;
import fan.language.tree.Header;
import fan.language.tree.Key;
import fan.language.tree.Program;
import fan.rewrite.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sets the predictions of {@code local} beside measured times, for every step of every case study
 * at three sizes. The arguments are a file for the plot, and then programs that the model was not
 * tuned on, which are timed as written and as optimized, and reported apart.
 */
public final class AccuracyBenchmark {
  /** The sizes are those at which the program as written is predicted to take this long. */
  private static final List<Double> SECONDS = List.of(4e-4, 4e-3, 4e-2);

  private static final long SIZE_UNIT = 8;
  private static final long USUAL_COUNT = 16;
  private static final double GROWTH = 1.1;
  private static final long LARGEST_SIZE = 1 << 26;
  private static final long PATIENCE_SECONDS = 10;

  private final Workbench workbench = Workbench.open();
  private final Machine machine = Machines.named(Machines.LOCAL);
  private final Set<Key> timed = new HashSet<>();

  private AccuracyBenchmark() {}

  public static void main(String[] arguments) {
    AccuracyBenchmark benchmark = new AccuracyBenchmark();
    System.out.println(benchmark.machine.description());
    Accuracy tuned = new Accuracy("case studies");
    for (Study study : Gallery.studies()) {
      benchmark.time(study.program(), study.script(), study.sizes(), true, tuned);
    }
    Accuracy heldOut = new Accuracy("held out");
    Stream.of(arguments)
        .skip(1)
        .forEach(
            file -> benchmark.time(Source.read(Path.of(file)), null, Map.of(), false, heldOut));
    System.out.println(tuned.summary());
    System.out.println(heldOut.summary());
    if (arguments.length > 0) {
      AtomicFile.write(Path.of(arguments[0]), AccuracyPlot.of(tuned, heldOut));
    }
  }

  private void time(
      Source source,
      @Nullable Source script,
      Map<String, Long> usual,
      boolean everyStep,
      Accuracy into) {
    Program program = workbench.load(source, Entry.DEFAULT);
    if (!timed.add(program.key()) && script == null) {
      return;
    }
    try {
      for (double seconds : SECONDS) {
        Target asked = new Target(machine, sizesFor(program, usual, seconds));
        Measurement measurement =
            new Measurement(workbench, program, new Inputs(program.header()), asked);
        requireAnEnd(program, measurement);
        time(source.name(), program, script, measurement, everyStep, into);
      }
    } catch (FanException e) {
      System.out.println(source.name() + " is left out: " + e.diagnostics().getFirst().message());
    }
  }

  private void time(
      String name,
      Program program,
      @Nullable Source script,
      Measurement measurement,
      boolean everyStep,
      Accuracy into) {
    List<Step> found = workbench.optimize(program, measurement.target()).steps();
    List<List<Step>> derivations = new ArrayList<>();
    derivations.add(everyStep || found.isEmpty() ? found : List.of(found.getLast()));
    if (script != null) {
      derivations.add(workbench.script(program, script, measurement::target));
    }
    Map<Key, Program> versions = new LinkedHashMap<>(Map.of(program.key(), program));
    derivations.forEach(
        steps -> steps.forEach(step -> versions.putIfAbsent(step.program().key(), step.program())));
    List<Key> order = List.copyOf(versions.keySet());
    List<Measured> times =
        measurement.time(
            List.copyOf(versions.values()), Runner.Engine.JVM, Runner.allThreads(), _ -> {});
    times.forEach(into::addVersion);
    print(name + " " + measurement.target().sizes(), times.getFirst());
    Set<List<Measured>> compared = new HashSet<>();
    for (List<Step> steps : derivations) {
      Measured before = times.getFirst();
      for (Step step : steps) {
        Measured after = times.get(order.indexOf(step.program().key()));
        if (compared.add(List.of(before, after))) {
          into.addStep(before, after);
          print("  " + step.line(), after);
        }
        before = after;
      }
    }
    into.addChoice(
        times.getFirst(), times.get(order.indexOf(Workbench.after(program, found).key())));
  }

  private static void print(String label, Measured measured) {
    System.out.printf(
        "%-64s predicted %9s  measured %9s  %5.2f%n",
        label,
        Numbers.formatSeconds(measured.predictedSeconds()),
        Numbers.formatSeconds(measured.times().median()),
        measured.predictedSeconds() / measured.times().median());
  }

  /** The arrays' sizes grow together from their usual proportions; other Ints stay as they are. */
  private Map<String, Long> sizesFor(Program program, Map<String, Long> usual, double seconds) {
    Header header = program.header();
    Map<String, Long> sizes = new TreeMap<>();
    new Inputs(header)
        .sizeNames()
        .forEach(name -> sizes.put(name, usual.getOrDefault(name, USUAL_COUNT)));
    Map<String, Long> proportions = new TreeMap<>(sizes);
    proportions
        .keySet()
        .retainAll(
            Stream.concat(header.inputs().stream(), header.outputs().stream())
                .flatMap(port -> port.shape().sizesInside().stream())
                .flatMap(size -> size.variables().stream())
                .map(Binder::name)
                .toList());
    long largest = proportions.values().stream().reduce(1L, Math::max);
    for (double size = SIZE_UNIT; size < LARGEST_SIZE; size *= GROWTH) {
      double units = size / largest / SIZE_UNIT;
      proportions.forEach(
          (name, share) -> sizes.put(name, SIZE_UNIT * (long) Math.ceil(share * units)));
      if (workbench.cost(program, new Target(machine, sizes)).total().value() >= seconds) {
        return sizes;
      }
    }
    throw new FanException(null, "no size makes it take " + Numbers.formatSeconds(seconds));
  }

  /** A loop that runs until its data settles may never end on random inputs. */
  private void requireAnEnd(Program program, Measurement measurement) {
    Runner runner = workbench.runner(program, program, Runner.Engine.JVM);
    try (ExecutorService thread = Executors.newSingleThreadExecutor()) {
      Future<?> run = thread.submit(() -> runner.run(measurement.inputs(), Runner.allThreads()));
      try {
        run.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
      } catch (TimeoutException | InterruptedException e) {
        run.cancel(true);
        throw new FanException("it does not end on random inputs", e);
      } catch (ExecutionException e) {
        throw new FanException("it fails on random inputs", e);
      }
    }
  }
}
