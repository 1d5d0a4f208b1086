package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;
import static fan.cost.machine.Parameter.LANES;
import static fan.cost.machine.Parameter.MASK_OPS;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.T_FORK;
import static fan.cost.machine.Parameter.T_PASS;
import static fan.cost.machine.Parameter.T_SORT;

import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.language.tree.Skeleton;
import fan.plan.Block;
import fan.plan.Grain;
import fan.plan.Pass;
import fan.plan.Plan;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.lower.RowTiles;
import fan.plan.lower.StencilLoop;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The time that compiled plans take on threads that share a memory. {@link SweepTime} has passes.
 */
final class ForkJoin implements Pricing {
  /** What a copy moves, for each of its bytes. */
  private static final double COPY_TRAFFIC = 5;

  private static final double CALL_INSTRUCTIONS = 17;

  private static final double JUMP_INSTRUCTIONS = 2;
  private static final double INDEX_INSTRUCTIONS = 1;
  private static final double WRAP_INSTRUCTIONS = 2;
  private static final double BLEND_INSTRUCTIONS = 1;
  private static final double COMPARE_INSTRUCTIONS = 70;

  private static final double MASKS_IN_A_CHECK = 2.4;

  /** Nothing waits for a store, so several are on their way at once. */
  private static final double SCATTERED_STORE = 0.7;

  private static final double BITS_TO_BYTES = 0.15;
  private static final double BIT_ROW_INSTRUCTIONS = 30;

  /**
   * For each lane of a vector from a window: the wider it is, the more often it straddles cache
   * lines.
   */
  private static final double WINDOW_INSTRUCTIONS = 0.63;

  /**
   * A pass that is the same in all lanes runs once for a group, of about as many vectors as one has
   * lanes.
   */
  private static final double SAME_IN_ALL_LANES = 1.2;

  private final Machine machine;
  private final Block main;
  private final Extents extents;
  private final Unknowns unknowns;
  private final Processor processor;
  private final Branches branches;
  private final Traffic traffic;
  private final Memory memory;
  private final FreshArrays fresh;
  private final UnreadParts unread;

  /** The passes around the step that is being priced, the innermost first. */
  private final Deque<Around> around = new ArrayDeque<>();

  /** The results of the passes of loops that may run on a grid of bits. */
  private final Set<Value> onBits = new HashSet<>();

  /** The working sets of the loops around the step, the innermost first, and of the program. */
  private final Deque<Quantity> workingSets = new ArrayDeque<>();

  /** The loops around the step that some lanes leave early, whose checks must then not count. */
  private int loopsWithMasks;

  private record Around(ElementCode code, Place inside, Quantity operations) {}

  ForkJoin(Machine machine, Plan plan, Extents extents, Unknowns unknowns) {
    this.fresh = new FreshArrays(plan);
    this.unread = new UnreadParts(plan);
    this.unknowns = unknowns;
    this.machine = machine;
    this.extents = extents;
    this.processor = new Processor(machine, extents);
    this.branches = new Branches(processor, unknowns);
    this.traffic = new Traffic(extents);
    this.memory = new Memory(machine);
    this.main = plan.main();
  }

  /** That of the program is found late, as it needs the sizes of the inputs. */
  private Quantity workingSet() {
    if (workingSets.isEmpty()) {
      workingSets.push(WorkingSet.of(main, extents, traffic, unread, fresh::contains));
    }
    return workingSets.element();
  }

  @Override
  public Price ofSimple(Step step, Place place) {
    traffic.note(step);
    return switch (step) {
      case Step.Compute compute -> Price.of(costOf(compute, place));
      case Step.Index index -> Price.of(costOf(index, place));
      case Step.Arrange view when view.skeleton() == Skeleton.APPEND ->
          Price.of(
              fresh.contains(view.result())
                  ? copying(view.result())
                  : moving(traffic.bytesIn(view.results()), ZERO));
      case Step.Sizes sizes when !sizes.ofInputs() && sizes.origin().equation() == null ->
          Price.of(handingOver(sizes));
      case Step.Scatter scatter -> {
        Quantity each =
            processor
                .simple(2 * INDEX_INSTRUCTIONS, Place.ELEMENT)
                .plus(memory.randomRead(traffic.bytesIn(scatter.results())).times(SCATTERED_STORE));
        Quantity copy = scatter.inPlace() ? ZERO : copying(scatter.result());
        yield new Price(
            extents.countOf(scatter.updates()).times(each).plus(copy), "memory, on one thread");
      }
      case Step.Sort sort -> {
        Quantity count = extents.countOf(sort.array());
        // The JDK sorts plain numbers without branches. Rows are compared one pair at a time.
        Quantity each =
            sort.array().type().leaves().size() == 1
                ? machine.quantity(T_SORT)
                : processor
                    .simple(COMPARE_INSTRUCTIONS, Place.ELEMENT)
                    .plus(processor.missing(0.5));
        yield new Price(
            count.times(count.log()).times(each).plus(copying(sort.result())),
            "computation, on one thread");
      }
      default -> Price.of(ZERO);
    };
  }

  private Quantity costOf(Step.Compute step, Place place) {
    ElementCode code = codeAround();
    if (unread.isDropped(step) || (code != null && code.freeResults().contains(step.result()))) {
      return ZERO;
    }
    if (code != null && code.isOnIndices(step)) {
      return processor.simple(2, place);
    }
    Quantity time =
        processor.throughputOf(
            step, place, code != null && code.isLiteral(step.operands().getLast()));
    boolean masked = loopsWithMasks > 0 && step.op().canOverflow(step.operandType());
    return masked ? time.plus(processor.times(MASKS_IN_A_CHECK, MASK_OPS, place)) : time;
  }

  private Quantity costOf(Step.Index index, Place place) {
    boolean fixed = index.index().stream().allMatch(each -> each.constant().isPresent());
    double each =
        place.isInLanes()
            ? WINDOW_INSTRUCTIONS * machine.get(LANES)
            : fixed ? 1 : INDEX_INSTRUCTIONS;
    boolean wraps = around.stream().anyMatch(pass -> pass.code().wrapsIndices());
    Quantity load =
        processor.simple(each * index.results().size() + (wraps ? WRAP_INSTRUCTIONS : 0), place);
    boolean jumps =
        !around.isEmpty()
            && around.element().code().gatheredResults().contains(index.results().getFirst());
    return jumps ? load.plus(memory.randomRead(traffic.bytesIn(List.of(index.array())))) : load;
  }

  private Quantity copying(Value array) {
    return moving(traffic.bytesIn(List.of(array)), ZERO).plus(allocating(List.of(array)));
  }

  /** On one thread, with so much other work for each byte. */
  private Quantity moving(Quantity bytes, Quantity work) {
    return bytes.times(
        memory
            .streaming(workingSet().orGreater(bytes.times(2)), ONE)
            .times(COPY_TRAFFIC)
            .orGreater(work));
  }

  /** An output that is a view is stored, an element at a time. */
  private Quantity handingOver(Step.Sizes outputs) {
    Quantity time = ZERO;
    for (Value part : outputs.ports().stream().flatMap(List::stream).toList()) {
      for (Traffic.Stream stream : traffic.notInPlace(part)) {
        Quantity each = processor.simple(INDEX_INSTRUCTIONS, Place.ELEMENT);
        if (stream.strides().size() > 1 && stream.strides().getLast() == Traffic.Stride.FAR) {
          each = each.plus(memory.stridedRead(stream.whole(), stream.whole()).times(0.6));
        }
        time =
            time.plus(moving(stream.bytes(), each.times(1.0 / Long.BYTES)))
                .plus(memory.allocating(stream.bytes(), 1));
      }
    }
    return time;
  }

  private Quantity allocating(List<Value> values) {
    List<Traffic.Stream> buffers = traffic.distinctStreamsOf(values);
    return memory.allocating(Traffic.bytesOf(buffers), buffers.size());
  }

  @Override
  public Quantity ofOperations(Quantity count) {
    return count.times(processor.simple(1, Place.ELEMENT));
  }

  @Override
  public Quantity ofCall(boolean jumps) {
    return processor.simple(jumps ? JUMP_INSTRUCTIONS : CALL_INSTRUCTIONS, Place.ELEMENT);
  }

  @Override
  public Branching ofChoice(
      Step.Choose choice, Quantity whenTrue, Quantity whenFalse, Place place) {
    return place.isInLanes()
        ? branches.inLanes(choice, place)
        : branches.of(choice, whenTrue, whenFalse, place, codeAround());
  }

  private @Nullable ElementCode codeAround() {
    return around.isEmpty() ? null : around.element().code();
  }

  @Override
  public Place placeInside(Step.Loop loop, Place place) {
    if (!place.hasTheMachine()) {
      loopsWithMasks += place.isInLanes() && loop.test() != null ? 1 : 0;
      return place;
    }
    workingSets.push(WorkingSet.of(loop.body(), extents, traffic, unread, _ -> false));
    StencilLoop stencil = StencilLoop.of(loop);
    if (stencil != null && stencil.onlyWindowsOfBools() != null) {
      onBits.add(stencil.pass().results().getFirst());
    }
    return stencil == null ? Place.LOOP : Place.TILED_LOOP;
  }

  @Override
  public Quantity ofLoop(Step.Loop loop, Quantity trips, Quantity work, Place place) {
    if (place.hasTheMachine()) {
      workingSets.pop();
    }
    int carried = loop.start().size();
    // Lanes that leave a loop early keep their result by blending; in a counted loop none does.
    boolean blends = place.isInLanes() && loop.test() != null;
    loopsWithMasks -= blends ? 1 : 0;
    Quantity busy =
        work.plus(processor.simple(blends ? BLEND_INSTRUCTIONS * (carried + 1) : 2, place));
    int vectors = blends ? Processor.FEW_VECTORS : Processor.MOST_VECTORS;
    Quantity round = busy.orGreater(processor.waitingOf(loop.body(), place, vectors));
    // The end of a loop with a test comes as a surprise.
    Quantity leaving =
        loop.test() == null
            ? ZERO
            : processor.missing(1).over(processor.widthOf(place).times(blends ? vectors : 1));
    Quantity each = blends ? round.times(unknowns.unevenOf(loop.origin().span())) : round;
    Quantity packing =
        loop.body().results().stream().anyMatch(onBits::contains)
            ? copying(loop.results().getFirst())
            : ZERO;
    Quantity states = place == Place.TOP ? trips.orLess(ONE) : ZERO;
    return trips
        .times(each.minus(work))
        .plus(states.times(allocating(loop.results())))
        .plus(packing)
        .plus(leaving);
  }

  /** Its function runs once to check every index, and again at each read. */
  @Override
  public Price ofRearrangement(Step.Rearrange view, Quantity each, Place place) {
    traffic.note(view);
    Quantity checked = each.plus(processor.simple(INDEX_INSTRUCTIONS, Place.ELEMENT));
    return Price.of(extents.countOf(view.array()).times(checked).times(2));
  }

  @Override
  public Place placeInside(Pass pass, Place place) {
    traffic.note(pass);
    boolean packed =
        place.hasTheMachine()
            ? RowTiles.packs(pass)
            : around.size() == 1 && around.element().code().packsFor(pass);
    ElementCode code = new ElementCode(pass, traffic, packed);
    Place inside;
    if (place.isInLanes()) {
      inside = place;
    } else if (place.hasTheMachine() && !pass.isParallel() && code.hasLongPassesInside()) {
      inside = place;
    } else {
      inside = ElementCode.isLong(pass) ? code.place(place) : Place.ELEMENT;
    }
    around.push(
        new Around(
            code, inside, place.hasTheMachine() ? new RoughWork(extents).perElement(pass) : ZERO));
    return inside;
  }

  /**
   * A bit is an eighth of a byte, and adding bits up takes several instructions for each of bytes.
   */
  private Price ofRoundOnBits(Sweep sweep) {
    Quantity rows = extents.of(sweep.pass().domain().sizes().getFirst());
    Quantity work =
        Quantity.sum(sweep.stages().stream().map(Load::total).toList())
            .times(BITS_TO_BYTES)
            .plus(rows.times(processor.simple(BIT_ROW_INSTRUCTIONS, Place.ELEMENT)));
    Quantity shared = work.over(machine.quantity(P)).plus(machine.quantity(T_FORK)).orLess(work);
    Quantity time = sweep.count().ifAbove(Quantity.of(2 * Grain.WORK_FOR_THREADS), shared, work);
    return new Price(time.plus(machine.quantity(T_PASS)), "computation on bits");
  }

  @Override
  public Price ofPass(Sweep sweep, Place place) {
    Around own = around.pop();
    if (own.inside() == Place.BYTES && sweep.pass().results().stream().anyMatch(onBits::contains)) {
      return ofRoundOnBits(sweep);
    }
    Price price = timeOf(sweep, own, place).at(place);
    boolean shared =
        !around.isEmpty()
            && place.isInLanes()
            && around.element().code().isSameForAll(sweep.pass());
    return shared ? Price.of(price.cost().times(SAME_IN_ALL_LANES / machine.get(LANES))) : price;
  }

  @Override
  public Price ofTasks(Sweep sweep, Place place, Function<Quantity, Price> sharing) {
    return timeOf(sweep, around.pop(), place).inTasks(place, sharing);
  }

  private SweepTime timeOf(Sweep sweep, Around own, Place place) {
    Pass pass = sweep.pass();
    SweepBytes.Home home;
    if (!around.isEmpty() && around.element().code().storesInPlace(pass)) {
      home = SweepBytes.Home.IN_PLACE;
    } else if (place == Place.LOOP || pass.results().stream().noneMatch(fresh::contains)) {
      home = SweepBytes.Home.REUSED;
    } else {
      home = SweepBytes.Home.FRESH;
    }
    SweepBytes bytes =
        new SweepBytes(
            traffic,
            memory,
            sweep,
            home,
            unread.storedShareOf(pass),
            place.hasTheMachine() ? workingSet() : ZERO);
    return new SweepTime(
        machine,
        extents,
        processor,
        bytes,
        sweep,
        own.code(),
        own.inside(),
        around.size(),
        own.operations(),
        branches.missesAtFiltersOf(sweep, own.code()));
  }
}
