package fan.plan.lower;

import fan.plan.Grain;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.List;

/** Decides how one pass is spread over threads and lanes, and writes it. */
final class PassLowering {
  private final Lowering lowering;
  private final Builder builder;
  private final Pass pass;
  private final Atom count;
  private final boolean unrolled;
  private final boolean regrouped;
  private final List<Accumulator> scans = new ArrayList<>();
  private final Outlet outlet;

  PassLowering(Lowering lowering, Pass pass) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.pass = pass;
    List<Atom> extent = lowering.sizesOf(pass.inputs().getFirst().array());
    this.count = lowering.leaves.product(extent);
    this.unrolled = Sweep.unrolls(pass, count);
    this.regrouped =
        !unrolled && lowering.setting.spread() != Setting.Spread.NOTHING && pass.isParallel();
    for (Stage stage : pass.stages()) {
      if (stage instanceof Stage.Scan scan) {
        scans.add(Accumulator.of(lowering, scan, regrouped));
      }
    }
    this.outlet =
        switch (pass.sink()) {
          case Sink.Store _, Sink.Discard _ -> new StoreOutlet(lowering, pass, extent);
          case Sink.Append _ -> new AppendOutlet(lowering, pass);
          case Sink.Reduce _ -> new ReduceOutlet(lowering, pass, count, regrouped);
          case Sink.Histogram _ -> new HistogramOutlet(lowering, pass, regrouped);
        };
  }

  List<Leaf> lower() {
    Setting around = lowering.setting;
    if (lowering.routines.probes != null) {
      lowering.routines.probes.before(lowering, pass, this::cut);
    }
    if (unrolled || around.spread() == Setting.Spread.NOTHING) {
      return outlet.finish(inOneSweep(around));
    }
    Atom each = new Workload(lowering).perElement(pass);
    Atom work = builder.op(Op.MULTIPLY, builder.convert(Kind.REAL, count), each);
    Atom large = builder.op(Op.OR, around.large(), exceeds(work, Grain.WORK_FOR_LANES));
    Setting inside = around.largeIf(large);
    boolean nests =
        Workload.contains(pass, step -> Workload.isLong(step) || Workload.isOpaque(step));
    Setting inOrder = nests ? inside : inside.alone();
    if (around.spread() != Setting.Spread.THREADS || !regrouped) {
      return outlet.finish(inOneSweep(inOrder));
    }
    Atom shared = isShared(work);
    if (Compaction.suits(pass)) {
      Lowering block = lowering.inner(inside.alone());
      return new Compaction(block, pass, count)
          .write(new Blocks(block, pass, scans, outlet, count).blockSize(each), shared);
    }
    return outlet.finish(
        builder.choose(isFew(), () -> inOneSweep(inOrder), () -> inBlocks(inside, each, shared)));
  }

  private Atom isShared(Atom work) {
    return TaskPass.shared(lowering, pass, count, exceeds(work, Grain.WORK_FOR_THREADS));
  }

  /** Whether it has too few elements for blocks, so that the threads go to the passes inside. */
  private Atom isFew() {
    Atom few =
        Workload.contains(pass, Workload::isLong) && !pass.isChunked()
            ? builder.op(Op.LESS, count, Constant.index(Grain.FEWEST_ELEMENTS_FOR_THREADS))
            : Constant.FALSE;

    if (outlet instanceof HistogramOutlet histogram) {
      Atom half = builder.op(Op.QUOTIENT, count, Constant.index(2));
      few = builder.op(Op.OR, few, builder.op(Op.LESS, half, histogram.leastBlock(count)));
    }
    return few;
  }

  /** How it would be cut if it had the threads: see {@link fan.plan.Probe#before}. */
  private List<Atom> cut() {
    if (pass.schedule().makesTasks()) {
      return new TaskPass(lowering, pass).cut();
    }
    if (unrolled) {
      return List.of(count, Constant.FALSE, Constant.FALSE);
    }
    Atom each = new Workload(lowering).perElement(pass);
    Atom work = builder.op(Op.MULTIPLY, builder.convert(Kind.REAL, count), each);
    Atom size = new Blocks(lowering, pass, scans, outlet, count).blockSize(each);
    return List.of(size, isShared(work), isFew());
  }

  private List<Atom> inBlocks(Setting inside, Atom workPerElement, Atom shared) {
    RowTiles tiles = RowTiles.packs(pass) ? new RowTiles(lowering, pass, shared) : null;
    return new Blocks(lowering.inner(inside.alone().with(tiles, 1)), pass, scans, outlet, count)
        .write(workPerElement, shared);
  }

  private Atom exceeds(Atom work, double threshold) {
    return builder.op(Op.LESS_OR_EQUAL, Constant.real(threshold), work);
  }

  private List<Atom> inOneSweep(Setting inside) {
    Pipeline pipeline = new Pipeline(pass, pass.stages(), scans, outlet.whole());
    List<Atom> start =
        Stmts.join(
            Stmts.flatten(scans.stream().map(Accumulator::initial).toList()), outlet.start());
    Sweep sweep = new Sweep(lowering.inner(inside), pipeline);
    RowTiles tiles = inside.tiles();
    List<Atom> range = tiles == null ? List.of(Constant.ZERO, count) : tiles.rangeOf(pass, count);
    return pipeline.settle(
        lowering,
        unrolled
            ? sweep.unrolled((int) count.range().low(), start)
            : sweep.over(range.getFirst(), range.getLast(), start));
  }
}
