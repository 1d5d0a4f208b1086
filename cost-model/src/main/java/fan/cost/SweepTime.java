package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.T_ALLOC;
import static fan.cost.machine.Parameter.T_FORK;
import static fan.cost.machine.Parameter.T_MEMORY;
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
 * @param inPlace whether it stores straight into the array of the pass around it
 * @param fresh whether its array takes fresh memory, at the top of the program
 * @param storedShare how much of each element is stored, as something reads it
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
    int depth,
    boolean inPlace,
    boolean fresh,
    double storedShare) {
  /** The share of the shorter of computing and moving bytes that the longer does not hide. */
  private static final double NOT_HIDDEN = 0.45;

  /** And so many of earlier runs' results, which are dead. */
  private static final double DISPLACED_BY_FRESH = 1.5;

  /** For each byte written, the cache also holds so many of other passes' arrays. */
  private static final double DISPLACED = 0.5;

  /** A line that is written is read first. */
  private static final double WRITE_TRAFFIC = 1.2;

  private static final double INNER_PASS_INSTRUCTIONS = 70;
  private static final double NEW_ARRAY_INSTRUCTIONS = 75;
  private static final double MASK_STORE_INSTRUCTIONS = 55;
  private static final double BIN_INSTRUCTIONS = 8;
  private static final double BATCHED_BIN_INSTRUCTIONS = 6;
  private static final double TILE = 14;
  private static final double APPEND_COPIES = 4;
  private static final double ELEMENT_COPY_TRAFFIC = 10;
  private static final double APPEND_INSTRUCTIONS = 30;

  /** A vector from a window straddles cache lines. */
  private static final double WINDOW_LOAD = 5;

  /** What the compiler takes a loop's trips to be when it decides on threads. */
  private static final double GUESSED_TRIPS = 64;

  /** So many vectors at a time share what lanes read of the data around them. */
  private static final double SHARERS = 4;

  /** For each vector that goes into or comes out of the order of the stretches. */
  private static final double TRANSPOSE_INSTRUCTIONS = 5;

  /** For each element of a stored filter: to mark and count it, and later to move past it. */
  private static final double MARK_INSTRUCTIONS = 4;

  /** What limits a sweep on one thread. */
  private record Demand(Quantity issuing, Quantity waiting) {
    static final Demand NONE = new Demand(ZERO, ZERO);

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
    Demand demand =
        code.compacts(place) ? filling() : demandOf(pass().stages().size(), true, place);
    if (!place.hasTheMachine()) {
      return Price.of(nested(demand, place));
    }
    Quantity allocating =
        place == Place.TOP && fresh ? memory.allocating(reserved(place), arrays()) : ZERO;
    Quantity fixed = machine.quantity(T_PASS).plus(allocating);
    Demand before = code.isInBlocks(place) ? firstSweeps(place) : Demand.NONE;
    Price alone = sweeps(before, demand, ONE, place);
    if (!pass().isParallel()) {
      return new Price(fixed.plus(alone.cost()), alone.bound() + ", in order");
    }
    Quantity work = sweep.count().times(operationsFor(pass()));
    Quantity blocks = work.over(Quantity.of(Grain.LEAST_WORK_IN_A_BLOCK)).orGreater(ONE);
    Quantity threads = machine.quantity(P).orLess(blocks.orLess(Quantity.of(Grain.MOST_BLOCKS)));
    threads = code.hasLongPassesInside() ? threads : threads.orLess(sweep.count());
    Price shared = sweeps(before, demand, threads, place);
    Quantity forking = threads.ifAbove(ONE, machine.quantity(T_FORK), ZERO);
    // Blocks are handed out on demand, so the caller never waits for threads that come too late.
    Quantity together = shared.cost().plus(forking).orLess(alone.cost());
    Quantity grain = Quantity.of(Grain.WORK_FOR_THREADS);
    String bound =
        work.value() > grain.value() ? shared.bound() : alone.bound() + ", on one thread";
    Quantity time = work.ifAbove(grain, together, alone.cost());
    return new Price(fixed.plus(time), allocating.value() > time.value() ? "allocation" : bound);
  }

  private Quantity read() {
    return traffic.bytesIn(inputs());
  }

  private int arrays() {
    return pass().results().stream().mapToInt(result -> result.type().leaves().size()).sum();
  }

  private Quantity written() {
    return traffic.bytesIn(pass().results()).times(storedShare);
  }

  /** The bytes that it allocates. A filter marks every element, or else makes room for it. */
  private Quantity reserved(Place place) {
    if (code.compacts(place)) {
      return written().plus(sweep.count());
    }
    boolean compacts = pass().filters() && pass().sink() instanceof Sink.Store;
    return compacts ? written().times(sweep.count()).over(sweep.sink().count()) : written();
  }

  /**
   * The first sweeps of a block, if it has any, fetch its inputs, and the last finds them cached.
   * But a filter marks the whole array first.
   */
  private Price sweeps(Demand before, Demand last, Quantity threads, Place place) {
    Quantity bytes = read().plus(written());
    Quantity footprint = bytes.plus(written().times(fresh ? DISPLACED_BY_FRESH : DISPLACED));
    Quantity stored = written().times(WRITE_TRAFFIC);
    Quantity each = place == Place.TILED_LOOP ? ZERO : memory.streaming(footprint, threads);
    if (before.issuing().isZero()) {
      return slowest(last, threads, read().plus(stored).times(each));
    }
    Price first = slowest(before, threads, read().times(each));
    Price second =
        slowest(last, threads, (code.compacts(place) ? read().plus(stored) : stored).times(each));
    String bound = (first.cost().value() > second.cost().value() ? first : second).bound();
    return new Price(first.cost().plus(second.cost()), bound);
  }

  private Quantity nested(Demand demand, Place place) {
    boolean stores = pass().results().stream().anyMatch(Value::isArray) && !inPlace;
    Quantity allocating =
        stores && !place.isInLanes()
            ? processor
                .simple(NEW_ARRAY_INSTRUCTIONS * arrays(), place)
                .plus(reserved(place).times(memory.allocatingInside()))
            : ZERO;
    if (!ElementCode.isLong(pass())) {
      return demand.issuing().plus(allocating);
    }
    Quantity bytes = read().plus(written());
    // In lanes, what the elements around it share is read once for all of them.
    Quantity moved = bytes.over(processor.widthOf(place).times(place.isInLanes() ? SHARERS : 1));
    boolean tiled = depth == 1 && inside.isInLanes() && code.hasLongPassesInside();
    Quantity moving = tiled ? ZERO : moved.times(memory.streaming(bytes, ONE));
    return processor
        .simple(INNER_PASS_INSTRUCTIONS, place)
        .plus(allocating)
        .plus(
            demand
                .issuing()
                .orGreater(depth > 1 && place.isInLanes() ? ZERO : demand.waiting())
                .orGreater(moving));
  }

  /** A block is swept once more for each scan, and to count what a filter keeps. */
  private Demand firstSweeps(Place place) {
    Demand more = Demand.NONE;
    List<Stage> stages = pass().stages();
    for (int each = 0; each < stages.size(); each++) {
      if (stages.get(each) instanceof Stage.Scan) {
        more = more.plus(demandOf(each + 1, false, place));
      }
    }
    if (!pass().filters() || !(pass().sink() instanceof Sink.Store)) {
      return more;
    }
    Quantity marking = sweep.count().times(processor.simple(MARK_INSTRUCTIONS, inside));
    return more.plus(demandOf(stages.size(), false, place)).plus(new Demand(marking, ZERO));
  }

  /** The second sweep of a stored filter does its maps again, an element at a time. */
  private Demand filling() {
    List<Load> maps = sweep.stages().subList(0, sweep.stages().size() - 1);
    Quantity again =
        Quantity.sum(maps.stream().map(Load::total).toList()).times(processor.widthOf(inside));
    double instructions = MARK_INSTRUCTIONS + 3 * pass().sink().arguments().size();
    return new Demand(
        again.plus(sweep.count().times(processor.simple(instructions, Place.ELEMENT))), ZERO);
  }

  /** Of a sweep through the first so many stages, and perhaps into the sink. */
  private Demand demandOf(int stages, boolean sinks, Place place) {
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
    // A first sweep for one operator that commutes is a plain reduction.
    boolean inAnyOrder =
        !sinks && operators.size() == 1 && operators.getFirst().commutativity().holds();
    boolean stretches = code.runsInStretches(place) && !inAnyOrder;
    Quantity waiting = ZERO;
    for (Operator operator : operators) {
      Block function = operator.function();
      waiting =
          waiting.orGreater(
              stretches
                  ? processor.waitingInStretchesOf(function)
                  : processor.waitingOf(function, function.results().size(), inside));
    }
    if (stretches) {
      int stored =
          sinks && pass().sink() instanceof Sink.Store ? pass().sink().arguments().size() : 0;
      int values = traffic.distinctStreamsOf(inputs()).size() + stored;
      work.add(sweep.count().times(processor.simple(TRANSPOSE_INSTRUCTIONS * values, inside)));
    }
    return new Demand(byRows(Quantity.sum(work), place), sweep.count().times(waiting));
  }

  /** A whole array without windows is one long row, whose ends are not worth counting. */
  private Quantity byRows(Quantity issuing, Place place) {
    List<Size> sizes = pass().domain().sizes();
    boolean startsLanes = inside.isInLanes() && !place.isInLanes() && ElementCode.isLong(pass());
    boolean windows = sizes.size() > 1 && readsWindows();
    if (!startsLanes || (!windows && place.hasTheMachine())) {
      return issuing;
    }
    Quantity merging =
        pass().sink() instanceof Sink.Reduce reduce
            ? processor.waitingOf(reduce.operator().function(), 1, Place.ELEMENT)
            : ZERO;
    return new Rows(
            processor,
            inside,
            sweep.count(),
            extents.of(sizes.getLast()),
            windows,
            code.hasLongPassesInside(),
            merging)
        .timeOf(issuing);
  }

  /** In lanes a filter only masks, so what follows it is done for every element. */
  private Quantity totalOf(Load load) {
    return inside.isInLanes() ? sweep.count().times(load.each()) : load.total();
  }

  /** For each element: its loads, and the loop's own count and branch. */
  private Quantity loading(Place place) {
    double instructions = ElementCode.isLong(pass()) ? 1 : 0;
    Quantity strided = ZERO;
    int along = pass().domain().sizes().size();
    for (Traffic.Stream stream : traffic.distinctStreamsOf(inputs())) {
      if (stream.strides().size() == along) {
        instructions += place == Place.LANES && !ElementCode.isLong(pass()) ? WINDOW_LOAD : 1;
        boolean column = stream.strides().getLast() == Traffic.Stride.FAR;
        if (column && !place.isInLanes() && ElementCode.isLong(pass())) {
          Quantity stride = stream.whole().over(extents.of(pass().domain().sizes().getLast()));
          strided = strided.plus(memory.stridedRead(stride, stream.whole()));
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
      int values = pass().sink().arguments().size() - 1;
      return sweep
          .count()
          .times(processor.simple(BATCHED_BIN_INSTRUCTIONS * values, Place.ELEMENT));
    }
    double instructions =
        switch (pass().sink()) {
          case Sink.Store store -> store.arguments().stream().mapToDouble(this::storing).sum();
          case Sink.Histogram _ -> BIN_INSTRUCTIONS;
          case Sink.Append _ -> APPEND_INSTRUCTIONS;
          case Sink.Reduce _, Sink.Discard _ -> 0;
        };
    Quantity work =
        totalOf(new Load(sink.count(), sink.each().plus(processor.simple(instructions, inside))));
    if (code.copiesArrays()) {
      work = work.plus(written().times(machine.quantity(T_MEMORY)).times(ELEMENT_COPY_TRAFFIC));
    }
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

  /** In a long function on windows, a mask is stored a lane at a time. */
  private double storing(Value part) {
    return part.type() == Type.Scalar.BOOL && inside == Place.LANES && readsWindows()
        ? MASK_STORE_INSTRUCTIONS
        : 1;
  }

  private boolean readsWindows() {
    return pass().inputs().stream()
        .flatMap(input -> input.element().stream())
        .anyMatch(Value::isArray);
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

  private Price slowest(Demand demand, Quantity threads, Quantity moving) {
    Quantity issuing = demand.issuing().over(threads);
    Quantity waiting = demand.waiting().over(threads);

    Quantity computing = issuing.orGreater(waiting);
    Quantity longest = computing.orGreater(moving);
    Quantity time = longest.plus(computing.orLess(moving).times(NOT_HIDDEN));
    if (longest.value() == issuing.value()) {
      return new Price(time, inside.isInLanes() ? "computation in lanes" : "computation");
    }
    return new Price(time, longest.value() == waiting.value() ? "latency" : "memory");
  }
}
