package fan.plan.lower;

import fan.plan.Pass;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import fan.plan.lanes.LaneLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Feeds a histogram in batches: the stages work out a batch's bins and values in lanes, and a
 * scalar loop adds them up. What a filter drops goes to a spare bin, so neither has a branch to
 * mispredict.
 */
final class BinBatch {
  /** Several, so that a run of dropped elements does not wait for one place in memory. */
  static final int SPARE_BINS = 8;

  private static final int LENGTH = 128;

  private final Builder builder;
  private final List<Atom> neutral;
  private final Atom bins;
  private final Function<Lowering, List<Leaf>> entryOf;

  BinBatch(
      Builder builder, Accumulator accumulator, Atom bins, Function<Lowering, List<Leaf>> entryOf) {
    this.builder = builder;
    this.neutral = Stmts.drop(1, accumulator.empty());
    this.bins = bins;
    this.entryOf = entryOf;
  }

  static boolean suits(Pass pass, Accumulator accumulator) {
    return accumulator.facts.neutral != null
        && pass.operators().size() == 1
        && !pass.stages().isEmpty();
  }

  /** {@code add} is given a value, and its bin's number plus the {@code offset}. */
  void sweep(
      Atom from, Atom to, Atom offset, Outlet.Sweeper sweeper, BiConsumer<Atom, List<Leaf>> add) {
    List<Kind> kinds = Stmts.join(List.of(Kind.LONG), Builder.kinds(neutral));
    Slots entries = new Slots(builder, kinds, Constant.index(LENGTH));
    builder.each(
        builder.dividedUp(builder.op(Op.SUBTRACT, to, from), Constant.index(LENGTH)),
        batch -> {
          Atom first =
              builder.op(Op.ADD, from, builder.op(Op.MULTIPLY, batch, Constant.index(LENGTH)));
          Atom length =
              builder.op(Op.MIN, builder.op(Op.SUBTRACT, to, first), Constant.index(LENGTH));
          Entries filled = new Entries(entries, first, builder.convert(Kind.LONG, offset));
          sweeper.sweep(filled, first, builder.op(Op.ADD, first, length));
          builder.each(
              length,
              i -> {
                List<Atom> entry = filled.get(i);
                add.accept(entry.getFirst(), Leaves.singles(Stmts.drop(1, entry)));
              });
        });
  }

  /** Stores an entry for every element, kept or not. */
  private final class Entries implements Collector {
    private final Slots entries;
    private final Atom first;
    private final Atom offset;
    private List<Atom> taken = List.of();

    Entries(Slots entries, Atom first, Atom offset) {
      this.offset = offset;
      this.entries = entries;
      this.first = first;
    }

    @Override
    public List<Atom> around(Atom position, List<Atom> state, UnaryOperator<List<Atom>> stages) {
      Atom slot = builder.op(Op.SUBTRACT, position, first);
      Atom turn =
          builder.op(Op.AND, builder.convert(Kind.LONG, slot), Constant.whole(SPARE_BINS - 1));
      Atom spare = builder.op(Op.ADD, builder.convert(Kind.LONG, bins), turn);
      List<Atom> entry = new ArrayList<>(stages.apply(Stmts.join(List.of(spare), neutral)));
      entry.set(0, builder.op(Op.ADD, entry.getFirst(), offset));
      entries.set(slot, entry);
      return state;
    }

    @Override
    public List<Atom> take(Lowering element, Atom position, List<Atom> state, boolean later) {
      taken = Leaves.atoms(entryOf.apply(element));
      return taken;
    }

    /** A constant value needs no buffer, as it does no harm in a spare bin. */
    List<Atom> get(Atom slot) {
      List<Atom> entry = new ArrayList<>(entries.get(slot));
      for (int i = 1; i < taken.size(); i++) {
        entry.set(i, taken.get(i) instanceof Constant ? taken.get(i) : entry.get(i));
      }
      return entry;
    }

    @Override
    public LaneLoop.Totals inLanes(Lowering at, List<Atom> state) {
      return LaneLoop.Totals.NONE;
    }
  }
}
