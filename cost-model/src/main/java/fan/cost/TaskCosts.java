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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How long tasks take on a machine, given what their work would cost on one processor. */
record TaskCosts(Machine machine, Extents extents) {
  private static final String ONE_PROCESSOR = "computation, on one processor";
  private static final String HANDING_OUT = "handing out tasks";

  /**
   * A tree of tasks.
   *
   * @param span the longest chain of work that no two processors can share
   * @param tasks how many each processor handles
   * @param words how many go to and from those, in all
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
    if (pass.schedule().alone()) {
      return onOneProcessor(work);
    }
    boolean piped = pass.schedule().kind() == Schedule.Kind.PIPE;
    Quantity tasks = tasksIn(sweep, work).orGreater(ONE);
    Quantity words =
        extents
            .wordsIn(pass.results())
            .plus(extents.wordsIn(pass.inputs().getFirst().array().shape()));
    Quantity sharers = piped ? p().orLess(Quantity.of(sweep.stages().size())) : p().orLess(tasks);
    Quantity handling = piped ? handling(tasks, words) : handling(tasks, words).over(sharers);
    Quantity busy = work.over(sharers);
    if (piped) {
      busy = sweep.stages().stream().map(Load::total).reduce(busy, Quantity::orGreater);
    }
    Quantity threshold = Objects.requireNonNullElse(numberIn(pass.schedule().threshold()), ZERO);
    Quantity shared = p().ifAbove(ONE, busy.plus(handling).plus(starting()), work);
    Quantity time = threshold.isZero() ? shared : threshold.ifAbove(sweep.count(), work, shared);
    if (p().value() == 1 || threshold.value() > sweep.count().value()) {
      return onOneProcessor(time);
    }
    return new Price(
        time,
        handling.value() > busy.value()
            ? HANDING_OUT
            : piped ? "the slowest stage" : "computation");
  }

  private Quantity tasksIn(Pricing.Sweep sweep, Quantity work) {
    Quantity chunk = sweep.pass().isChunked() ? numberIn(sweep.pass().schedule().chunk()) : null;
    if (chunk != null) {
      return sweep.count().over(chunk.orGreater(ONE));
    }
    if (!sweep.pass().schedule().makesTasks()) {
      return p();
    }
    double count = sweep.count().value();
    double operations =
        work.value()
            / (machine.model() == Model.FORK_JOIN ? machine.quantity(Parameter.T_INT).value() : 1);
    double worthwhile =
        operations > 0 ? TaskGrain.LEAST_WORK_IN_A_TASK * count / operations : count;
    return sweep
        .count()
        .over(
            Quantity.of(
                Math.max(
                    Math.max(1, Math.ceil(count / TaskGrain.MOST_TASKS)),
                    Math.floor(Math.min(worthwhile, count / TaskGrain.FEWEST_TASKS)))));
  }

  /** Brent's bound, and what the tasks cost. */
  Price ofTree(Tree tree) {
    Quantity busy = tree.work().minus(tree.span()).over(p());
    Quantity handling = handling(tree.tasks(), tree.words());
    Quantity time = busy.plus(tree.span()).plus(p().ifAbove(ONE, handling.plus(starting()), ZERO));
    String bound =
        handling.value() > busy.value() + tree.span().value()
            ? HANDING_OUT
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
  private Quantity handling(Quantity tasks, Quantity words) {
    return switch (machine.model()) {
      case FORK_JOIN -> tasks.times(machine.quantity(Parameter.T_STEAL));
      case MESSAGE_PASSING ->
          tasks
              .times(
                  machine.quantity(Parameter.TTASK).plus(machine.quantity(Parameter.TS).times(2)))
              .plus(words.times(machine.quantity(Parameter.TW)));
    };
  }

  private Quantity starting() {
    return machine.model() == Model.FORK_JOIN ? machine.quantity(Parameter.T_FORK) : ZERO;
  }
}
