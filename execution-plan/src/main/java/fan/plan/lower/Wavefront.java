package fan.plan.lower;

import fan.language.source.Span;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import fan.plan.lanes.LaneLoop;
import java.util.ArrayList;
import java.util.List;

/**
 * Tiles a {@link StencilLoop} in time: one sweep down the grid does several rounds, each a few rows
 * behind the one before, so the rounds between the first and the last live in a ring of rows that
 * stays in the cache. Each band of rows works alone, and recomputes its neighbours' nearest rows.
 */
final class Wavefront {
  private static final int MOST_ROUNDS_AT_ONCE = 16;

  /** A band is this many times as high as all that it recomputes. */
  private static final int BAND_TO_HALO = 4;

  /** In all, and for each thread if the grid has room. */
  private static final int FEWEST_BANDS = 4;

  private final Lowering lowering;
  private final Builder builder;
  private final StencilLoop loop;
  private final Span place;
  private final List<Form> forms;
  private final Atom height;
  private final Atom width;
  private final Atom ringRows;

  /** The most rounds that one sweep does. */
  private final Atom depth;

  Wavefront(Lowering lowering, StencilLoop loop, List<Atom> sizes) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.loop = loop;
    this.place = loop.pass().origin().span();
    this.forms = Form.of(loop.grids());
    this.height = sizes.getFirst();
    this.width = sizes.getLast();
    this.ringRows = Constant.index(loop.above() + loop.below() + 1);
    Atom cached = op(Op.QUOTIENT, op(Op.QUOTIENT, cachedElements(), ringRows), width);
    Atom roomy = op(Op.QUOTIENT, height, Constant.index(FEWEST_BANDS * BAND_TO_HALO * halo()));
    this.depth = op(Op.MIN, op(Op.MIN, cached, roomy), Constant.index(MOST_ROUNDS_AT_ONCE));
  }

  private int halo() {
    return Math.max(1, loop.above() + loop.below());
  }

  private Atom cachedElements() {
    int bytes = forms.stream().mapToInt(form -> form.kind() == Kind.BOOL ? 1 : Long.BYTES).sum();
    return Constant.index(lowering.routines.unit.cachedBytes / bytes);
  }

  /**
   * Whether the grids are alike, too large for the cache, and have room for several rounds at once.
   */
  Atom pays(List<Atom> start) {
    Atom pays = op(Op.LESS, cachedElements(), op(Op.MULTIPLY, height, width));
    for (Leaf grid : Leaves.unpack(forms, start)) {
      pays =
          op(
              Op.AND,
              pays,
              op(
                  Op.AND,
                  op(Op.EQUAL, grid.sizes().getFirst(), height),
                  op(Op.EQUAL, grid.sizes().getLast(), width)));
    }
    return op(Op.AND, pays, op(Op.LESS, Constant.ONE, depth));
  }

  /** The grid after so many rounds, which is an unsigned count. Both grids are packed. */
  List<Atom> write(List<Atom> start, Atom rounds) {
    List<Atom> end =
        builder.repeat(
            Stmts.join(List.of(rounds), start),
            all -> {
              builder.effect(Op.POLL);
              Atom again = op(Op.NOT, op(Op.EQUAL, all.getFirst(), Constant.whole(0)));
              return Stmts.join(
                  List.of(again), builder.choose(again, () -> sweep(all, rounds), () -> all));
            });
    return Stmts.drop(1, end);
  }

  private List<Atom> sweep(List<Atom> state, Atom allRounds) {
    Atom left = state.getFirst();
    Atom most = builder.convert(Kind.LONG, depth);
    // The last few sweeps share their rounds evenly.
    Atom few = op(Op.BELOW, left, op(Op.MULTIPLY, most, most));
    Atom taken = op(Op.SELECT, few, builder.dividedUp(left, builder.dividedUp(left, most)), most);
    List<Leaf.Dense> before =
        Leaves.unpack(forms, Stmts.drop(1, state)).stream().map(Leaf.Dense.class::cast).toList();
    List<Leaf.Dense> after = allocate(height);
    Atom band =
        op(
            Op.MAX,
            op(Op.MULTIPLY, depth, Constant.index(BAND_TO_HALO * halo())),
            builder.dividedUp(
                height,
                op(
                    Op.MULTIPLY,
                    builder.op(Op.THREAD_COUNT, Kind.INDEX),
                    Constant.index(FEWEST_BANDS))));
    builder.inBlocks(
        height,
        band,
        Constant.TRUE,
        block ->
            new Band(before, after, builder.convert(Kind.INDEX, taken))
                .write(block.get(1), block.getLast()));
    builder.when(
        op(Op.NOT, op(Op.EQUAL, left, allRounds)),
        () -> before.forEach(old -> builder.effect(Op.RECYCLE, old.buffer())));
    return Stmts.join(
        List.of(op(Op.SUBTRACT, left, taken)), lowering.leaves.pack(List.copyOf(after), place));
  }

  private List<Leaf.Dense> allocate(Atom rows) {
    return forms.stream()
        .map(form -> lowering.leaves.allocate(form.kind(), List.of(rows, width), place))
        .toList();
  }

  /** Rows are numbered on past the grid's ends here, so that those of a band are consecutive. */
  private final class Band {
    private final List<Leaf.Dense> before;
    private final List<Leaf.Dense> after;
    private final Atom lastRound;
    private final List<Leaf.Dense> rings;

    Band(List<Leaf.Dense> before, List<Leaf.Dense> after, Atom rounds) {
      this.before = before;
      this.after = after;
      this.lastRound = op(Op.SUBTRACT, rounds, Constant.ONE);
      this.rings = allocate(op(Op.MULTIPLY, depth, ringRows));
    }

    void write(Atom from, Atom to) {
      builder.each(
          op(Op.SUBTRACT, from, times(lastRound, loop.above())),
          op(Op.ADD, to, times(lastRound, loop.below())),
          Constant.ONE,
          front ->
              builder.each(
                  op(Op.ADD, lastRound, Constant.ONE),
                  round -> {
                    Atom row = op(Op.SUBTRACT, front, times(round, loop.below()));
                    Atom spare = times(op(Op.SUBTRACT, lastRound, round), loop.above());
                    builder.when(
                        op(Op.LESS_OR_EQUAL, op(Op.SUBTRACT, from, spare), row),
                        () -> compute(round, row));
                  }));
      rings.forEach(ring -> builder.effect(Op.RECYCLE, ring.buffer()));
    }

    private void compute(Atom round, Atom row) {
      Atom inGrid = builder.op(Op.WRAP, Kind.INDEX, builder.convert(Kind.LONG, row), height);
      Lowering step = lowering.inner(lowering.setting.alone().largeIf(Constant.TRUE));
      List<Leaf> grid = new ArrayList<>();
      List<Leaf.Dense> targets = new ArrayList<>();
      for (int i = 0; i < forms.size(); i++) {
        int leaf = i;
        grid.add(
            step.leaves.view(
                forms.get(i).kind(),
                List.of(height, width),
                index -> {
                  Atom wanted = op(Op.ADD, row, distance(inGrid, index.getFirst()));
                  Leaf source =
                      rowOf(
                          op(Op.EQUAL, round, Constant.ZERO),
                          step.leaves.slot(before.get(leaf), List.of(index.getFirst())),
                          ringRow(leaf, op(Op.SUBTRACT, round, Constant.ONE), wanted));
                  return step.leaves.read(source, List.of(index.getLast()));
                }));
        targets.add(
            rowOf(
                op(Op.EQUAL, round, lastRound),
                step.leaves.slot(after.get(i), List.of(inGrid)),
                ringRow(i, round, row)));
      }
      step.bind(loop.grids(), grid);
      loop.views().forEach(step::write);
      // Stand-ins for the pass's leaves show which of them each leaf of the next grids is.
      List<Leaf> made =
          Form.of(loop.pass().results()).stream()
              .<Leaf>map(
                  form -> step.leaves.view(form.kind(), List.of(height, width), List::getFirst))
              .toList();
      step.bind(loop.pass().results(), made);
      loop.projections().forEach(step::write);
      Collector store = new RowStore(targets, step.leavesOf(loop.next()), made, inGrid);
      new Sweep(step, new Pipeline(loop.pass(), loop.pass().stages(), List.of(), store))
          .row(List.of(inGrid), Constant.ZERO, width, List.of());
    }

    /** From one row of the grid to another near it, going round the ends if that is shorter. */
    private Atom distance(Atom from, Atom to) {
      Atom straight = op(Op.SUBTRACT, to, from);
      Atom upward = op(Op.LESS, Constant.index(loop.below()), straight);
      Atom downward = op(Op.LESS, straight, Constant.index(-loop.above()));
      return op(
          Op.SELECT,
          upward,
          op(Op.SUBTRACT, straight, height),
          op(Op.SELECT, downward, op(Op.ADD, straight, height), straight));
    }

    private Leaf.Dense ringRow(int leaf, Atom round, Atom row) {
      Atom slot = op(Op.ADD, op(Op.MULTIPLY, round, ringRows), op(Op.REMAINDER, row, ringRows));
      return lowering.leaves.slot(rings.get(leaf), List.of(slot));
    }

    private Leaf.Dense rowOf(Atom inGrid, Leaf.Dense ofGrid, Leaf.Dense ofRing) {
      return new Leaf.Dense(
          ofGrid.kind(),
          op(Op.SELECT, inGrid, ofGrid.buffer(), ofRing.buffer()),
          op(Op.SELECT, inGrid, ofGrid.offset(), ofRing.offset()),
          List.of(width));
    }
  }

  /** Stores one row of the next grids, whose leaves are each made by the pass or handed on. */
  private final class RowStore implements Collector {
    private final List<Leaf.Dense> rows;
    private final List<Leaf> next;
    private final List<Leaf> made;
    private final Atom row;

    RowStore(List<Leaf.Dense> rows, List<Leaf> next, List<Leaf> made, Atom row) {
      this.rows = rows;
      this.next = next;
      this.made = made;
      this.row = row;
    }

    @Override
    public List<Atom> take(Lowering element, Atom position, List<Atom> state, boolean later) {
      List<Leaf> values = element.leavesOf(loop.pass().sink().arguments());
      Atom column = op(Op.SUBTRACT, position, op(Op.MULTIPLY, row, width));
      for (int i = 0; i < rows.size(); i++) {
        int own = made.indexOf(next.get(i));
        Leaf value =
            own < 0 ? element.leaves.at(next.get(i), List.of(row, column)) : values.get(own);
        element.leaves.copy(value, element.leaves.slot(rows.get(i), List.of(column)));
      }
      return state;
    }

    @Override
    public LaneLoop.Totals inLanes(Lowering at, List<Atom> state) {
      return LaneLoop.Totals.NONE;
    }
  }

  private Atom times(Atom count, int rows) {
    return op(Op.MULTIPLY, count, Constant.index(rows));
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
