package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;
import static fan.cost.machine.Parameter.MASK_OPS;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.SHUFFLE_OPS;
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
import fan.plan.Schedule;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Value;
import fan.plan.lower.OperatorFacts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The time of one pass on fork/join. It takes as long as the slowest of three things that overlap:
 * issuing its instructions, waiting for its totals, and moving its bytes.
 *
 * @param depth how many passes are around it
 * @param operations see {@link RoughWork}
 * @param misses how often scalar code would guess its filters wrong
 */
record SweepTime(
    Machine machine,
    Extents extents,
    Processor processor,
    SweepBytes bytes,
    Sweep sweep,
    ElementCode code,
    Place inside,
    int depth,
    Quantity operations,
    Quantity misses) {
  /** The share of the shorter of computing and moving bytes that the longer does not hide. */
  private static final double NOT_HIDDEN = 0.33;

  private static final double INNER_PASS_INSTRUCTIONS = 60;
  private static final double INNER_TASKS_INSTRUCTIONS = 3500;

  /** Into the ring between two stages of a pipe, and out again. */
  private static final double RING_INSTRUCTIONS = 6;

  /** For each component of a total that has no neutral element, and so may be empty. */
  private static final double EMPTY_TOTAL_MASKS = 5.5;

  /** For each step of an operator whose Reals are checked on the way. */
  private static final double WATCHING_INSTRUCTIONS = 3;

  private static final double NEW_ARRAY_INSTRUCTIONS = 75;
  private static final double MASK_STORE_INSTRUCTIONS = 150;
  private static final double BIN_INSTRUCTIONS = 8;
  private static final double BATCHED_BIN_INSTRUCTIONS = 4.5;
  private static final double TILE = 14;
  private static final double APPEND_COPIES = 2;
  private static final double ELEMENT_COPY_TRAFFIC = 5;
  private static final double APPEND_INSTRUCTIONS = 30;

  /** A vector from a window straddles cache lines. */
  private static final double WINDOW_LOAD = 2.5;

  /** So many vectors at a time share what lanes read of the data around them. */
  private static final double SHARERS = 4;

  /** For each element of a stored filter: to mark and count it, and later to move past it. */
  private static final double MARK_INSTRUCTIONS = 3;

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

  Price at(Place place) {
    Demand demand =
        code.compacts(place) ? filling() : demandOf(pass().stages().size(), true, place);
    if (!place.hasTheMachine()) {
      return Price.of(nested(demand, place));
    }
    Quantity allocating = place == Place.TOP ? bytes.allocating(code.compacts(place)) : ZERO;
    Quantity fixed = machine.quantity(T_PASS).plus(allocating);
    Demand before = code.isInBlocks(place) ? firstSweeps(place) : Demand.NONE;
    Price alone = sweeps(before, demand, ONE, place);
    if (!pass().isParallel()) {
      return new Price(fixed.plus(alone.cost()), alone.bound() + ", in order");
    }
    Quantity work = sweep.count().times(operations);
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

  /** See {@link Pricing#ofTasks}. Each task's elements are one thread's sweep. */
  Price inTasks(Place place, Function<Quantity, Price> sharing) {
    Demand demand = demandOf(pass().stages().size(), true, Place.ELEMENT);
    Quantity work = demand.issuing().orGreater(demand.waiting());
    Price busy = sharing.apply(work);
    Quantity threads = pass().schedule().alone() ? ONE : machine.quantity(P);
    Quantity moving = bytes.reading(threads).plus(bytes.writing(threads));
    Quantity allocating = place == Place.TOP ? bytes.allocating(false) : ZERO;
    return new Price(
        overlapped(busy.cost(), moving).plus(allocating),
        moving.value() > busy.cost().value() ? "memory" : busy.bound());
  }

  /**
   * The first sweeps of a block, if it has any, fetch its inputs, and the last finds them cached.
   * But a filter marks the whole array first.
   */
  private Price sweeps(Demand before, Demand last, Quantity threads, Place place) {
    Quantity read = place == Place.TILED_LOOP ? ZERO : bytes.reading(threads);
    Quantity stored = place == Place.TILED_LOOP ? ZERO : bytes.writing(threads);
    if (last.issuing().isZero() && !before.issuing().isZero()) {
      return slowest(before, threads, read);
    }
    if (before.issuing().isZero()) {
      return slowest(last, threads, read.plus(stored));
    }
    Price first = slowest(before, threads, read);
    Price second = slowest(last, threads, code.compacts(place) ? read.plus(stored) : stored);
    String bound = (first.cost().value() > second.cost().value() ? first : second).bound();
    return new Price(first.cost().plus(second.cost()), bound);
  }

  private Quantity nested(Demand demand, Place place) {
    boolean stores =
        pass().results().stream().anyMatch(Value::isArray)
            && bytes.home() != SweepBytes.Home.IN_PLACE;
    Quantity clearing =
        bytes.home() == SweepBytes.Home.FRESH
            ? bytes.reserved(false).times(bytes.memory().allocatingInside())
            : ZERO;
    Quantity allocating =
        stores && !place.isInLanes()
            ? processor.simple(NEW_ARRAY_INSTRUCTIONS * bytes.arrays(), place).plus(clearing)
            : ZERO;
    if (!ElementCode.isLong(pass())) {
      return demand.issuing().plus(allocating);
    }
    Quantity all = bytes.read().plus(bytes.written());
    // In lanes, what the elements around it share is read once for all of them.
    Quantity moved = all.over(processor.widthOf(place).times(place.isInLanes() ? SHARERS : 1));
    boolean tiled = depth == 1 && inside.isInLanes() && code.hasLongPassesInside();
    Quantity moving = tiled ? ZERO : moved.times(bytes.timeForEach(ONE));
    return processor
        .simple(
            pass().schedule().makesTasks() && !place.isInLanes()
                ? INNER_TASKS_INSTRUCTIONS
                : INNER_PASS_INSTRUCTIONS,
            place)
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
    if (bytes.areUnread()) {
      return Demand.NONE;
    }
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
                  : processor.waitingOf(function, inside, vectorsFor(place)));
      work.add(sweep.count().times(overheadOf(operator, place)));
    }
    if (stretches) {
      int stored =
          sinks && pass().sink() instanceof Sink.Store ? pass().sink().arguments().size() : 0;
      int values = bytes.streams().size() + stored;
      work.add(sweep.count().times(processor.times(values, SHUFFLE_OPS, inside)));
    }
    if (pass().schedule().kind() == Schedule.Kind.PIPE) {
      work.add(sweep.count().times(processor.simple(RING_INSTRUCTIONS * (stages - 1), inside)));
    }
    if (inside == Place.LANES) {
      List<Stage> swept = pass().stages().subList(0, stages);
      work.add(sweep.count().times(processor.stallingOf(swept, code.length(), stretches ? 1 : 2)));
    }
    return new Demand(byRows(Quantity.sum(work), place), sweep.count().times(waiting));
  }

  /** Lanes that begin with this pass have few totals; those around it may have many. */
  private static int vectorsFor(Place place) {
    return place.isInLanes() ? Processor.MOST_VECTORS : Processor.FEW_VECTORS;
  }

  /** What regrouping adds to each use of an operator. */
  private Quantity overheadOf(Operator operator, Place place) {
    OperatorFacts facts = new OperatorFacts(operator.function());
    if (place.isInLanes() || !pass().isParallel() || facts.hasNeutral()) {
      return ZERO;
    }
    boolean asks = inside.isInLanes() && !code.runsInStretches(place);
    double masks = asks ? EMPTY_TOTAL_MASKS * operator.function().results().size() : 0;
    double checks = facts.showsTrouble() ? 0 : WATCHING_INSTRUCTIONS * facts.stepsOnReals();
    return processor.times(masks, MASK_OPS, inside).plus(processor.simple(checks, inside));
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
            ? processor.waitingOf(reduce.operator().function(), Place.ELEMENT, 1)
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
    for (Traffic.Stream stream : bytes.streams()) {
      if (stream.strides().size() == along) {
        instructions += place == Place.LANES && !ElementCode.isLong(pass()) ? WINDOW_LOAD : 1;
        boolean column = stream.strides().getLast() == Traffic.Stride.FAR;
        if (column && !place.isInLanes() && ElementCode.isLong(pass())) {
          Quantity stride = stream.whole().over(extents.of(pass().domain().sizes().getLast()));
          strided = strided.plus(bytes.memory().stridedRead(stride, stream.whole()));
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
          case Sink.Store store -> store.arguments().size();
          case Sink.Histogram _ -> BIN_INSTRUCTIONS;
          case Sink.Append _ -> APPEND_INSTRUCTIONS;
          case Sink.Reduce _, Sink.Discard _ -> 0;
        };
    Quantity work =
        totalOf(
            new Load(
                sink.count(),
                sink.each().plus(processor.simple(instructions, inside)).plus(storingMasks())));
    if (code.copiesArrays()) {
      work =
          work.plus(bytes.written().times(machine.quantity(T_MEMORY)).times(ELEMENT_COPY_TRAFFIC));
    }
    if (pass().sink() instanceof Sink.Append) {
      // The pieces go into a block's own array, which doubles as it fills, and then into the whole.
      work =
          work.plus(
              bytes.memory().allocating(bytes.written(), bytes.arrays()).times(APPEND_COPIES));
    }
    if (!pass().filters() || inside.isInLanes() || bytes.areUnread()) {
      return work;
    }
    return work.plus(misses.times(machine.quantity(T_MISS)));
  }

  /** In a long function on windows, a mask is stored a lane at a time. */
  private Quantity storingMasks() {
    if (!(pass().sink() instanceof Sink.Store(List<Value> parts))
        || inside != Place.LANES
        || !readsWindows()
        || !code.isCrowded()) {
      return ZERO;
    }
    double masks = (double) parts.stream().filter(part -> part.type() == Type.Scalar.BOOL).count();
    return processor.simple(masks * MASK_STORE_INSTRUCTIONS, inside);
  }

  private boolean readsWindows() {
    return pass().inputs().stream()
        .flatMap(input -> input.element().stream())
        .anyMatch(Value::isArray);
  }

  private static Quantity overlapped(Quantity computing, Quantity moving) {
    return computing.orGreater(moving).plus(computing.orLess(moving).times(NOT_HIDDEN));
  }

  private Price slowest(Demand demand, Quantity threads, Quantity moving) {
    Quantity issuing = demand.issuing().over(threads);
    Quantity waiting = demand.waiting().over(threads);

    Quantity computing = issuing.orGreater(waiting);
    Quantity longest = computing.orGreater(moving);
    Quantity time = overlapped(computing, moving);
    if (longest.value() == issuing.value()) {
      return new Price(time, inside.isInLanes() ? "computation in lanes" : "computation");
    }
    return new Price(time, longest.value() == waiting.value() ? "latency" : "memory");
  }
}
