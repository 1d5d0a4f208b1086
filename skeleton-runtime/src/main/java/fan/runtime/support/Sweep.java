package fan.runtime.support;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Hands out a pass's blocks on demand, to the thread that needs the result and to any helpers that
 * turn up. That thread waits only for blocks that have begun, so a busy pool cannot hold it up.
 *
 * <p>Each thread starts on a share of its own, the same in every pass, so that it finds in its
 * cache what it wrote in the last. The first thread goes through all the shares in order, and so
 * meets an error before any endless loop that follows it.
 */
final class Sweep {
  /** Ints between two shares' counts, so that they are in different cache lines. */
  private static final int APART = 32;

  private final Run run;
  private final Task task;
  private final int count;
  private final int size;
  private final int blocks;
  private final boolean shared;
  private final int shares;

  /** For each share, how many of its blocks have been asked for. */
  private final AtomicIntegerArray taken;

  private final AtomicInteger helping = new AtomicInteger();
  private volatile boolean allBegun;

  Sweep(Run run, Task task, int count, int size, boolean shared, boolean inOrder) {
    this.run = run;
    this.task = task;
    this.count = count;
    this.size = size;
    this.blocks = count == 0 ? 0 : Math.ceilDiv(count, size);
    this.shared = shared;
    this.shares = shared && !inOrder ? Math.clamp(blocks, 1, run.threads) : 1;
    this.taken = new AtomicIntegerArray((shares - 1) * APART + 1);
  }

  void finish(Worker worker) {
    if (shared) {
      callHelpers();
    }
    work(worker, 0);
    run.traceWait(true);
    for (int rounds = 0; helping.get() > 0; rounds++) {
      Waiting.pause(rounds);
    }
    run.traceWait(false);
    run.rethrow();
  }

  private void callHelpers() {
    run.traceOffer(blocks);
    for (int i = 1; i < Math.min(run.threads, blocks); i++) {
      run.helpers.execute(this::help);
    }
  }

  private void help() {
    helping.incrementAndGet();
    try {
      if (!allBegun) {
        Worker helper = new Worker(run);
        work(helper, 1 + (int) (Thread.currentThread().threadId() % Math.max(1, shares - 1)));
        helper.retire();
      }
    } finally {
      helping.decrementAndGet();
    }
  }

  private void work(Worker worker, int home) {
    try {
      for (int visited = 0; visited < shares; visited++) {
        workOn(worker, (home + visited) % shares);
      }
      allBegun = true;
    } catch (RuntimeException | Error e) {
      run.stop(e);
    }
  }

  private void workOn(Worker worker, int share) {
    int first = firstOf(share);
    int length = firstOf(share + 1) - first;
    for (int next; (next = taken.getAndIncrement(share * APART)) < length; ) {
      run.poll();
      worker.setBlock(first + next, size, count);
      worker.tasks.call(task, shared ? (length - next) * shares : 0);
    }
  }

  private int firstOf(int share) {
    return (int) ((long) blocks * share / shares);
  }
}
