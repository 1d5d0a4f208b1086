package fan.runtime;

import fan.language.cache.CacheFolder;
import fan.language.data.Data;
import fan.language.laws.Laws;
import fan.language.tree.Binding;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.plan.Plan;
import fan.plan.Planner;
import fan.plan.Procedure;
import fan.plan.Step;
import fan.plan.lower.Fidelity;
import fan.runtime.load.ClassCache;
import fan.runtime.support.Tracer;
import fan.runtime.support.Worker;
import java.nio.file.Path;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A program compiled to JVM code. It is safe to share between threads, and gives the same bits for
 * any number of them.
 *
 * <p>A run fails with a {@link fan.language.source.FanException}. Interrupting the thread that
 * called it ends it with a {@link java.util.concurrent.CancellationException}.
 */
public final class Executable {

  private final Program original;
  private final ClassCache cache;
  private final Compiled fast;

  /** Whether any recursion leaves its tasks to the runtime. */
  private boolean divides;

  private Function<List<Data>, double[]> cutoffs = _ -> new double[0];
  private @Nullable Compiled writtenOrder;

  private Executable(Program chosen, Program original, Laws laws, ClassCache cache) {
    this.original = original;
    this.cache = cache;
    Fidelity fidelity = Generated.fidelity(chosen, original);
    Plan plan = Planner.plan(chosen, laws);
    plan.forEachStep(step ->
        divides |=
            step instanceof Step.Primitive asks && asks.kind() == Step.Primitive.Kind.WANTS_TASKS);
    this.fast = new Compiled(chosen, plan, fidelity, cache);
  }

  /**
   * Compiles the chosen program. If a run of it meets an error, or Reals on which its laws do not
   * hold, the original is run in the written order instead, and that answer or error stands.
   *
   * @param original what {@code chosen} was rewritten from; itself if it was not
   */
  public static Executable compile(Program chosen, Program original, Laws laws) {
    return compile(chosen, original, laws, CacheFolder.standard().resolve("classes"));
  }

  /** Keeps compiled classes in the given folder. */
  public static Executable compile(Program chosen, Program original, Laws laws, Path classes) {
    return new Executable(chosen, original, laws, new ClassCache(classes));
  }

  /**
   * Before it is shared between threads. From a run's inputs, the function gives the size below
   * which each recursion makes no tasks, by {@link Procedure#number}. Without it none has a
   * cut-off.
   */
  public Executable withCutoffs(Function<List<Data>, double[]> inferred) {
    cutoffs = inferred;
    return this;
  }

  /**
   * The outputs in the header's order, as the inputs are. The calling thread is one of the threads.
   */
  public List<Data> run(List<Data> inputs, int threads) {
    return run(inputs, worker(threads));
  }

  /** On as many threads as the pool has, of which the calling thread is one. */
  public List<Data> run(List<Data> inputs, ForkJoinPool pool) {
    return run(inputs, fast.launch.worker(pool));
  }

  /**
   * Runs it once, and gives the nanoseconds of each of the chosen program's equations that has a
   * pass, a loop or a call. A delayed one counts with its readers. The keys are compared by
   * identity.
   */
  public IdentityHashMap<Binding, Long> profile(List<Data> inputs, int threads) {
    IdentityHashMap<Binding, Long> times = new IdentityHashMap<>();
    Worker worker = worker(threads);
    long[] lapStart = {System.nanoTime()};
    worker.laps =
        step -> {
          times.merge(fast.timed.get(step), System.nanoTime() - lapStart[0], Long::sum);
          lapStart[0] = System.nanoTime();
        };
    run(inputs, worker);
    return times;
  }

  /** Runs it once, and tells of its tasks and of each equation that {@link #profile} times. */
  public void trace(List<Data> inputs, int threads, Tracer tracer, Consumer<Binding> ended) {
    Worker worker = worker(threads);
    worker.traceWith(tracer);
    worker.laps = step -> ended.accept(fast.timed.get(step));
    run(inputs, worker);
  }

  private Worker worker(int threads) {
    return fast.launch.worker(threads);
  }

  private List<Data> run(List<Data> inputs, Worker worker) {
    requireInputs(original, inputs);
    if (divides && worker.threads() > 1) {
      worker.tasks.cutOffAt(cutoffs.apply(inputs));
    }
    return fast.attempt(inputs, worker).orElseGet(() -> writtenOrder().run(inputs));
  }

  /** Throws unless they are of the header's types. */
  public static void requireInputs(Program original, List<Data> inputs) {
    List<Type> declared = original.header().inputs().stream().map(Header.Port::type).toList();
    List<Type> given = inputs.stream().map(Data::type).toList();
    if (!given.equals(declared)) {
      throw new IllegalArgumentException(
          "`%s` takes the inputs %s, not %s".formatted(original.name(), declared, given));
    }
  }

  /** Empty if the run has to be repeated in the written order. */
  Optional<List<Data>> attempt(List<Data> inputs, int threads) {
    return fast.attempt(inputs, worker(threads));
  }

  synchronized Compiled writtenOrder() {
    if (writtenOrder == null) {
      writtenOrder =
          new Compiled(original, Planner.inWrittenOrder(original), Fidelity.WRITTEN_ORDER, cache);
    }
    return writtenOrder;
  }

  /** The Java that was generated for the chosen program. */
  public String source() {
    return fast.source.text();
  }
}
