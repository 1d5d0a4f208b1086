package fan.plan.lower;

import fan.plan.Grain;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A parallel pass, cut into blocks by its sizes alone. A scan is chained, as in Yan, Long and
 * Zhang's StreamScan (2013): a block adds itself up, waits for the total before it, hands on the
 * next one, and only then sweeps again for its results. A filter's output positions are one more
 * such scan.
 */
final class Blocks {
  /** So many stretches of a block hide the latency of Real arithmetic. */
  private static final int STRETCHES = 4;

  private static final int MOST_ATOMS_IN_STRETCHES = 5;

  /** Blocks are a multiple of this long where they can be, so that they fill their lanes. */
  private static final int ALIGNMENT = 32;

  private final Lowering lowering;
  private final Builder builder;
  private final Pass pass;
  private final List<Accumulator> scans;
  private final Outlet outlet;
  private final Atom count;

  /** A total that each block needs from all the blocks before it. */
  private record Link(Pipeline pipeline, Tally tally, Slots before, Atom turns) {}

  /** The setting of {@code lowering} is that of the code in a block. */
  Blocks(Lowering lowering, Pass pass, List<Accumulator> scans, Outlet outlet, Atom count) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.pass = pass;
    this.scans = scans;
    this.outlet = outlet;
    this.count = count;
  }

  /** Gives the outlet's final state. Threads take part only if the pass is {@code shared}. */
  List<Atom> write(Atom workPerElement, Atom shared) {
    Atom size = blockSize(workPerElement);
    Atom blocks = builder.dividedUp(count, size);
    Outlet.Parts parts = outlet.inParts(blocks);
    List<Link> links = links(blocks);
    builder.inBlocks(
        count, size, shared, at -> block(at.getFirst(), at.get(1), at.getLast(), links, parts));
    return parts.gather();
  }

  Atom blockSize(Atom workPerElement) {
    if (pass.isChunked()) {
      return TaskPass.chunkOf(lowering, pass, count);
    }
    boolean histogram = outlet instanceof HistogramOutlet;
    boolean arrays =
        pass.operators().stream()
            .anyMatch(op -> !Form.areScalars(Form.of(op.function().results())));
    int most = histogram || arrays ? Grain.MOST_BLOCKS_WITH_LARGE_TOTALS : Grain.MOST_BLOCKS;
    Atom even = builder.dividedUp(count, Constant.index(most));
    if (!scans.isEmpty() || StoreOutlet.compacts(pass)) {
      even = builder.op(Op.MIN, even, Constant.index(Grain.MOST_ELEMENTS_READ_TWICE));
    }
    Atom worthwhile =
        builder.op(Op.DIVIDE, Constant.real(Grain.LEAST_WORK_IN_A_BLOCK), workPerElement);
    Atom size = builder.op(Op.MAX, even, builder.convert(Kind.INDEX, worthwhile));
    size = builder.op(Op.MAX, size, Constant.index(arrays ? Grain.FEWEST_ELEMENTS_FOR_THREADS : 1));
    boolean tiled = RowTiles.suit(pass);
    Atom unit = Constant.index(tiled ? RowTiles.ROWS : ALIGNMENT);
    Atom aligned = builder.op(Op.MULTIPLY, builder.dividedUp(size, unit), unit);
    Atom plenty =
        builder.op(Op.LESS_OR_EQUAL, Constant.index(tiled ? 0 : ALIGNMENT * ALIGNMENT), count);
    size = builder.op(Op.SELECT, plenty, aligned, size);
    if (outlet instanceof HistogramOutlet bins) {
      size = builder.op(Op.MAX, size, bins.leastBlock(count));
    }
    return size;
  }

  private List<Link> links(Atom blocks) {
    List<Link> links = new ArrayList<>();
    List<Stage> stages = pass.stages();
    for (int i = 0; i < stages.size(); i++) {
      if (stages.get(i) instanceof Stage.Scan scan) {
        Tally total = new Tally.Total(scans.get(links.size()), scan.arguments(), false);
        links.add(link(stages.subList(0, i), links.size(), total, blocks));
      }
    }
    if (StoreOutlet.compacts(pass)) {
      links.add(link(stages, scans.size(), new Tally.Count(), blocks));
    }
    return links;
  }

  private Link link(List<Stage> stages, int scansBefore, Tally tally, Atom blocks) {
    Slots before =
        new Slots(builder, Builder.kinds(tally.empty()), builder.op(Op.ADD, blocks, Constant.ONE));
    before.set(
        Constant.ZERO,
        tally instanceof Tally.Total total ? total.accumulator().initial() : tally.empty());
    Pipeline pipeline = new Pipeline(pass, stages, scans.subList(0, scansBefore), tally);
    return new Link(pipeline, tally, before, builder.op(Op.NEW_TURNS, Kind.HANDLE));
  }

  private void block(Atom block, Atom from, Atom to, List<Link> links, Outlet.Parts parts) {
    List<List<Atom>> starts = Collections.nCopies(stretches(), List.of());
    for (Link link : links) {
      starts = extended(starts, carries(link, block, from, to, starts));
    }
    if (!StoreOutlet.compacts(pass)) {
      starts = extended(starts, Collections.nCopies(starts.size(), parts.empty()));
    }
    List<List<Atom>> ready = starts;
    parts.block(
        lowering,
        block,
        from,
        to,
        (collector, first, end) -> {
          Pipeline pipeline = new Pipeline(pass, pass.stages(), scans, collector);
          return new Sweep(lowering, pipeline)
              .inStretches(first, end, ready).stream()
                  .map(state -> pipeline.settle(lowering, state))
                  .toList();
        });
  }

  /** The link's total before each stretch of a block. */
  private List<List<Atom>> carries(
      Link link, Atom block, Atom from, Atom to, List<List<Atom>> starts) {
    Tally tally = link.tally();
    List<List<Atom>> empty = Collections.nCopies(starts.size(), tally.empty());
    Atom needed = starts.size() > 1 ? Constant.TRUE : builder.op(Op.LESS, to, count);
    List<Atom> totals =
        builder.choose(
            needed,
            () ->
                new Sweep(lowering, link.pipeline())
                    .inStretches(from, to, extended(starts, empty)).stream()
                        .flatMap(end -> link.pipeline().settle(lowering, end).stream())
                        .toList(),
            () -> Stmts.flatten(empty));
    builder.effect(Op.AWAIT_TURN, link.turns(), block);
    List<List<Atom>> carries = new ArrayList<>(List.of(link.before().get(block)));
    for (List<Atom> total : Stmts.split(totals, starts.size())) {
      carries.add(tally.merge(lowering, carries.getLast(), total));
    }
    link.before().set(builder.op(Op.ADD, block, Constant.ONE), carries.removeLast());
    builder.effect(Op.END_TURN, link.turns());
    return carries;
  }

  private static List<List<Atom>> extended(List<List<Atom>> states, List<List<Atom>> more) {
    List<List<Atom>> longer = new ArrayList<>();
    for (int i = 0; i < states.size(); i++) {
      longer.add(Stmts.join(states.get(i), more.get(i)));
    }
    return longer;
  }

  /** More than one where a small total of Reals would wait for itself, and lanes cannot help. */
  private int stretches() {
    boolean inLanes =
        scans.isEmpty()
            && pass.sink() instanceof Sink.Reduce reduce
            && reduce.operator().commutativity().holds();
    List<OperatorFacts> operators =
        pass.operators().stream().map(op -> new OperatorFacts(op.function())).toList();
    int atoms = pass.operators().stream().mapToInt(op -> op.function().results().size()).sum();
    boolean waits =
        operators.stream().anyMatch(OperatorFacts::computesReals)
            && operators.stream().allMatch(OperatorFacts::showsTrouble)
            && atoms <= MOST_ATOMS_IN_STRETCHES;
    boolean simple =
        pass.domain().sizes().size() == 1
            && !pass.filters()
            && !(pass.sink() instanceof Sink.Histogram)
            && pass.inputs().stream().allMatch(input -> Form.areScalars(Form.of(input.element())))
            && Form.areScalars(Form.of(pass.sink().arguments()))
            && !Workload.contains(
                pass, step -> !(step instanceof Step.Compute || step instanceof Step.Choose));
    return waits && simple && !inLanes ? STRETCHES : 1;
  }
}
