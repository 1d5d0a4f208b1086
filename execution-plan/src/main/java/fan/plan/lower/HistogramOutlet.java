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

/** A {@code histogram}. Each block has bins of its own, which are merged in order. */
final class HistogramOutlet implements Outlet {
  final Atom count;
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

  private List<Atom> total(Atom bin) {
    return Stmts.join(List.of(Constant.TRUE), bins.get(bin));
  }

  private Atom binOf(Lowering element) {
    Atom bin = element.atomOf(sink.arguments().getFirst());
    builder.check(
        builder.op(Op.BELOW, bin, builder.convert(Kind.LONG, count)),
        Site.of(Fault.BIN, place),
        List.of(bin, count));
    return builder.convert(Kind.INDEX, bin);
  }

  private List<Atom> add(Lowering element, List<Atom> total) {
    return accumulator.add(
        element, total, element.leavesOf(Stmts.drop(1, sink.arguments())), false);
  }

  @Override
  public Collector whole() {
    return (element, _, state, _) -> {
      Atom bin = binOf(element);
      bins.set(bin, Stmts.drop(1, add(element, total(bin))));
      return state;
    };
  }

  @Override
  public List<Atom> start() {
    return List.of();
  }

  @Override
  public Parts inParts(Atom blocks) {
    Slots parts = new Slots(builder, accumulator.kinds(), builder.op(Op.MULTIPLY, blocks, count));
    return new Parts() {
      private Atom slot(Atom block, Atom bin) {
        return builder.op(Op.ADD, builder.op(Op.MULTIPLY, block, count), bin);
      }

      @Override
      public Collector open(Atom block) {
        builder.each(count, bin -> parts.set(slot(block, bin), accumulator.empty()));
        return (element, _, state, _) -> {
          Atom slot = slot(block, binOf(element));
          parts.set(slot, add(element, parts.get(slot)));
          return state;
        };
      }

      @Override
      public List<Atom> empty() {
        return List.of();
      }

      @Override
      public void close(Lowering at, Atom block, List<List<Atom>> states) {}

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
