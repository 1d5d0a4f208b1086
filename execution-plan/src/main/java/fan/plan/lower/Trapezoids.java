package fan.plan.lower;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Var;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Time tiles of one dimension: a band and its surroundings go to and fro between two small buffers,
 * and each round does a little less of the surroundings.
 */
final class Trapezoids implements TimeTiles.Bands {
  private static final int ROUNDS_AT_ONCE = 32;

  /** Two bands fit in the nearest cache. */
  private static final int BYTES_IN_A_BAND = 12_288;

  /** A band is at least this many times as long as its surroundings. */
  private static final int BAND_TO_HALO = 8;

  private final StencilRound rounds;
  private final Builder builder;
  private final StencilLoop loop;
  private final Atom length;
  private final int size;
  private final int halo;

  Trapezoids(StencilRound rounds, int bytesInAnElement) {
    this.rounds = rounds;
    this.builder = rounds.lowering().builder;
    this.loop = rounds.loop();
    this.length = rounds.sizes().getFirst();
    this.halo = ROUNDS_AT_ONCE * (loop.above() + loop.below());
    this.size = Math.max(BYTES_IN_A_BAND / bytesInAnElement, Math.max(1, BAND_TO_HALO * halo));
  }

  /** The surroundings must not go round the array, nor positions past what an index holds. */
  @Override
  public Atom depth() {
    Atom fits =
        op(
            Op.AND,
            op(Op.LESS, Constant.index(halo), length),
            op(Op.LESS, length, Constant.index(Integer.MAX_VALUE / 3)));
    return op(Op.SELECT, fits, Constant.index(ROUNDS_AT_ONCE), Constant.ONE);
  }

  @Override
  public Atom size() {
    return Constant.index(size);
  }

  /** Positions are numbered on past the array's ends, where each lap round it is a piece apart. */
  @Override
  public void write(
      List<Leaf.Dense> before, List<Leaf.Dense> after, Atom count, Atom from, Atom to) {
    List<Leaf.Dense> buffers =
        rounds.allocate(List.of(Constant.index(2), Constant.index(size + halo)));
    Atom base = op(Op.SUBTRACT, from, times(count, loop.above()));
    builder.each(
        count,
        round ->
            builder.each(
                Constant.index(-1),
                Constant.index(2),
                Constant.ONE,
                lap -> {
                  Atom later = op(Op.SUBTRACT, op(Op.SUBTRACT, count, Constant.ONE), round);
                  Atom shift = op(Op.MULTIPLY, lap, length);
                  Atom low =
                      op(Op.SUBTRACT, op(Op.SUBTRACT, from, times(later, loop.above())), shift);
                  Atom high = op(Op.SUBTRACT, op(Op.ADD, to, times(later, loop.below())), shift);
                  Atom first = op(Op.MAX, low, Constant.ZERO);
                  Atom end = op(Op.MIN, high, length);
                  Atom offset = op(Op.SUBTRACT, shift, base);
                  builder.when(
                      op(Op.LESS, first, end),
                      () -> {
                        Atom fresh = op(Op.EQUAL, round, Constant.ZERO);
                        StencilRound.Source old =
                            (leaf, index) ->
                                read(
                                    rounds.either(
                                        fresh,
                                        before.get(leaf),
                                        half(
                                            buffers.get(leaf),
                                            op(Op.ADD, round, Constant.ONE),
                                            offset)),
                                    fresh,
                                    index.getFirst());
                        List<Leaf.Dense> targets =
                            IntStream.range(0, after.size())
                                .mapToObj(leaf ->
                                    rounds.either(
                                        op(Op.EQUAL, later, Constant.ZERO),
                                        after.get(leaf),
                                        half(buffers.get(leaf), round, offset)))
                                .toList();
                        rounds.write(old, targets, List.of(), first, end);
                      });
                }));
    buffers.forEach(buffer -> builder.effect(Op.RECYCLE, buffer.buffer()));
  }

  /** What a round writes, as if it were the whole array. */
  private Leaf.Dense half(Leaf.Dense buffer, Atom round, Atom offset) {
    Atom start = times(op(Op.AND, round, Constant.ONE), size + halo);
    return new Leaf.Dense(
        buffer.kind(), buffer.buffer(), op(Op.ADD, start, offset), List.of(length));
  }

  /** In a buffer, what a window finds round the array's end lies straight on. */
  private Atom read(Leaf.Dense array, Atom isWhole, Atom index) {
    List<Atom> wrapped = Var.operandsOf(index, Op.WRAP);
    Atom position =
        wrapped == null
            ? index
            : op(Op.SELECT, isWhole, index, builder.convert(Kind.INDEX, wrapped.getFirst()));
    return rounds.lowering().leaves.read(array, List.of(position));
  }

  private Atom times(Atom count, int each) {
    return op(Op.MULTIPLY, count, Constant.index(each));
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
