package fan.plan.lower;

import fan.plan.Grain;
import fan.plan.Pass;
import fan.plan.Stage;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A parallel pass, cut into blocks by its sizes alone. A scan is chained, as in Yan, Long and
 * Zhang's StreamScan (2013): a block adds itself up, waits for the total before it, hands on the
 * next one, and only then sweeps again for its results. A filter's output positions are one more
 * such scan.
 */
final class Blocks {
  /** Blocks are a multiple of this long where they can be, so that they fill their lanes. */
  private static final int ALIGNMENT = 64;

  private static final int FEWEST_BLOCKS = 16;

  private static final int LONG_STRETCH = 1024;
  private static final int VECTORS_IN_A_GROUP = 4;

  /** So many share each part of a matrix while it is in the cache. */
  private static final int TILES_IN_A_BLOCK = 6;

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
    Consumer<List<Atom>> each = at -> block(at.getFirst(), at.get(1), at.getLast(), links, parts);
    if (links.isEmpty()) {
      builder.inBlocks(count, size, shared, each);
    } else {
      builder.inChainedBlocks(count, size, shared, each);
    }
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
    if (!scans.isEmpty() || (StoreOutlet.compacts(pass) && !Compaction.suits(pass))) {
      even = builder.op(Op.MIN, even, Constant.index(Grain.MOST_ELEMENTS_READ_TWICE));
    }
    Atom worthwhile =
        builder.op(Op.DIVIDE, Constant.real(Grain.LEAST_WORK_IN_A_BLOCK), workPerElement);
    // A few blocks are a power of two in number, and alike, so that threads get equal shares.
    Atom least = builder.convert(Kind.INDEX, worthwhile);
    Atom size = least;
    for (int blocks = FEWEST_BLOCKS / 2; blocks > 0; blocks /= 2) {
      Atom share = builder.dividedUp(count, Constant.index(blocks));
      Atom halved = builder.op(Op.QUOTIENT, share, Constant.index(2));
      size = builder.op(Op.SELECT, builder.op(Op.LESS, halved, least), share, size);
    }
    size = builder.op(Op.MAX, even, size);
    size = builder.op(Op.MAX, size, Constant.index(arrays ? Grain.FEWEST_ELEMENTS_FOR_THREADS : 1));
    boolean tiled = RowTiles.suit(pass);
    Atom unit = Constant.index(tiled ? lowering.routines.unit.tileRows : ALIGNMENT);
    if (tiled) {
      Atom rows = builder.op(Op.MULTIPLY, unit, Constant.index(TILES_IN_A_BLOCK));
      size =
          builder.op(
              Op.MAX,
              size,
              builder.op(Op.MIN, rows, builder.dividedUp(count, Constant.index(FEWEST_BLOCKS))));
    }
    Atom aligned = builder.op(Op.MULTIPLY, builder.dividedUp(size, unit), unit);
    Atom plenty =
        builder.op(Op.LESS_OR_EQUAL, Constant.index(tiled ? 0 : FEWEST_BLOCKS * ALIGNMENT), count);
    size = builder.op(Op.SELECT, plenty, aligned, size);
    if (Stretches.suit(pass)) {
      size = builder.op(Op.SELECT, plenty, inFullStretches(size), size);
    }
    if (outlet instanceof HistogramOutlet bins) {
      size = builder.op(Op.MAX, size, bins.leastBlock(count));
    }
    return size;
  }

  /**
   * Scalar code takes the first element of each stretch, and what fills no group of vectors. So a
   * stretch is long, and one more than a multiple of a group.
   */
  private Atom inFullStretches(Atom size) {
    int lanes = lowering.routines.unit.lanes;
    Atom few = builder.dividedUp(count, Constant.index(FEWEST_BLOCKS / 2));
    Atom longer =
        builder.op(Op.MAX, size, builder.op(Op.MIN, few, Constant.index(LONG_STRETCH * lanes)));
    Atom unit = Constant.index(VECTORS_IN_A_GROUP * lanes * lanes);
    return builder.op(
        Op.ADD,
        builder.op(Op.MULTIPLY, builder.dividedUp(longer, unit), unit),
        Constant.index(lanes));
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
    if (links.isEmpty() && !Stretches.suit(pass)) {
      parts.block(
          lowering,
          block,
          from,
          to,
          (collector, first, end) ->
              new Sweep(lowering, pipeline(collector)).over(first, end, parts.empty()));
      return;
    }
    Stretches stretches = new Stretches(lowering, pass, from, to);
    List<Slots> carries = new ArrayList<>();
    for (Link link : links) {
      carries.add(carry(link, block, to, stretches, carries));
    }
    List<Atom> own = StoreOutlet.compacts(pass) ? List.of() : parts.empty();
    parts.block(
        lowering,
        block,
        from,
        to,
        (collector, _, _) -> {
          Slots ends = stretches.sweep(pipeline(collector), i -> startOf(i, carries, own));
          List<Atom> first = ends.get(Constant.ZERO);
          return collector instanceof Tally tally
              ? builder.loop(
                  Constant.ONE,
                  stretches.count(),
                  Constant.ONE,
                  first,
                  (stretch, total) -> tally.merge(lowering, total, ends.get(stretch)))
              : first;
        });
  }

  private Pipeline pipeline(Collector collector) {
    return new Pipeline(pass, pass.stages(), scans, collector);
  }

  private static List<Atom> startOf(Atom stretch, List<Slots> carries, List<Atom> own) {
    return Stmts.join(Stmts.flatten(carries.stream().map(each -> each.get(stretch)).toList()), own);
  }

  /** The link's total before each stretch of a block. */
  private Slots carry(Link link, Atom block, Atom to, Stretches stretches, List<Slots> earlier) {
    Tally tally = link.tally();
    Slots totals = stretches.slotsLike(tally.empty());
    totals.set(Constant.ZERO, tally.empty());
    builder.when(
        builder.op(
            Op.OR,
            builder.op(Op.LESS, to, count),
            builder.op(Op.LESS, Constant.ONE, stretches.count())),
        () -> {
          Slots ends = stretches.sweep(link.pipeline(), i -> startOf(i, earlier, tally.empty()));
          builder.each(stretches.count(), stretch -> totals.set(stretch, ends.get(stretch)));
        });
    builder.effect(Op.AWAIT_TURN, link.turns(), block);
    List<Atom> after =
        builder.loop(
            Constant.ZERO,
            stretches.count(),
            Constant.ONE,
            link.before().get(block),
            (stretch, before) -> {
              List<Atom> own = totals.get(stretch);
              totals.set(stretch, before);
              return tally.merge(lowering, before, own);
            });
    link.before().set(builder.op(Op.ADD, block, Constant.ONE), after);
    builder.effect(Op.END_TURN, link.turns());
    return totals;
  }
}
