package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.T_ALLOC;
import static fan.cost.machine.Parameter.T_FORK;
import static fan.cost.machine.Parameter.T_MISS;
import static fan.cost.machine.Parameter.T_PASS;

import fan.cost.Pricing.Load;
import fan.cost.Pricing.Place;
import fan.cost.Pricing.Price;
import fan.cost.Pricing.Sweep;
import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.language.size.Size;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Grain;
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
 * The time of one pass on fork/join. It takes as long as the slowest of three things that overlap:
 * issuing its instructions, waiting for its totals, and moving its bytes.
 *
 * @param depth how many passes are around it
 */
record SweepTime(
    Machine machine,
    Extents extents,
    Processor processor,
    Traffic traffic,
    Memory memory,
    Sweep sweep,
    ElementCode code,
    Place inside,
    int depth) {
  private static final double INNER_PASS_INSTRUCTIONS = 30;
  private static final double BIN_INSTRUCTIONS = 8;
  private static final double TILE = 12;
  private static final double ROW_INSTRUCTIONS = 100;

  /** The two ends of a row, each four times as dear for its wrapped indices. */
  private static final double EDGE_ELEMENTS = 8;

  private static final double APPEND_COPIES = 4;

  /** What the compiler takes a loop's trips to be when it decides on threads. */
  private static final double GUESSED_TRIPS = 64;

  /** So many stretches of a block run side by side, where Real totals would wait. */
  private static final double STRETCHES = 4;

  /** What limits a sweep on one thread. */
  private record Demand(Quantity issuing, Quantity waiting) {
    Demand plus(Demand other) {
      return new Demand(issuing.plus(other.issuing), waiting.plus(other.waiting));
    }
  }

  private Pass pass() {
    return sweep.pass();
  }

  private List<Value> inputs() {
    return pass().inputs().stream().map(Pass.Input::array).toList();
  }

  Price at(Place place) {
    Quantity written = traffic.bytesIn(pass().results());
    Quantity bytes = place == Place.TILED_LOOP ? ZERO : traffic.bytesIn(inputs()).plus(written);
    boolean inBlocks = place.hasTheMachine() && pass().isParallel() && ElementCode.isLong(pass());
    Demand demand = demandOf(pass().stages().size(), true, place, inBlocks);
    if (!place.hasTheMachine()) {
      return Price.of(nested(demand, bytes, written, place));
    }
    Quantity allocating = place == Place.TOP ? written.times(machine.quantity(T_ALLOC)) : ZERO;
    Quantity fixed = machine.quantity(T_PASS).plus(allocating);
    demand = inBlocks ? demand.plus(firstSweeps(place)) : demand;
    Price alone = slowest(demand, ONE, bytes);
    if (!pass().isParallel()) {
      return new Price(fixed.plus(alone.cost()), alone.bound() + ", in order");
    }
    Quantity work = sweep.count().times(operationsFor(pass()));
    Quantity blocks = work.over(Quantity.of(Grain.LEAST_WORK_IN_A_BLOCK)).orGreater(ONE);
    Quantity threads = machine.quantity(P).orLess(blocks.orLess(Quantity.of(Grain.MOST_BLOCKS)));
    threads = code.hasLongPassesInside() ? threads : threads.orLess(sweep.count());
    Price shared = slowest(demand, threads, bytes);
    Quantity forking = threads.ifAbove(ONE, machine.quantity(T_FORK), ZERO);
    Quantity grain = Quantity.of(Grain.WORK_FOR_THREADS);
    Price chosen =
        work.value() > grain.value() ? shared : new Price(ZERO, alone.bound() + ", on one thread");
    Quantity time = work.ifAbove(grain, shared.cost().plus(forking), alone.cost());
    return new Price(
        fixed.plus(time), allocating.value() > time.value() ? "allocation" : chosen.bound());
  }

  private Quantity nested(Demand demand, Quantity bytes, Quantity written, Place place) {
    if (!ElementCode.isLong(pass())) {
      return demand.issuing();
    }
    // In lanes, what the elements around it share is read once for all of them.
    Quantity moved = bytes.over(processor.widthOf(place).times(place.isInLanes() ? STRETCHES : 1));
    boolean tiled = depth == 1 && inside.isInLanes() && code.hasLongPassesInside();
    Quantity moving = tiled ? ZERO : moved.times(memory.streaming(bytes, ONE));
    return processor
        .simple(INNER_PASS_INSTRUCTIONS, place)
        .plus(written.times(machine.quantity(T_ALLOC)))
        .plus(
            demand
                .issuing()
                .orGreater(depth > 1 && place.isInLanes() ? ZERO : demand.waiting())
                .orGreater(moving));
  }

  /** A block is swept once more for each scan, and to count what a filter keeps. */
  private Demand firstSweeps(Place place) {
    Demand more = new Demand(ZERO, ZERO);
    List<Stage> stages = pass().stages();
    for (int each = 0; each < stages.size(); each++) {
      if (stages.get(each) instanceof Stage.Scan) {
        more = more.plus(demandOf(each + 1, false, place, true));
      }
    }
    boolean compacts = pass().filters() && pass().sink() instanceof Sink.Store;
    return compacts ? more.plus(demandOf(stages.size(), false, place, true)) : more;
  }

  /** Of a sweep through the first so many stages, and perhaps into the sink. */
  private Demand demandOf(int stages, boolean sinks, Place place, boolean inBlocks) {
    List<Quantity> work = new ArrayList<>(List.of(sweep.count().times(loading(place))));
    List<Operator> operators = new ArrayList<>();
    for (int each = 0; each < stages; each++) {
      work.add(totalOf(sweep.stages().get(each)));
      if (pass().stages().get(each) instanceof Stage.Scan scan) {
        operators.add(scan.operator());
      }
    }
    if (sinks) {
      work.add(sinking());
      if (pass().sink() instanceof Sink.Reduce reduce) {
        operators.add(reduce.operator());
      }
    }
    Quantity waiting = ZERO;
    for (Operator operator : operators) {
      Block function = operator.function();
      Quantity each = processor.waitingOf(function, function.results().size(), inside);
      waiting = waiting.orGreater(inBlocks && runsInStretches() ? each.times(1 / STRETCHES) : each);
    }
    Quantity issuing = Quantity.sum(work);
    return new Demand(issuing.plus(edges(issuing)), sweep.count().times(waiting));
  }

  /** In lanes each row of a grid is started apart, and its ends are done an element at a time. */
  private Quantity edges(Quantity issuing) {
    List<Size> sizes = pass().domain().sizes();
    if (sizes.size() == 1 || !inside.isInLanes() || !ElementCode.isLong(pass())) {
      return ZERO;
    }
    Quantity ends =
        processor
            .widthOf(inside)
            .times(inside == Place.BYTES ? 3 * EDGE_ELEMENTS : EDGE_ELEMENTS)
            .over(extents.of(sizes.getLast()));
    Quantity starting = processor.simple(ROW_INSTRUCTIONS, Place.ELEMENT);
    return issuing.times(ends).plus(extents.of(sizes.getFirst()).times(starting));
  }

  /** In lanes a filter only masks, so what follows it is done for every element. */
  private Quantity totalOf(Load load) {
    return inside.isInLanes() ? sweep.count().times(load.each()) : load.total();
  }

  private boolean runsInStretches() {
    return !inside.isInLanes()
        && !pass().filters()
        && pass().operators().stream()
            .flatMap(operator -> operator.function().results().stream())
            .allMatch(total -> total.type() == Type.Scalar.REAL);
  }

  /** For each element: its loads, and the loop's own count and branch. */
  private Quantity loading(Place place) {
    double instructions = ElementCode.isLong(pass()) ? 1 : 0;
    Quantity strided = ZERO;
    int along = pass().domain().sizes().size();
    for (Traffic.Stream stream : traffic.distinctStreamsOf(inputs())) {
      if (stream.strides().size() == along) {
        instructions++;
        boolean column = stream.strides().getLast() == Traffic.Stride.FAR;
        if (column && !place.isInLanes() && ElementCode.isLong(pass())) {
          strided = strided.plus(memory.stridedRead());
        }
      }
    }
    // Inside lanes, several vectors share each load, and in a map of a map a tile of rows does.
    double sharers = place.isInLanes() && ElementCode.isLong(pass()) ? (depth > 1 ? TILE : 2) : 1;
    return processor.simple(instructions / sharers, inside).plus(strided);
  }

  private Quantity sinking() {
    Load sink = sweep.sink();
    if (pass().sink() instanceof Sink.Histogram && inside.isInLanes()) {
      // The stages fill a batch in lanes, and a scalar loop adds it up, dropped elements and all.
      return sweep.count().times(processor.simple(BIN_INSTRUCTIONS, Place.ELEMENT));
    }
    double instructions =
        switch (pass().sink()) {
          case Sink.Store store -> store.arguments().size();
          case Sink.Histogram _, Sink.Append _ -> BIN_INSTRUCTIONS;
          case Sink.Reduce _, Sink.Discard _ -> 0;
        };
    Quantity work =
        totalOf(new Load(sink.count(), sink.each().plus(processor.simple(instructions, inside))));
    if (pass().sink() instanceof Sink.Append) {
      // The pieces go into a block's own array, which doubles as it fills, and then into the whole.
      Quantity bytes = traffic.bytesIn(pass().results());
      work = work.plus(bytes.times(machine.quantity(T_ALLOC)).times(APPEND_COPIES));
    }
    if (!pass().filters() || inside.isInLanes()) {
      return work;
    }
    Quantity surprises = sink.count().orLess(sweep.count().minus(sink.count()));
    return work.plus(surprises.times(machine.quantity(T_MISS)));
  }

  /** The compiler's rough count for each element, by which it decides on threads. */
  private Quantity operationsFor(Pass counted) {
    return operationsInside(counted).plus(Quantity.of(counted.inputs().size() + 1));
  }

  private Quantity operationsInside(Step outer) {
    double fixed = 0;
    Quantity varying = ZERO;
    for (Block block : Steps.blocks(outer)) {
      for (Step step : block.steps()) {
        switch (step) {
          case Pass inner ->
              varying = varying.plus(extents.countOf(inner.domain()).times(operationsFor(inner)));
          case Step.Loop _ -> varying = varying.plus(operationsInside(step).times(GUESSED_TRIPS));
          case Step.Choose _ -> varying = varying.plus(operationsInside(step));
          case Step.Call _, Step.Invoke _, Step.Sort _ -> fixed += GUESSED_TRIPS * GUESSED_TRIPS;
          default -> fixed++;
        }
      }
    }
    return varying.plus(Quantity.of(fixed));
  }

  private Price slowest(Demand demand, Quantity threads, Quantity bytes) {
    Quantity issuing = demand.issuing().over(threads);
    Quantity waiting = demand.waiting().over(threads);
    Quantity moving = bytes.times(memory.streaming(bytes, threads));
    Quantity time = issuing.orGreater(waiting).orGreater(moving);
    if (time.value() == issuing.value()) {
      return new Price(time, inside.isInLanes() ? "computation in lanes" : "computation");
    }
    return new Price(time, time.value() == waiting.value() ? "latency" : "memory");
  }
}
