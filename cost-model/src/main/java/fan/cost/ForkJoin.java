package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;
import static fan.cost.machine.Parameter.FAR_CACHE;
import static fan.cost.machine.Parameter.LANES;
import static fan.cost.machine.Parameter.NEAR_CACHE;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.T_ALLOC;
import static fan.cost.machine.Parameter.T_BUS;
import static fan.cost.machine.Parameter.T_FAR;
import static fan.cost.machine.Parameter.T_FORK;
import static fan.cost.machine.Parameter.T_MEMORY;
import static fan.cost.machine.Parameter.T_MISS;
import static fan.cost.machine.Parameter.T_NEAR;
import static fan.cost.machine.Parameter.T_PASS;
import static fan.cost.machine.Parameter.T_SORT;

import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.cost.machine.Parameter;
import fan.plan.Block;
import fan.plan.Operator;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * The time that compiled passes take on threads that share a memory. A sweep takes as long as the
 * slowest of three things that overlap: issuing its operations, waiting for an accumulator, and
 * moving its bytes.
 */
final class ForkJoin implements Pricing {
  private static final double LOOP_INSTRUCTIONS = 1;
  private static final double INNER_PASS_INSTRUCTIONS = 20;
  private static final double CALL_INSTRUCTIONS = 10;
  private static final double INDEX_INSTRUCTIONS = 2;
  private static final double BIN_INSTRUCTIONS = 6;
  private static final double ACCUMULATORS = 4;

  private final Machine machine;
  private final Extents extents;
  private final Processor processor;
  private final Traffic traffic;

  ForkJoin(Machine machine, Extents extents) {
    this.machine = machine;
    this.extents = extents;
    this.processor = new Processor(machine, extents);
    this.traffic = new Traffic(extents);
  }

  private Quantity of(Parameter parameter) {
    return machine.quantity(parameter);
  }

  @Override
  public Price ofSimple(Step step, Place place) {
    traffic.note(step);
    return switch (step) {
      case Step.Compute compute -> Price.of(processor.throughputOf(compute, place));
      case Step.Index _ -> Price.of(processor.simple(INDEX_INSTRUCTIONS, place));
      case Step.Sort sort -> {
        Quantity count = extents.countOf(sort.array());
        Quantity work = count.times(count.log()).times(of(T_SORT));
        Quantity fresh = traffic.bytesIn(sort.results()).times(of(T_ALLOC));
        yield new Price((place == Place.TOP ? work.over(of(P)) : work).plus(fresh), "computation");
      }
      default -> Price.of(ZERO);
    };
  }

  @Override
  public Quantity ofOperations(Quantity count) {
    return count.times(processor.simple(1, Place.ELEMENT));
  }

  @Override
  public Quantity ofCall() {
    return processor.simple(CALL_INSTRUCTIONS, Place.ELEMENT);
  }

  /** Lanes compute both branches. Otherwise the dearer is taken to run. */
  @Override
  public Branching ofChoice(
      Step.Choose choice, Quantity whenTrue, Quantity whenFalse, Place place) {
    if (place == Place.LANES) {
      return new Branching(ONE, ONE, processor.simple(choice.results().size(), place));
    }
    Quantity share = whenFalse.ifAbove(whenTrue, ZERO, ONE);
    return new Branching(share, ONE.minus(share), processor.simple(2, place));
  }

  @Override
  public Quantity ofTrip(Step.Loop loop, Quantity work, Place place) {
    Quantity busy = work.plus(processor.simple(2, place));
    Quantity waiting = processor.recurrenceOf(loop.body());
    return busy.orGreater(place == Place.LANES ? waiting.over(of(LANES)) : waiting).minus(work);
  }

  @Override
  public Price ofRearrangement(Step.Rearrange view, Quantity each, Place place) {
    traffic.note(view);
    Quantity checked = each.plus(processor.simple(INDEX_INSTRUCTIONS, Place.ELEMENT));
    return Price.of(extents.countOf(view.array()).times(checked).times(2));
  }

  @Override
  public Place placeInside(Pass pass, Place place) {
    return place == Place.LANES || runsInLanes(pass) ? Place.LANES : Place.ELEMENT;
  }

  private static boolean runsInLanes(Pass pass) {
    return pass.stages().stream().allMatch(Stage.Map.class::isInstance)
        && Steps.blocks(pass).stream().allMatch(ForkJoin::isStraight)
        && switch (pass.sink()) {
          case Sink.Store _, Sink.Discard _ -> true;
          case Sink.Reduce reduce -> pass.isParallel() && reduce.operator().commutativity().holds();
          case Sink.Histogram _ -> false;
        };
  }

  private static boolean isStraight(Block block) {
    return block.steps().stream()
        .allMatch(
            step ->
                step instanceof Step.Compute
                    || step instanceof Step.Index
                    || (step instanceof Step.Choose
                        && Steps.blocks(step).stream().allMatch(ForkJoin::isStraight)));
  }

  @Override
  public Price ofPass(Sweep sweep, Place place) {
    Pass pass = sweep.pass();
    Place inside = placeInside(pass, place);
    List<Value> inputs = pass.inputs().stream().map(Pass.Input::array).toList();
    List<Value> stored = pass.results().stream().filter(Value::isArray).toList();
    Quantity read = traffic.bytesIn(inputs);
    Quantity written = traffic.bytesIn(stored);
    Quantity issuing = issuing(sweep, inputs, inside);
    Quantity waiting = sweep.count().times(waitingOf(pass, inside));
    Quantity bytes = read.plus(written);
    Price alone = slowest(issuing, waiting, bytes.times(byteTime(bytes, ONE)));
    if (place != Place.TOP) {
      Quantity start =
          sweep.count().isConstant() ? ZERO : processor.simple(INNER_PASS_INSTRUCTIONS, place);
      return Price.of(alone.cost().plus(start));
    }
    Quantity fixed = of(T_PASS).plus(written.times(of(T_ALLOC)));
    if (!pass.isParallel()) {
      return new Price(fixed.plus(alone.cost()), alone.bound() + ", in order");
    }
    double sweeps =
        pass.stages().stream().allMatch(Stage.Map.class::isInstance)
                || (pass.operators().size() <= 1 && !(pass.sink() instanceof Sink.Store))
            ? 1
            : 2;
    Quantity threads = of(P).orLess(sweep.count().orGreater(ONE));
    Price shared =
        slowest(
            issuing.times(sweeps).over(threads),
            waiting.times(sweeps).over(threads),
            read.times(sweeps).plus(written).times(byteTime(bytes, threads)));
    Quantity forked = shared.cost().plus(of(T_FORK));
    String bound =
        forked.value() < alone.cost().value() ? shared.bound() : alone.bound() + ", on one thread";
    return new Price(fixed.plus(alone.cost().orLess(forked)), bound);
  }

  private Quantity issuing(Sweep sweep, List<Value> inputs, Place inside) {
    Pass pass = sweep.pass();
    List<Quantity> work = new ArrayList<>();
    work.add(
        sweep
            .count()
            .times(processor.simple(LOOP_INSTRUCTIONS + traffic.buffersIn(inputs), inside)));
    sweep.stages().forEach(load -> work.add(load.total()));
    double sinking =
        switch (pass.sink()) {
          case Sink.Store store -> store.arguments().size();
          case Sink.Histogram _ -> BIN_INSTRUCTIONS;
          case Sink.Reduce _, Sink.Discard _ -> 0;
        };
    work.add(sweep.sink().total());
    work.add(sweep.sink().count().times(processor.simple(sinking, inside)));
    if (pass.filters()) {
      Quantity kept = sweep.sink().count();
      work.add(kept.orLess(sweep.count().minus(kept)).times(of(T_MISS)));
    }
    return Quantity.sum(work);
  }

  private Quantity waitingOf(Pass pass, Place inside) {
    Quantity longest = ZERO;
    for (Operator operator : pass.operators()) {
      longest = longest.orGreater(processor.recurrenceOf(operator.function()));
    }
    return inside == Place.LANES ? longest.over(of(LANES).times(ACCUMULATORS)) : longest;
  }

  /** The time for each byte, by the cache that a sweep's data fits in. */
  private Quantity byteTime(Quantity bytes, Quantity threads) {
    Quantity fromMemory = of(T_MEMORY).over(threads).orGreater(of(T_BUS));
    Quantity fromCache = bytes.over(threads).ifAbove(of(NEAR_CACHE), of(T_FAR), of(T_NEAR));
    return bytes.times(2).ifAbove(of(FAR_CACHE), fromMemory, fromCache.over(threads));
  }

  private static Price slowest(Quantity issuing, Quantity waiting, Quantity moving) {
    Quantity time = issuing.orGreater(waiting).orGreater(moving);
    String bound =
        time.value() == issuing.value()
            ? "computation"
            : time.value() == waiting.value() ? "latency" : "memory";
    return new Price(time, bound);
  }
}
