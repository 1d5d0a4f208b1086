package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;

import fan.cost.Pricing.Load;
import fan.cost.Pricing.Price;
import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.cost.machine.Model;
import fan.cost.machine.Parameter;
import fan.language.tree.Type;
import fan.plan.Pass;
import fan.plan.Schedule;
import fan.plan.TaskGrain;
import fan.plan.Value;
import org.jspecify.annotations.Nullable;

/** How long tasks take on a machine, given what their work would cost on one processor. */
record TaskCosts(Machine machine, Extents extents) {
  private static final String ONE_PROCESSOR = "computation, on one processor";

  /**
   * A tree of tasks.
   *
   * @param span the longest chain of work that no two processors can share
   * @param tasks how many each processor handles, with so many {@code words} going to and from each
   */
  record Tree(Quantity work, Quantity span, Quantity tasks, Quantity words) {}

  /** Whether a pass with the whole machine is priced here, as it is not cut up in the usual way. */
  static boolean covers(Pass pass) {
    Schedule schedule = pass.schedule();
    return schedule.alone()
        || (pass.isParallel()
            && (schedule.makesTasks() || pass.isChunked() || schedule.threshold() != null));
  }

  /** The number that a strategy names, if it follows from literals and sizes. */
  @Nullable Quantity numberIn(@Nullable Value given) {
    if (given != null && given.type() == Type.Scalar.REAL && given.constant().isPresent()) {
      return Quantity.of(Double.longBitsToDouble(given.constant().getAsLong()));
    }
    return given == null ? null : extents.valueOf(given);
  }

  Price ofPass(Pricing.Sweep sweep, Quantity work) {
    Pass pass = sweep.pass();
    Quantity threshold = numberIn(pass.schedule().threshold());
    if (pass.schedule().alone()) {
      return onOneProcessor(work);
    }
    Quantity tasks = tasksIn(sweep, work).orGreater(ONE);
    Quantity words =
        extents
            .wordsIn(pass.results())
            .plus(extents.wordsIn(pass.inputs().getFirst().array().shape()))
            .over(tasks);
    Quantity handling = handling(words);
    Quantity each = work.over(tasks);
    Quantity shared =
        pass.schedule().kind() == Schedule.Kind.PIPE
            ? piped(sweep, work, tasks, handling)
            : tasks.sharedAmong(p()).times(each.plus(handling));
    Quantity time = p().ifAbove(ONE, shared.plus(starting()), work);
    if (threshold != null) {
      time = threshold.ifAbove(sweep.count(), work, time);
    }
    String bound =
        time.value() == work.value()
            ? ONE_PROCESSOR
            : handling.value() > each.value()
                ? "handing out tasks"
                : pass.schedule().kind() == Schedule.Kind.PIPE
                    ? "the slowest stage"
                    : "computation";
    return new Price(time, bound);
  }

  private Quantity tasksIn(Pricing.Sweep sweep, Quantity work) {
    Quantity chunk = sweep.pass().isChunked() ? numberIn(sweep.pass().schedule().chunk()) : null;
    if (chunk != null) {
      return sweep.count().over(chunk.orGreater(ONE));
    }
    if (!sweep.pass().schedule().makesTasks()) {
      return p();
    }
    Quantity operation =
        machine.model() == Model.FORK_JOIN ? machine.quantity(Parameter.T_INT) : ONE;
    Quantity worthwhile = work.over(operation.times(TaskGrain.LEAST_WORK_IN_A_TASK));
    return worthwhile.orGreater(Quantity.of(TaskGrain.FEWEST_TASKS)).orLess(sweep.count());
  }

  /**
   * The first block goes through every stage; after it, one comes out at the slowest one's pace.
   */
  private Quantity piped(Pricing.Sweep sweep, Quantity work, Quantity blocks, Quantity handling) {
    Quantity all = work.plus(blocks.times(handling).times(sweep.stages().size()));
    Quantity slowest =
        sweep.stages().stream()
            .map(Load::total)
            .reduce(ZERO, Quantity::orGreater)
            .plus(blocks.times(handling));
    return slowest
        .orGreater(all.over(p().orLess(Quantity.of(sweep.stages().size()))))
        .plus(all.minus(slowest).over(blocks));
  }

  /** Brent's bound, and what the tasks cost. */
  Price ofTree(Tree tree) {
    Quantity busy = tree.work().minus(tree.span()).over(p());
    Quantity handling = tree.tasks().times(handling(tree.words()));
    Quantity time = busy.plus(tree.span()).plus(p().ifAbove(ONE, handling.plus(starting()), ZERO));
    String bound =
        handling.value() > busy.value() + tree.span().value()
            ? "handing out tasks"
            : tree.span().value() > busy.value()
                ? "dividing and combining at the top"
                : "computation";
    return new Price(time, p().value() > 1 ? bound : ONE_PROCESSOR);
  }

  static Price onOneProcessor(Quantity work) {
    return new Price(work, ONE_PROCESSOR);
  }

  Quantity p() {
    return machine.quantity(Parameter.P);
  }

  /** Threads share their data, and other processors must send it there and back. */
  private Quantity handling(Quantity words) {
    return switch (machine.model()) {
      case FORK_JOIN -> machine.quantity(Parameter.T_STEAL);
      case MESSAGE_PASSING ->
          machine
              .quantity(Parameter.TTASK)
              .plus(machine.quantity(Parameter.TS).times(2))
              .plus(words.times(machine.quantity(Parameter.TW)));
    };
  }

  private Quantity starting() {
    return machine.model() == Model.FORK_JOIN ? machine.quantity(Parameter.T_FORK) : ZERO;
  }
}
