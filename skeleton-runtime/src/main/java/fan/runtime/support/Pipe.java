package fan.runtime.support;

import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Stages that overlap over bounded queues. Each does one block at a time, in order. A thread that
 * is given this task keeps to one stage while it can, and otherwise does whichever is ready, so
 * that any number of threads can finish the pipe.
 */
final class Pipe extends Task {
  /** Ints between two stages' entries, so that they are in different cache lines. */
  private static final int APART = 32;

  final int blocks;
  private final Run run;
  private final Object[] stages;
  private final int count;
  private final int size;
  private final int queue;

  /** For each stage, twice the blocks that it has done, and one more while it is doing another. */
  private final AtomicIntegerArray progress;

  Pipe(Run run, Object[] stages, int count, int size, int queue) {
    this.run = run;
    this.stages = stages;
    this.count = count;
    this.size = size;
    this.queue = queue;
    this.blocks = Math.ceilDiv(count, size);
    this.progress = new AtomicIntegerArray(stages.length * APART);
  }

  @Override
  public void call(Worker worker) {
    int stage = (int) worker.words[0];
    run.traceWait(true);
    for (int idle = 0; done(stages.length - 1) < blocks; ) {
      worker.poll();
      if (run(worker, stage)) {
        idle = 0;
      } else {
        stage = (stage + 1) % stages.length;
        if (++idle % stages.length == 0) {
          Waiting.pause(idle / stages.length);
        }
      }
    }
    run.traceWait(false);
  }

  private int done(int stage) {
    return progress.get(stage * APART) >>> 1;
  }

  /**
   * Does the stage's next block, if that has come, there is room for it, and no other thread is.
   */
  private boolean run(Worker worker, int stage) {
    int block = done(stage);
    boolean ready =
        block < (stage == 0 ? blocks : done(stage - 1))
            && (stage == stages.length - 1 || block - done(stage + 1) < queue);
    if (!ready || !progress.compareAndSet(stage * APART, 2 * block, 2 * block + 1)) {
      return false;
    }
    worker.setBlock(block, size, count);
    run.traceOffer(1);
    worker.tasks.call((Task) stages[stage], true);
    progress.set(stage * APART, 2 * block + 2);
    return true;
  }
}
