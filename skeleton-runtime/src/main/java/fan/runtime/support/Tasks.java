package fan.runtime.support;

import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * One thread's side of farms, pipes and divide and conquer. Tasks are created lazily: a problem is
 * split for other threads only while they have taken most of what this one offered before, and only
 * if it is not below its cut-off.
 */
public final class Tasks {
  /** Its batches that have tasks which no thread has taken. */
  final AtomicInteger waiting = new AtomicInteger();

  /** The batch whose task it is running. */
  @Nullable Batch current;

  private final Worker worker;
  private final Run run;

  /** Above zero under {@code using seq}, and in a run on one thread. */
  private int alone;

  /** Above zero then too, and while there is plenty of other work for every thread. */
  private int content;

  Tasks(Worker worker, Run run) {
    this.worker = worker;
    this.run = run;
    stayAlone(run.threads == 1 ? 1 : 0);
  }

  /** Whether more tasks would be of use. */
  public boolean wanted(int mostWaiting) {
    return content == 0 && waiting.get() < mostWaiting;
  }

  /** The same for the parts of a problem of this size, in the recursion with this number. */
  public boolean wanted(int mostWaiting, int recursion, double size) {
    return wanted(mostWaiting)
        && !(recursion < run.cutoffs.length && size < run.cutoffs[recursion]);
  }

  /** Before the run starts: for each recursion, the size below which a problem makes no tasks. */
  public void cutOffAt(double[] sizes) {
    run.cutoffs = sizes;
  }

  /** Enters a {@code using seq} with 1, and leaves it with -1. */
  public void stayAlone(int change) {
    alone += change;
    content += change;
  }

  boolean mayShare() {
    return alone == 0;
  }

  /** Calls a task whose arguments are in place, after which so many are left for other threads. */
  void call(Task task, int left) {
    int plenty = left >= Batch.PLENTY_FOR_EACH_THREAD * run.threads ? 1 : 0;
    content += plenty;
    call(task, left > 0);
    content -= plenty;
  }

  /** One that was not offered to other threads is part of the task around it. */
  void call(Task task, boolean offered) {
    Tracer tracer = offered ? run.tracer : null;
    if (tracer == null) {
      worker.call(task);
    } else {
      tracer.begins();
      worker.call(task);
      tracer.ends();
    }
  }

  /**
   * Calls the task with the number, the start and the end of each block, and returns once all have.
   *
   * @param estimates one for each element; the blocks with the greatest sums are begun first
   */
  public void fork(Task task, int count, int size, boolean shared, double @Nullable [] estimates) {
    if (count > 0) {
      new Batch(run, this, task, count, size, estimates).finish(worker, shared && mayShare());
    }
  }

  /** Sends each block through the stages, with at most {@code queue} blocks between any two. */
  public void pipe(Object[] stages, int count, int size, boolean shared, int queue) {
    if (count > 0) {
      Pipe pipe = new Pipe(run, stages, count, size, queue);
      fork(pipe, Math.min(stages.length, pipe.blocks), 1, shared, null);
    }
  }
}
