package fan.runtime.support;

import java.util.concurrent.atomic.AtomicInteger;

/**
 * Hands out a pass's blocks on demand, to the thread that needs the result and to any helpers that
 * turn up. That thread waits only for blocks that have begun, so a busy pool cannot hold it up.
 */
final class Sweep {
  private final Run run;
  private final Task task;
  private final int count;
  private final int size;
  private final int blocks;
  private final AtomicInteger next = new AtomicInteger();
  private final AtomicInteger helping = new AtomicInteger();
  private boolean shared;

  Sweep(Run run, Task task, int count, int size) {
    this.run = run;
    this.task = task;
    this.count = count;
    this.size = size;
    this.blocks = count == 0 ? 0 : Math.ceilDiv(count, size);
  }

  void callHelpers() {
    shared = true;
    run.traceOffer(blocks);
    for (int i = 1; i < Math.min(run.threads, blocks); i++) {
      run.helpers.execute(this::help);
    }
  }

  private void help() {
    helping.incrementAndGet();
    try {
      if (next.get() < blocks) {
        Worker helper = new Worker(run);
        work(helper);
        helper.retire();
      }
    } finally {
      helping.decrementAndGet();
    }
  }

  void finish(Worker worker) {
    work(worker);
    run.traceWait(true);
    for (int rounds = 0; helping.get() > 0; rounds++) {
      Waiting.pause(rounds);
    }
    run.traceWait(false);
    run.rethrow();
  }

  private void work(Worker worker) {
    try {
      for (int block = next.getAndIncrement(); block < blocks; block = next.getAndIncrement()) {
        run.poll();
        worker.setBlock(block, size, count);
        worker.tasks.call(task, shared ? blocks - block : 0);
      }
    } catch (RuntimeException | Error e) {
      run.stop(e);
    }
  }
}
