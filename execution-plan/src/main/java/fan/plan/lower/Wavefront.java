package fan.plan.lower;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Time tiles of two dimensions: each round follows a few rows behind the one before, down a band,
 * so that it needs only a ring of rows.
 */
final class Wavefront implements TimeTiles.Bands {
  private static final int MOST_ROUNDS_AT_ONCE = 16;

  /** A band is this many times as high as all that it recomputes. */
  private static final int BAND_TO_HALO = 4;

  /** In all, and for each thread if the grid has room. */
  private static final int FEWEST_BANDS = 4;

  private final StencilRound rounds;
  private final Builder builder;
  private final Leaves leaves;
  private final StencilLoop loop;
  private final Atom height;
  private final Atom ringRows;
  private final Atom depth;

  Wavefront(StencilRound rounds, Atom cachedElements) {
    this.rounds = rounds;
    this.builder = rounds.lowering().builder;
    this.leaves = rounds.lowering().leaves;
    this.loop = rounds.loop();
    this.height = rounds.sizes().getFirst();
    this.ringRows = Constant.index(loop.above() + loop.below() + 1);
    Atom cached =
        op(Op.QUOTIENT, op(Op.QUOTIENT, cachedElements, ringRows), rounds.sizes().getLast());
    Atom roomy = op(Op.QUOTIENT, height, Constant.index(FEWEST_BANDS * BAND_TO_HALO * halo()));
    this.depth = op(Op.MIN, op(Op.MIN, cached, roomy), Constant.index(MOST_ROUNDS_AT_ONCE));
  }

  private int halo() {
    return Math.max(1, loop.above() + loop.below());
  }

  @Override
  public Atom depth() {
    return depth;
  }

  @Override
  public Atom size() {
    Atom bands = times(builder.op(Op.THREAD_COUNT, Kind.INDEX), FEWEST_BANDS);
    return op(Op.MAX, times(depth, BAND_TO_HALO * halo()), builder.dividedUp(height, bands));
  }

  @Override
  public void write(
      List<Leaf.Dense> before, List<Leaf.Dense> after, Atom count, Atom from, Atom to) {
    new Band(before, after, count).write(from, to);
  }

  /** Rows are numbered on past the grid's ends here, so that those of a band are consecutive. */
  private final class Band {
    private final List<Leaf.Dense> before;
    private final List<Leaf.Dense> after;
    private final Atom lastRound;
    private final List<Leaf.Dense> rings;

    Band(List<Leaf.Dense> before, List<Leaf.Dense> after, Atom count) {
      this.before = before;
      this.after = after;
      this.lastRound = op(Op.SUBTRACT, count, Constant.ONE);
      this.rings =
          rounds.allocate(List.of(op(Op.MULTIPLY, depth, ringRows), rounds.sizes().getLast()));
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
      StencilRound.Source old =
          (leaf, index) -> {
            Atom wanted = op(Op.ADD, row, distance(inGrid, index.getFirst()));
            Leaf source =
                rounds.either(
                    op(Op.EQUAL, round, Constant.ZERO),
                    leaves.slot(before.get(leaf), List.of(index.getFirst())),
                    ringRow(leaf, op(Op.SUBTRACT, round, Constant.ONE), wanted));
            return leaves.read(source, List.of(index.getLast()));
          };
      List<Leaf.Dense> targets =
          IntStream.range(0, after.size())
              .mapToObj(leaf ->
                  rounds.either(
                      op(Op.EQUAL, round, lastRound),
                      leaves.slot(after.get(leaf), List.of(inGrid)),
                      ringRow(leaf, round, row)))
              .toList();
      rounds.write(old, targets, List.of(inGrid), Constant.ZERO, rounds.sizes().getLast());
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
      return leaves.slot(rings.get(leaf), List.of(slot));
    }
  }

  private Atom times(Atom count, int each) {
    return op(Op.MULTIPLY, count, Constant.index(each));
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
