package fan.plan.lower;

import fan.language.source.Span;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import java.util.List;

/**
 * Runs a {@link StencilLoop} over large grids several rounds at a time, so that the rounds between
 * the first and the last of a sweep stay in the cache. Each band of a grid works alone, and
 * recomputes what it needs of its neighbours.
 */
final class TimeTiles {
  /** In two dimensions a grid that fits the cache gains too: its threads meet less often. */
  private static final int FEWEST_CELLS = 8_000;

  private final Lowering lowering;
  private final Builder builder;
  private final Span place;
  private final List<Form> forms;
  private final List<Atom> sizes;
  private final Atom cachedElements;
  private final Bands bands;

  /** How a sweep is cut along the first axis, and what each part does. */
  interface Bands {
    /** The most rounds that one sweep does. */
    Atom depth();

    Atom size();

    void write(List<Leaf.Dense> before, List<Leaf.Dense> after, Atom rounds, Atom from, Atom to);
  }

  TimeTiles(Lowering lowering, StencilLoop loop, List<Atom> sizes) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.place = loop.pass().origin().span();
    this.forms = Form.of(loop.grids());
    this.sizes = sizes;
    int bytes = forms.stream().mapToInt(form -> form.kind() == Kind.BOOL ? 1 : Long.BYTES).sum();
    this.cachedElements = Constant.index(lowering.routines.unit.cachedBytes / bytes);
    StencilRound round = new StencilRound(lowering, loop, sizes);
    this.bands =
        sizes.size() == 1 ? new Trapezoids(round, bytes) : new Wavefront(round, cachedElements);
  }

  /** Whether the grids are alike, large enough, and have room for several rounds at once. */
  Atom pays(List<Atom> start) {
    Atom least = sizes.size() == 1 ? cachedElements : Constant.index(FEWEST_CELLS);
    Atom pays = op(Op.LESS, least, lowering.leaves.product(sizes));
    for (Leaf grid : Leaves.unpack(forms, start)) {
      for (int axis = 0; axis < sizes.size(); axis++) {
        pays = op(Op.AND, pays, op(Op.EQUAL, grid.sizes().get(axis), sizes.get(axis)));
      }
    }
    return op(Op.AND, pays, op(Op.LESS, Constant.ONE, bands.depth()));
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
    Atom most = builder.convert(Kind.LONG, bands.depth());
    // The last few sweeps share their rounds evenly.
    Atom few = op(Op.BELOW, left, op(Op.MULTIPLY, most, most));
    Atom taken = op(Op.SELECT, few, builder.dividedUp(left, builder.dividedUp(left, most)), most);
    List<Leaf.Dense> before =
        Leaves.unpack(forms, Stmts.drop(1, state)).stream().map(Leaf.Dense.class::cast).toList();

    List<Leaf.Dense> after =
        forms.stream().map(form -> lowering.leaves.allocate(form.kind(), sizes, place)).toList();
    builder.inBlocks(
        sizes.getFirst(),
        bands.size(),
        Constant.TRUE,
        block ->
            bands.write(
                before, after, builder.convert(Kind.INDEX, taken), block.get(1), block.getLast()));
    builder.when(
        op(Op.NOT, op(Op.EQUAL, left, allRounds)),
        () -> before.forEach(old -> builder.effect(Op.RECYCLE, old.buffer())));
    return Stmts.join(
        List.of(op(Op.SUBTRACT, left, taken)), lowering.leaves.pack(List.copyOf(after), place));
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
