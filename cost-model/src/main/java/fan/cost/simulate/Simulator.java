package fan.cost.simulate;

import fan.cost.Cutoff;
import fan.cost.machine.Machine;
import fan.cost.machine.Overheads;
import fan.cost.profile.Timeline;
import fan.cost.profile.Timeline.Use;
import fan.cost.record.Recording;
import fan.language.source.FanException;
import java.util.List;

/**
 * A recording on one machine, scheduled in one way. Each replay makes the same events, from the
 * seed. It is safe to share between threads, which need stacks as deep as the recorded recursion.
 */
public final class Simulator implements Timeline {
  private final Setting setting;
  private final Task main;

  /**
   * Takes the cut-offs that the cost model infers for the program on this machine.
   *
   * @throws FanException if the machine is too large to simulate
   */
  public Simulator(
      Recording recording,
      Rates rates,
      Machine machine,
      List<Cutoff> cutoffs,
      Scheduling scheduling) {
    this.setting = Setting.of(recording, rates, machine, scheduling);
    this.main = new Cutter(recording, setting, cutoffs).main();
  }

  @Override
  public void replay(Listener listener) {
    Scheduling scheduling = setting.scheduling();
    if (scheduling.hasGenerator()) {
      new Generator(setting.processors(), setting.overheads(), scheduling, listener).replay(main);
    } else {
      new Stealing(setting.processors(), setting.overheads(), scheduling, listener).replay(main);
    }
  }

  /** The program's time on one processor with no overheads. */
  public double work() {
    return main.work();
  }

  /** The longest chain of work through the tasks, taking all that may be made. */
  public double span() {
    return spanOf(main);
  }

  /** Whether the cut-offs that it was given count. */
  public boolean keepsCutoffs() {
    return setting.keepsCutoffs();
  }

  /** False for a program that is sequential, or whose processors each keep to their own block. */
  public boolean makesTasks() {
    return main.forks();
  }

  /** How many elements of a pass were kept together although tasks are free, to save memory. */
  public int finest() {
    return setting.tasksAreFree() && !setting.runsInLockstep() ? setting.finest() : 1;
  }

  private static double spanOf(Task task) {
    double span = 0;
    for (Task.Action action : task.actions()) {
      span +=
          switch (action) {
            case Task.Spend spend -> spend.use() == Use.WORK ? spend.time() : 0;
            case Lockstep phases -> phases.run(0, Overheads.NONE, new Listener() {});
            case Task.Fork fork when fork.offer() == Task.Offer.TOGETHER -> spanOfPipe(task, fork);
            case Task.Fork fork -> {
              double longest = 0;
              for (int each = 0; each < fork.count(); each++) {
                longest = Math.max(longest, spanOf(fork.child().apply(each)));
              }
              yield longest;
            }
            case Task.Put _, Task.Take _ -> 0;
          };
    }
    return span;
  }

  /** Its stages wait for each other, so it takes a replay to tell. */
  private static double spanOfPipe(Task parent, Task.Fork stages) {
    Task alone = new Task(parent.equation(), 0, 0, 0, List.of(stages));
    Scheduling eager = Scheduling.DEFAULT.with(Scheduling.Creation.EAGER);
    return new Stealing(Integer.MAX_VALUE, Overheads.NONE, eager, new Listener() {}).replay(alone);
  }
}
