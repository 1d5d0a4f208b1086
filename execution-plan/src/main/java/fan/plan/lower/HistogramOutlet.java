package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.source.Span;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A {@code histogram}. Each block has bins of its own, which are merged in order. */
final class HistogramOutlet implements Outlet {
  private static final int ELEMENTS_FOR_EACH_BIN = 8;

  /** Threads that wrote to one cache line would take it from each other at every element. */
  private static final int BINS_BETWEEN_BLOCKS = 32;

  private final Atom count;
  private final Lowering lowering;
  private final Builder builder;
  private final Pass pass;
  private final Sink.Histogram sink;
  private final Span place;
  private final Accumulator accumulator;

  /** Totals without their first atom, as each has its start. */
  private final Slots bins;

  HistogramOutlet(Lowering lowering, Pass pass, boolean regrouped) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.pass = pass;
    this.sink = (Sink.Histogram) pass.sink();
    this.place = pass.origin().span();
    this.accumulator = new Accumulator(sink.operator(), false, regrouped, place);
    this.count = lowering.leaves.checkedSize(lowering.atomOf(sink.bins()), place);
    List<Atom> start = lowering.leaves.pack(lowering.leavesOf(sink.start()), place);
    this.bins = new Slots(builder, Builder.kinds(start), count);
    builder.each(count, bin -> bins.set(bin, start));
  }

  /** A block has so many elements at least, so that its own bins cost little time and memory. */
  Atom leastBlock(Atom elements) {
    Atom wide = builder.convert(Kind.LONG, count);
    return lowering.leaves.clamped(
        builder.op(Op.MULTIPLY, wide, Constant.whole(ELEMENTS_FOR_EACH_BIN)), elements);
  }

  private List<Atom> total(Atom bin) {
    return Stmts.join(List.of(Constant.TRUE), bins.get(bin));
  }

  /** An element's bin, which is checked, and then its value. */
  private List<Leaf> entryOf(Lowering element) {
    Atom bin = element.atomOf(sink.arguments().getFirst());
    builder.check(
        builder.op(Op.BELOW, bin, builder.convert(Kind.LONG, count)),
        Site.of(Fault.BIN, place),
        List.of(bin, count));
    return element.leavesOf(sink.arguments());
  }

  private Collector adding(BiConsumer<Atom, List<Leaf>> add) {
    return (element, _, state, _) -> {
      List<Leaf> entry = entryOf(element);
      add.accept(entry.getFirst().atom(), Stmts.drop(1, entry));
      return state;
    };
  }

  @Override
  public Collector whole() {
    return adding((number, value) -> {
      Atom bin = builder.convert(Kind.INDEX, number);
      bins.set(bin, Stmts.drop(1, accumulator.add(lowering, total(bin), value, true)));
    });
  }

  @Override
  public List<Atom> start() {
    return List.of();
  }

  @Override
  public Parts inParts(Atom blocks) {
    boolean batched = BinBatch.suits(pass, accumulator);
    Atom width =
        builder.op(Op.ADD, count, Constant.index(BinBatch.SPARE_BINS + BINS_BETWEEN_BLOCKS));
    Slots parts = new Slots(builder, accumulator.kinds(), builder.op(Op.MULTIPLY, blocks, width));
    return new Parts() {
      private Atom slot(Atom block, Atom bin) {
        return builder.op(Op.ADD, builder.op(Op.MULTIPLY, block, width), bin);
      }

      @Override
      public void block(Lowering at, Atom block, Atom from, Atom to, Sweeper sweeper) {
        builder.each(width, bin -> parts.set(slot(block, bin), accumulator.empty()));
        BiConsumer<Atom, List<Leaf>> add =
            (number, value) -> {
              Atom slot = builder.convert(Kind.INDEX, number);
              parts.set(
                  slot,
                  accumulator.add(
                      at, accumulator.ofOnly(builder, parts.get(slot), value), value, false));
            };
        if (batched) {
          new BinBatch(builder, accumulator, count, HistogramOutlet.this::entryOf)
              .sweep(from, to, slot(block, Constant.ZERO), sweeper, add);
        } else {
          sweeper.sweep(
              adding(
                  (bin, value) -> add.accept(slot(block, builder.convert(Kind.INDEX, bin)), value)),
              from,
              to);
        }
      }

      @Override
      public List<Atom> empty() {
        return List.of();
      }

      @Override
      public List<Atom> gather() {
        Lowering alone = lowering.inner(lowering.setting.alone());
        builder.each(
            blocks,
            block ->
                builder.each(
                    count,
                    bin -> {
                      List<Atom> own = parts.get(slot(block, bin));
                      bins.set(bin, Stmts.drop(1, accumulator.merge(alone, total(bin), own)));
                    }));
        return List.of();
      }
    };
  }

  @Override
  public List<Leaf> finish(List<Atom> state) {
    builder.each(count, bin -> accumulator.watch(lowering, total(bin)));
    if (!Form.areScalars(accumulator.forms)) {
      Storage storage = new Storage(lowering, pass.results().getFirst(), List.of(count), place);
      builder.each(count, bin -> storage.put(bin, accumulator.valueOf(total(bin))));
      return storage.finish(List.of(count));
    }
    List<Leaf> array = new ArrayList<>();
    for (Atom buffer : bins.buffers()) {
      Kind kind = accumulator.forms.get(array.size()).kind();
      array.add(new Leaf.Dense(kind, buffer, Constant.ZERO, List.of(count)));
    }
    return array;
  }
}
