package fan.runtime.support;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part in a run. Generated routines pass results, and some arguments, in its
 * registers.
 */
public final class Worker {
  public static final int MOST_WAITING_CALLS = 1_000_000;
  private static final int MOST_SPARE_BUFFERS = 16;

  /** A longer one is not in this core's cache, and the collector may need its memory. */
  private static final int LONGEST_SPARE_BUFFER = 1 << 17;

  public final long[] words;
  public final double[] reals;
  public final @Nullable Object[] handles;

  /** What a routine that has just returned left to be called in its place. */
  public @Nullable Task tailCall;

  /** Told the number of each timed step of the entry as it ends. */
  public IntConsumer laps = _ -> {};

  /** Where code that a probe follows counts its operations, and shows its values. */
  public long[] counter = {};

  public double[] figures = {};

  public int waitingCalls;

  public final Trail trail = new Trail();
  public final Tasks tasks;

  private final Run run;
  private final List<Object> spare = new ArrayList<>();
  private @Nullable Spares results;
  private Run.@Nullable Counter told;

  public Worker(Run run) {
    this.run = run;
    this.words = new long[run.registers];
    this.reals = new double[run.registers];
    this.handles = new Object[run.registers];
    this.tasks = new Tasks(this, run);
  }

  public void call(Task task) {
    task.call(this);
    finishCall();
  }

  public void finishCall() {
    for (Task next = tailCall; next != null; next = tailCall) {
      tailCall = null;
      next.call(this);
    }
  }

  /** Before the run starts, which then tells of all its tasks. */
  public void traceWith(Tracer tracer) {
    run.tracer = tracer;
  }

  public int threads() {
    return run.threads;
  }

  /** Before the run starts, if its code counts. */
  public void countWith(Supplier<Run.Counter> counters) {
    run.counters = counters;
  }

  public void count(int site, int what, long amount) {
    if (told == null) {
      told = run.counters.get();
    }
    told.count(site, what, amount);
  }

  public void poll() {
    run.poll();
  }

  /** Calls the task with the number, the start and the end of each block. */
  public void inBlocks(Task task, int count, int size, boolean shared, boolean inOrder) {
    new Sweep(run, task, count, size, shared && tasks.mayShare(), inOrder).finish(this);
  }

  /** Puts a block's number, start and end where its task looks for them. */
  void setBlock(int block, int size, int count) {
    long from = (long) block * size;
    words[0] = block;
    words[1] = from;
    words[2] = Math.min(from + size, count);
  }

  /** A dead buffer of this type and length, or null. */
  public @Nullable Object reuse(Class<?> type, int length) {
    Object released = results == null ? null : results.take(type, length);
    if (released != null) {
      return released;
    }
    for (int i = spare.size() - 1; i >= 0; i--) {
      if (type.isInstance(spare.get(i)) && Array.getLength(spare.get(i)) == length) {
        return spare.remove(i);
      }
    }
    // What does not fit now may never fit, and must not hold on to its memory.
    if (!spare.isEmpty()) {
      spare.removeFirst();
    }
    return DeadBuffers.take(type, length);
  }

  /** Takes the buffer of a part's result that has been combined. */
  public void release(Object buffer) {
    if (results == null) {
      results = new Spares();
    }
    results.put(buffer);
  }

  /** Leaves its dead buffers to other threads and later runs. */
  void retire() {
    spare.forEach(DeadBuffers::put);
    spare.clear();
    if (results != null) {
      results.forEach(DeadBuffers::put);
      results = null;
    }
  }

  public void recycle(Object buffer) {
    if (Array.getLength(buffer) > LONGEST_SPARE_BUFFER) {
      DeadBuffers.put(buffer);
      return;
    }
    if (spare.size() == MOST_SPARE_BUFFERS) {
      spare.removeFirst();
    }
    spare.add(buffer);
  }
}
