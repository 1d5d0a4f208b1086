package fan.runtime.support;

import java.util.Comparator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The tasks of one farm, or of one divided problem. Any thread may take the next. */
final class Batch {
  /** With so many tasks left, one that is begun now need not be split to keep the threads busy. */
  static final int PLENTY_FOR_EACH_THREAD = 8;

  private final Run run;
  private final Tasks owner;
  private final @Nullable Batch parent;
  private final Task task;
  private final int count;
  private final int size;
  private final int blocks;
  private final int @Nullable [] order;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger helping = new AtomicInteger();
  private boolean offered;

  Batch(Run run, Tasks owner, Task task, int count, int size, double @Nullable [] estimates) {
    this.run = run;
    this.owner = owner;
    this.parent = owner.current;
    this.task = task;
    this.count = count;
    this.size = size;
    this.blocks = Math.ceilDiv(count, size);
    this.order = estimates == null ? null : largestFirst(estimates);
  }

  private int[] largestFirst(double[] estimates) {
    double[] sums = new double[blocks];
    for (int i = 0; i < count; i++) {
      sums[i / size] += estimates[i];
    }
    return IntStream.range(0, blocks)
        .boxed()
        .sorted(Comparator.comparingDouble(block -> -sums[block]))
        .mapToInt(Integer::intValue)
        .toArray();
  }

  /**
   * Run by the thread that needs the results. While it waits for others it helps only with tasks
   * that came out of these, so that it is free when they end, and its stack stays as deep as the
   * tree.
   */
  void finish(Worker worker, boolean shared) {
    offered = shared && blocks > 1;
    int first = next.getAndIncrement();
    if (offered) {
      run.traceOffer(blocks);
      owner.waiting.incrementAndGet();
      run.crew.offer(this, blocks - 1);
    }
    work(worker, first, blocks);
    run.traceWait(true);
    for (int rounds = 0; helping.get() > 0 && !run.isStopped(); rounds++) {
      Batch inner = run.crew.find(this);
      if (inner == null) {
        Waiting.pause(rounds);
      } else {
        inner.help(worker, 1);
        rounds = 0;
      }
    }
    run.traceWait(false);
    run.rethrow();
  }

  /** Does at most so many of the tasks that are left. */
  void help(Worker worker, int most) {
    helping.incrementAndGet();
    try {
      work(worker, claim(), most);
    } finally {
      helping.decrementAndGet();
    }
  }

  boolean cameOutOf(Batch other) {
    Batch above = parent;
    while (above != null && !above.equals(other)) {
      above = above.parent;
    }
    return above != null;
  }

  private int claim() {
    int claimed = next.get() >= blocks ? blocks : next.getAndIncrement();
    if (offered && claimed == blocks - 1) {
      owner.waiting.decrementAndGet();
      run.crew.withdraw(this);
    }
    return claimed;
  }

  private void work(Worker worker, int first, int most) {
    Batch outer = worker.tasks.current;
    worker.tasks.current = this;
    try {
      for (int turn = first, done = 1; turn < blocks; turn = done++ < most ? claim() : blocks) {
        run.poll();
        run(worker, turn);
      }
    } catch (RuntimeException | Error e) {
      run.stop(e);
    } finally {
      worker.tasks.current = outer;
    }
  }

  private void run(Worker worker, int turn) {
    worker.setBlock(order == null ? turn : order[turn], size, count);
    worker.tasks.call(task, offered ? blocks - turn : 0);
  }
}
