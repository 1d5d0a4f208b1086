package fan.studies.speed;

import fan.cost.machine.Machines;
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
 * Optimised programs against plain loops and parallel streams; {@code scripts/jmh} runs it. Every
 * call allocates its output, from a heap whose pages have all been touched.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms2g", "-Xmx2g", "-XX:+AlwaysPreTouch"})
public class SpeedBenchmark {
  /** One program and its inputs. */
  @State(Scope.Benchmark)
  public static class Problem {
    @Param({"dot", "mss", "mandelbrot", "heat", "matmul"})
    public String program;

    Workload workload;

    @Setup
    public void makeInputs() {
      int size =
          switch (program) {
            case "heat" -> 2048;
            case "mandelbrot", "matmul" -> 1024;
            default -> 1 << 24;
          };
      workload = Workload.of(program, size);
    }
  }

  /** Apart from the problem, so that the baselines' JVMs never run the workbench. */
  @State(Scope.Benchmark)
  public static class Compiled {
    Supplier<Object> run;

    @Setup
    public void compile(Problem problem) {
      run = problem.workload.optimised(problem.program, Machines.named(Machines.LOCAL));
    }
  }

  @Benchmark
  public Object fan(Compiled compiled) {
    return compiled.run.get();
  }

  @Benchmark
  public Object loop(Problem problem) {
    return problem.workload.loop();
  }

  @Benchmark
  public Object stream(Problem problem) {
    return problem.workload.stream();
  }
}
