package fan.cost.simulate;

import fan.cost.machine.Machine;
import fan.cost.machine.Model;
import fan.cost.machine.Overheads;
import fan.cost.machine.Parameter;
import fan.cost.record.Node;
import fan.cost.record.Recording;
import fan.cost.simulate.Scheduling.Realism;
import fan.language.source.FanException;

/**
 * All that decides how a recording is cut into tasks.
 *
 * @param finest the fewest elements that make a task where tasks are free
 */
record Setting(
    Machine machine,
    Scheduling scheduling,
    Rates rates,
    Overheads overheads,
    int processors,
    int finest) {
  private static final int MOST_PROCESSORS = 1 << 20;

  /** Each takes a few hundred bytes while it runs, and on the ideal machine all run at once. */
  private static final int MOST_FREE_TASKS = 1 << 18;

  static Setting of(Recording recording, Rates rates, Machine machine, Scheduling scheduling) {
    boolean ideal = scheduling.realism() == Realism.IDEAL;
    if (machine.get(Parameter.P) > MOST_PROCESSORS && !ideal) {
      throw new FanException(
          null,
          "at most %d processors can be simulated; --ideal has as many as there are tasks"
              .formatted(MOST_PROCESSORS));
    }
    Overheads overheads =
        scheduling.realism() == Realism.FULL ? Overheads.of(machine) : Overheads.NONE;
    double[] elements = {0};
    if (overheads.areFree()) {
      recording.forEachNode(node -> elements[0] += elementsOf(node));
    }
    return new Setting(
        machine,
        scheduling,
        rates,
        overheads,
        ideal ? Integer.MAX_VALUE : (int) machine.get(Parameter.P),
        (int) Math.max(1, Math.ceil(elements[0] / MOST_FREE_TASKS)));
  }

  private static double elementsOf(Node node) {
    return switch (node) {
      case Node.Sweep sweep -> sweep.pass().isParallel() ? sweep.count() : 0;
      case Node.Movement moved -> moved.operations() > 0 ? moved.bulk().getFirst().elements() : 0;
      case Node.Division _ -> 0;
    };
  }

  /** Then there is no reason for any cut-off but the program's own. */
  boolean tasksAreFree() {
    return overheads.areFree() && !scheduling.hasGenerator();
  }

  /** Those that are inferred. Eager creation makes every task that it can. */
  boolean keepsCutoffs() {
    return !overheads.areFree()
        && scheduling.cutoff().isEmpty()
        && scheduling.creation() != Scheduling.Creation.EAGER;
  }

  boolean sharesMemory() {
    return machine.model() == Model.FORK_JOIN;
  }

  /** Whether arrays are spread over the processors in blocks, as in Table 1. */
  boolean runsInLockstep() {
    return !sharesMemory() && scheduling.realism() != Realism.IDEAL && !scheduling.hasGenerator();
  }
}
