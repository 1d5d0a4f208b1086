package fan.runtime.support;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The batches that a run's threads offer each other, and the helpers that come for them. */
final class Crew {
  /** A helper that has found nothing for so many rounds gives its thread back to the pool. */
  private static final int PATIENCE = 500;

  private final Run run;

  /** The oldest first, as those are nearest the root and have the largest tasks. */
  private final Queue<Batch> offered = new ConcurrentLinkedQueue<>();

  private final AtomicInteger helpers = new AtomicInteger();

  Crew(Run run) {
    this.run = run;
  }

  void offer(Batch batch, int tasks) {
    offered.add(batch);
    for (int called = 0; called < tasks && enlist(); called++) {
      run.helpers.execute(this::help);
    }
  }

  void withdraw(Batch batch) {
    offered.remove(batch);
  }

  /** One that came out of a task of this batch. */
  @Nullable Batch find(Batch ancestor) {
    for (Batch batch : offered) {
      if (batch.cameOutOf(ancestor) && !run.isStopped()) {
        return batch;
      }
    }
    return null;
  }

  private boolean enlist() {
    int most = run.threads - 1;
    return helpers.get() < most && helpers.getAndUpdate(now -> Math.min(now + 1, most)) < most;
  }

  private void help() {
    Worker worker = new Worker(run);
    do {
      for (int rounds = 0; rounds < PATIENCE && !run.isStopped(); rounds++) {
        Batch batch = offered.peek();
        if (batch == null) {
          Waiting.pause(rounds);
        } else {
          batch.help(worker, Integer.MAX_VALUE);
          rounds = 0;
        }
      }
      helpers.decrementAndGet();
      // A batch may have been offered just as this helper was leaving, and so have called no other.
    } while (!offered.isEmpty() && !run.isStopped() && enlist());
    worker.retire();
  }
}
