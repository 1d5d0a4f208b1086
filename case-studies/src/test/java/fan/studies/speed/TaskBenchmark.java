package fan.studies.speed;

import fan.core.Entry;
import fan.core.Gallery;
import fan.core.Workbench;
import fan.core.run.Runner;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.source.Source;
import fan.language.tree.Program;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The gallery's divide and conquer, with no strategy, against the same algorithms as fork/join
 * tasks at several cut-offs; and its farm against one fixed block for each thread. {@code
 * scripts/jmh TaskBenchmark} runs it.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
@Fork(
    value = 3,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
public class TaskBenchmark {
  private static final int QUEENS = 13;
  private static final int ELEMENTS = 2_000_000;
  private static final int NUMBERS = 4_000_000;

  /** Runs a program of the gallery after a script, on all threads, and gives its first output. */
  static Supplier<long[]> study(String name, String script, Tensor input) {
    Workbench workbench = Workbench.open();
    Source text =
        Gallery.studies().stream()
            .filter(each -> each.name().equals(name))
            .findFirst()
            .orElseThrow()
            .program();
    Program program = workbench.load(text, Entry.DEFAULT);
    Program chosen =
        Workbench.after(
            program, workbench.script(program, new Source("script", script), () -> null));
    Runner runner = workbench.runner(chosen, chosen, Runner.Engine.JVM);
    List<Data> inputs =
        List.of(new Data(program.header().inputs().getFirst().type(), List.of(input)));
    return () ->
        (long[]) runner.run(inputs, Runner.allThreads()).getFirst().leaves().getFirst().elements();
  }

  static Tensor whole(long value) {
    return Workload.ints(new long[] {value});
  }

  static long[] shuffled(int count) {
    return new SplittableRandom(count).longs(count).toArray();
  }

  /** One run that is ready to start. */
  @State(Scope.Benchmark)
  public static class Contender {
    @Param({
      "queens fan",
      "queens 2",
      "queens 4",
      "mergesort fan",
      "mergesort 4096",
      "mergesort 65536",
      "primes farm",
      "primes blocks"
    })
    public String way;

    Supplier<?> run;

    @Setup
    public void prepare() {
      long[] elements = shuffled(ELEMENTS);
      String last = way.substring(way.indexOf(' ') + 1);
      run =
          switch (way) {
            case "queens fan" -> study("queens", "", whole(QUEENS));
            case "mergesort fan" -> study("mergesort", "", Workload.ints(elements, ELEMENTS));
            case "primes farm" -> study("primes", "", whole(NUMBERS));
            case "primes blocks" ->
                study(
                    "primes",
                    "using chunk " + (NUMBERS / Runner.allThreads() + 1) + " at flags",
                    whole(NUMBERS));
            default -> byHand(elements, Integer.parseInt(last));
          };
    }

    /**
     * The calling thread works too, so the common pool gives as many threads as the program has.
     */
    private Supplier<?> byHand(long[] elements, int cutOff) {
      return way.startsWith("queens")
          ? () -> new Queens(QUEENS, cutOff).invoke()
          : () -> new MergeSort(elements, cutOff).invoke();
    }
  }

  @Benchmark
  public Object run(Contender contender) {
    return contender.run.get();
  }
}
