package fan.cost.simulate;

import fan.language.source.FanException;
import java.util.OptionalLong;

/**
 * How a simulated machine shares out tasks.
 *
 * @param priorities whether the tasks with the most work go first
 * @param cutoff a threshold for every {@code divcon}, in place of the program's or the default
 * @param seed for the choice of whom to steal from
 */
public record Scheduling(
    Scheduler scheduler,
    Creation creation,
    boolean priorities,
    Realism realism,
    OptionalLong cutoff,
    long seed) {

  /** As the workbench's own runtime does it. */
  public static final Scheduling DEFAULT =
      new Scheduling(
          Scheduler.STEALING,
          Creation.EVALUATE_AND_DIE,
          false,
          Realism.FULL,
          OptionalLong.empty(),
          1);

  /** How work reaches idle processors. */
  public enum Scheduler {
    /** An idle processor takes the oldest task of a random one that has some to spare. */
    STEALING,
    /** One processor divides and combines, and sends all other tasks out to the rest. */
    GENERATOR
  }

  /** When work that could run in parallel becomes a task, where there is stealing. */
  public enum Creation {
    /** At once, at its parent's expense. */
    EAGER,
    /** Only if another processor takes it before its parent gets to it. */
    EVALUATE_AND_DIE
  }

  /** How much of the machine counts. */
  public enum Realism {
    FULL,
    /** Its processors, but messages and tasks are free. */
    NO_OVERHEADS,
    /** No overheads, and as many processors as there are tasks. */
    IDEAL
  }

  /** Throws a {@link FanException} if the cut-off is negative. */
  public Scheduling {
    if (cutoff.orElse(0) < 0) {
      throw new FanException(null, "a cut-off must be 0 or more, not " + cutoff.getAsLong());
    }
  }

  public Scheduling with(Scheduler changed) {
    return new Scheduling(changed, creation, priorities, realism, cutoff, seed);
  }

  public Scheduling with(Creation changed) {
    return new Scheduling(scheduler, changed, priorities, realism, cutoff, seed);
  }

  public Scheduling with(Realism changed) {
    return new Scheduling(scheduler, creation, priorities, changed, cutoff, seed);
  }

  public Scheduling withPriorities(boolean changed) {
    return new Scheduling(scheduler, creation, changed, realism, cutoff, seed);
  }

  public Scheduling withCutoff(long changed) {
    return new Scheduling(scheduler, creation, priorities, realism, OptionalLong.of(changed), seed);
  }

  public Scheduling withSeed(long changed) {
    return new Scheduling(scheduler, creation, priorities, realism, cutoff, changed);
  }

  /** Whether a generator hands out the tasks. The ideal machine has no such bottleneck. */
  public boolean hasGenerator() {
    return scheduler == Scheduler.GENERATOR && realism != Realism.IDEAL;
  }
}
