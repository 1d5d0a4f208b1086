package fan.runtime.support;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A pool whose threads stay awake for a moment after their work. Waking one takes longer than a
 * short pass does, and passes tend to come one after the other.
 */
final class Lingering implements Executor {
  private static final long AWAKE_NANOS = 100_000;

  private final ForkJoinPool pool;
  private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
  private final AtomicInteger awake = new AtomicInteger();

  Lingering(int threads) {
    this.pool = new ForkJoinPool(threads);
  }

  @Override
  public void execute(Runnable task) {
    waiting.add(task);
    wakeOne();
  }

  private void wakeOne() {
    for (int count = awake.get(); count < pool.getParallelism(); count = awake.get()) {
      if (awake.compareAndSet(count, count + 1)) {
        pool.execute(this::serve);
        return;
      }
    }
  }

  private void serve() {
    try {
      for (Runnable task = next(); task != null; task = next()) {
        task.run();
      }
    } finally {
      awake.decrementAndGet();
      // A task that came just now has counted on this thread.
      if (!waiting.isEmpty()) {
        wakeOne();
      }
    }
  }

  private @Nullable Runnable next() {
    long start = System.nanoTime();
    for (int rounds = 0; ; rounds++) {
      Runnable task = waiting.poll();
      if (task != null || System.nanoTime() - start > AWAKE_NANOS) {
        return task;
      }
      Waiting.pause(rounds);
    }
  }
}
