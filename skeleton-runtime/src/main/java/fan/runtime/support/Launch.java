package fan.runtime.support;

import fan.language.data.Fault;
import fan.language.interpret.Scalars;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;

/** Starts generated code, and passes data into and out of it. Any threads may share it. */
public record Launch(Task main, int registers, List<Output> outputs) {
  /** By their number of threads, which are daemons and end when they have been idle a while. */
  private static final Map<Integer, Executor> POOLS = new ConcurrentHashMap<>();

  /** Enough for {@link Worker#MOST_WAITING_CALLS} calls of any but a large function. */
  private static final long STACK_BYTES = 512L << 20;

  /** The primitive type of one slab of the outputs, and how many sizes it has. */
  public record Output(Class<?> scalar, int rank) implements Serializable {}

  /** For a run on so many threads, of which the calling thread is one. */
  public Worker worker(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("a run needs a thread");
    }
    Executor helpers = task -> POOLS.computeIfAbsent(threads - 1, Lingering::new).execute(task);
    return new Worker(new Run(helpers, threads, registers));
  }

  /** For a run on as many threads as the pool has, of which the calling thread is one. */
  public Worker worker(ForkJoinPool pool) {
    return new Worker(new Run(pool, pool.getParallelism(), registers));
  }

  /** Empty if the run has to be repeated in the written order. */
  public Optional<List<Slab>> attempt(List<Slab> inputs, Worker worker) {
    try {
      return Optional.of(compute(inputs, worker));
    } catch (ArithmeticException | StackOverflowError | OutOfMemoryError e) {
      return Optional.empty();
    }
  }

  /** Runs code in the written order, on one thread with a large stack. An error is a halt. */
  public List<Slab> inOrder(List<Slab> inputs) {
    Run run = new Run(Runnable::run, 1, registers);
    Worker worker = new Worker(run);
    FutureTask<List<Slab>> running = new FutureTask<>(() -> compute(inputs, worker));
    Thread.ofPlatform().daemon().name("fan-in-order").stackSize(STACK_BYTES).start(running);
    try {
      return running.get();
    } catch (InterruptedException e) {
      run.stop(e);
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      throw switch (e.getCause()) {
        case Failure failure ->
            new Halt(
                failure.site,
                failure.details,
                switch (failure.thrown) {
                  case null -> null;
                  case Externs.Thrown foreign -> foreign.getMessage();
                  default -> Scalars.describe(failure.thrown);
                },
                worker.trail.innermostFirst());
        case StackOverflowError _ -> halt(Fault.RECURSION);
        case OutOfMemoryError _ -> halt(Fault.OUT_OF_MEMORY);
        case CancellationException cancelled -> cancelled;
        case null, default -> new IllegalStateException(e);
      };
    }
  }

  private static Halt halt(Fault fault) {
    return new Halt(-1, new long[0], fault.describe(), List.of());
  }

  private List<Slab> compute(List<Slab> inputs, Worker worker) {
    int register = 0;
    for (Slab input : inputs) {
      if (input.shape().isEmpty()) {
        switch (input.elements()) {
          case long[] whole -> worker.words[register] = whole[0];
          case double[] real -> worker.reals[register] = real[0];
          case Object truth -> worker.words[register] = ((boolean[]) truth)[0] ? 1 : 0;
        }
      }
      worker.handles[register++] = input.elements();
      for (int size : input.shape()) {
        worker.words[register++] = size;
      }
    }
    worker.call(main);
    worker.retire();
    List<Slab> results = new ArrayList<>();
    register = 0;
    for (Output output : outputs) {
      boolean single = output.rank() == 0;
      results.add(single ? scalar(worker, register, output) : array(worker, register, output));
      register += single ? 1 : 2 + output.rank();
    }
    return results;
  }

  private static Slab scalar(Worker worker, int register, Output output) {
    long word = worker.words[register];
    if (output.scalar() == double.class) {
      // Every NaN comes out with the same bits.
      double real = worker.reals[register];
      return new Slab(new double[] {Double.isNaN(real) ? Double.NaN : real}, List.of());
    }
    boolean whole = output.scalar() == long.class;
    return new Slab(whole ? new long[] {word} : new boolean[] {word != 0}, List.of());
  }

  private static Slab array(Worker worker, int register, Output output) {
    Object buffer = Objects.requireNonNull(worker.handles[register]);
    List<Integer> shape = new ArrayList<>();
    int count = 1;
    for (int axis = 0; axis < output.rank(); axis++) {
      shape.add((int) worker.words[register + 2 + axis]);
      count *= shape.getLast();
    }
    if (count == Array.getLength(buffer)) {
      return new Slab(buffer, shape);
    }
    Object part = Array.newInstance(output.scalar(), count);
    if (count > 0) {
      System.arraycopy(buffer, (int) worker.words[register + 1], part, 0, count);
    }
    return new Slab(part, shape);
  }
}
