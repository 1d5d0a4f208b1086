package fan.plan.lower;

import fan.language.data.Fault;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import java.util.List;

/** A {@code reduce} or a {@code fold}. The blocks' totals are merged in order, after the start. */
final class ReduceOutlet implements Outlet {
  private final Lowering lowering;
  private final Builder builder;
  private final Pass pass;
  private final Sink.Reduce sink;
  private final Accumulator accumulator;
  private final Atom count;
  private final boolean regrouped;

  ReduceOutlet(Lowering lowering, Pass pass, Atom count, boolean regrouped) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.pass = pass;
    this.sink = (Sink.Reduce) pass.sink();
    this.accumulator = new Accumulator(sink.operator(), false, regrouped, pass.origin().span());
    this.count = count;
    this.regrouped = regrouped;
  }

  @Override
  public Tally whole() {
    return new Tally.Total(accumulator, sink.arguments(), sink.start() != null && !regrouped);
  }

  @Override
  public List<Atom> start() {
    return sink.start() == null
        ? accumulator.empty()
        : accumulator.of(lowering, lowering.leavesOf(sink.start()));
  }

  @Override
  public Parts inParts(Atom blocks) {
    Slots totals = new Slots(builder, accumulator.kinds(), blocks);
    return new Parts() {
      @Override
      public void block(Lowering at, Atom block, Atom from, Atom to, Sweeper sweeper) {
        totals.set(block, sweeper.sweep(whole(), from, to));
      }

      @Override
      public List<Atom> empty() {
        return accumulator.empty();
      }

      @Override
      public List<Atom> gather() {
        Lowering alone = lowering.inner(lowering.setting.alone());
        return builder.loop(
            Constant.ZERO,
            blocks,
            Constant.ONE,
            start(),
            (block, total) -> accumulator.merge(alone, total, totals.get(block)));
      }
    };
  }

  @Override
  public List<Leaf> finish(List<Atom> state) {
    if (sink.start() == null) {
      Atom any = pass.filters() ? state.getFirst() : builder.op(Op.LESS, Constant.ZERO, count);
      builder.check(any, Site.of(Fault.EMPTY_REDUCE, pass.origin().span()), List.of());
    }
    accumulator.watch(lowering, state);
    return accumulator.valueOf(state);
  }
}
