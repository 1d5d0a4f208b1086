package fan.core.run;

import fan.language.data.Data;
import fan.language.interpret.Interpreter;
import fan.language.laws.Laws;
import fan.language.source.FanException;
import fan.language.tree.Binding;
import fan.language.tree.Program;
import fan.runtime.Executable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ForkJoinPool;

/** A program that is ready to run, any number of times. */
@FunctionalInterface
public interface Runner {
  /** What runs it. */
  enum Engine {
    /** Compiled code on fork/join. */
    JVM,
    /** The plain interpreter, on one thread. */
    REFERENCE
  }

  /** The outputs, in the order of the header, as the inputs are. */
  List<Data> run(List<Data> inputs, int threads);

  /** On all processors. */
  default List<Data> run(Data... inputs) {
    return run(List.of(inputs), allThreads());
  }

  /** On as many threads as the caller's pool has, of which the calling thread is one. */
  default List<Data> run(List<Data> inputs, ForkJoinPool pool) {
    return run(inputs, pool.getParallelism());
  }

  /** The nanoseconds that each equation takes in one run, by identity, if the engine can tell. */
  default Map<Binding, Long> profile(List<Data> inputs, int threads) {
    return Collections.emptyMap();
  }

  static int allThreads() {
    return Runtime.getRuntime().availableProcessors();
  }

  static Runner of(Program original, Program chosen, Engine engine, Laws laws) {
    return switch (engine) {
      case JVM -> compiled(LocalCutoffs.compile(chosen, original, laws));
      case REFERENCE -> (inputs, _) -> interpret(original, chosen, inputs);
    };
  }

  private static Runner compiled(Executable executable) {
    return new Runner() {
      @Override
      public List<Data> run(List<Data> inputs, int threads) {
        return executable.run(inputs, threads);
      }

      @Override
      public List<Data> run(List<Data> inputs, ForkJoinPool pool) {
        return executable.run(inputs, pool);
      }

      @Override
      public Map<Binding, Long> profile(List<Data> inputs, int threads) {
        return executable.profile(inputs, threads);
      }
    };
  }

  private static List<Data> interpret(Program original, Program chosen, List<Data> inputs) {
    if (!chosen.equals(original) && allFinite(inputs)) {
      try {
        List<Data> outputs = Interpreter.run(chosen, inputs);
        if (allFinite(outputs)) {
          return outputs;
        }
      } catch (FanException _) {
        // A rewrite may overflow where the original does not, so the original decides.
      }
    }
    return Interpreter.run(original, inputs);
  }

  private static boolean allFinite(List<Data> values) {
    return values.stream()
        .flatMap(data -> data.leaves().stream())
        .allMatch(leaf ->
            !(leaf.elements() instanceof double[] reals)
                || Arrays.stream(reals).allMatch(Double::isFinite));
  }
}
