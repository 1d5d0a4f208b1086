package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.source.Span;
import fan.language.tree.Skeleton;
import fan.plan.Grain;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Pruner;
import fan.plan.kernel.Range;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import fan.plan.kernel.Var;
import fan.plan.lanes.BitSlicer;
import fan.plan.lanes.LaneLoop;
import fan.plan.lanes.NoLanes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link StencilLoop} over Bools, such as a cellular automaton, on a grid of bits: each
 * operation on a long is one for 64 cells.
 */
final class BitStencil {
  /** No window reaches round a grid of this size, and a smaller one gains nothing. */
  private static final int SMALLEST_SIDE = 32;

  private static final int FEWEST_ROUNDS = 2;

  /** A round does about a quarter of an operation for each cell. */
  private static final int CELLS_FOR_THREADS = (int) (4 * Grain.WORK_FOR_THREADS);

  private static final int CELLS_IN_A_BLOCK = (int) (4 * Grain.LEAST_WORK_IN_A_BLOCK);

  private final Lowering lowering;
  private final Builder builder;
  private final Span place;
  private final BitGrid.Border border;
  private final BitGrid grid;
  private final Atom cells;

  /** From the cells of a window, row by row, to the next cell. */
  private final Body rule;

  /** Null unless the loop is over Bools, and its function can be done on bits. */
  static @Nullable BitStencil of(Lowering lowering, StencilLoop loop, List<Atom> sizes) {
    Step.Arrange windows = loop.onlyWindowsOfBools();
    try {
      return windows == null ? null : new BitStencil(lowering, loop, windows, sizes);
    } catch (NoLanes other) {
      return null;
    }
  }

  private BitStencil(Lowering around, StencilLoop loop, Step.Arrange windows, List<Atom> sizes) {
    this.builder = around.builder;
    this.cells = around.leaves.product(sizes);
    Atom large = op(Op.LESS, Constant.index((int) Grain.WORK_FOR_LANES), cells);
    this.lowering =
        around.inner(around.setting.largeIf(around.routines.lanes ? large : Constant.FALSE));
    this.place = loop.pass().origin().span();
    List<Integer> reach = StencilLoop.reachOf(windows);
    boolean filled = windows.skeleton() == Skeleton.PART_FILL;
    Atom filling = filled ? around.atomOf(windows.operands().getFirst()) : null;
    this.border =
        new BitGrid.Border(
            reach.get(0),
            reach.get(1),
            reach.get(2),
            reach.get(3),
            windows.skeleton() == Skeleton.PART,
            filling);
    this.grid = new BitGrid(lowering, sizes, border, place);
    this.rule = Pruner.prune(ruleOf(loop, windows.result(), sizes));
    // Tried once here, so that it cannot fail half written.
    List<Var> words = builder.parameters(Collections.nCopies(rule.parameters().size(), Kind.LONG));
    Body _ = builder.body(words, given -> BitSlicer.write(builder, rule, given));
  }

  private Body ruleOf(StencilLoop loop, Value windows, List<Atom> sizes) {
    int rows = border.above() + border.below() + 1;
    int columns = border.left() + border.right() + 1;
    List<Var> window = builder.parameters(Collections.nCopies(rows * columns, Kind.BOOL));
    List<Atom> index = List.copyOf(builder.parameters(List.of(Kind.INDEX, Kind.INDEX)));
    return builder.body(
        window,
        _ -> {
          Lowering cell = lowering.inner(lowering.setting.with(Setting.Spread.NOTHING));
          Atom middle = window.get(border.above() * columns + border.left());
          cell.bind(loop.grids(), List.of(cell.leaves.view(Kind.BOOL, sizes, _ -> middle)));
          List<Atom> all =
              Stmts.join(sizes, List.of(Constant.index(rows), Constant.index(columns)));
          Leaf cells =
              cell.leaves.view(
                  Kind.BOOL,
                  all,
                  at -> window.get(fixed(at.get(2), rows) * columns + fixed(at.get(3), columns)));
          cell.bind(List.of(windows), List.of(cells));
          loop.views().stream()
              .filter(view -> !view.results().contains(windows))
              .forEach(cell::write);
          Collector next =
              (element, _, _, _) -> Leaves.atoms(element.leavesOf(loop.pass().sink().arguments()));
          return new Pipeline(loop.pass(), loop.pass().stages(), List.of(), next)
              .element(
                  cell,
                  loop.pass().inputs().stream().map(input -> cell.leavesOf(input.array())).toList(),
                  new Pipeline.Place(index, index.getFirst(), false),
                  List.of());
        });
  }

  private static int fixed(Atom index, int size) {
    if (!(index instanceof Constant known && index.range().within(0, size - 1))) {
      throw new NoLanes("a place in the window that is not fixed");
    }
    return (int) known.bits();
  }

  /** The rounds are an unsigned count. */
  Atom pays(Atom rounds) {
    Atom side = op(Op.MIN, grid.height, grid.width);
    return op(
        Op.AND,
        op(Op.LESS_OR_EQUAL, Constant.index(SMALLEST_SIDE), side),
        op(Op.NOT, op(Op.BELOW, rounds, Constant.whole(FEWEST_ROUNDS))));
  }

  /** The grid after so many rounds. Both grids are packed as leaves are. */
  List<Atom> write(List<Atom> start, Atom rounds) {
    Leaf.Dense before =
        new Leaf.Dense(Kind.BOOL, start.getFirst(), start.get(1), Stmts.drop(2, start));
    Atom first = grid.allocate();
    fill(first, (from, to) -> eachRow(from, to, row -> grid.pack(before, row, first)));
    List<Atom> end =
        builder.repeat(
            List.of(rounds, first, grid.allocate()),
            state -> {
              Atom again = op(Op.NOT, op(Op.EQUAL, state.getFirst(), Constant.whole(0)));
              return Stmts.join(
                  List.of(again), builder.choose(again, () -> round(state), () -> state));
            });
    Leaf.Dense after = lowering.leaves.allocate(Kind.BOOL, before.sizes(), place);
    inBands((from, to) -> eachRow(from, to, row -> grid.unpack(end.get(1), row, after)));
    return lowering.leaves.pack(List.of(after), place);
  }

  /** The state is the rounds that are left, the bits so far, and a spare buffer. */
  private List<Atom> round(List<Atom> state) {
    Atom old = state.get(1);
    Atom next = state.getLast();
    fill(
        next,
        (from, to) ->
            sweep(
                old,
                next,
                op(Op.ADD, grid.startOf(from), Constant.ONE),
                op(Op.SUBTRACT, grid.startOf(to), Constant.ONE)));
    return List.of(op(Op.SUBTRACT, state.getFirst(), Constant.whole(1)), next, old);
  }

  /** Writes each band of rows, and then the border. */
  private void fill(Atom words, BiConsumer<Atom, Atom> band) {
    inBands((from, to) -> {
      band.accept(from, to);
      eachRow(from, to, row -> grid.extendRow(words, row));
    });
    grid.extendColumns(words);
  }

  private void inBands(BiConsumer<Atom, Atom> band) {
    builder.inBlocks(
        grid.height,
        builder.dividedUp(Constant.index(CELLS_IN_A_BLOCK), grid.width),
        op(Op.LESS, Constant.index(CELLS_FOR_THREADS), cells),
        block -> band.accept(block.get(1), block.getLast()));
  }

  private void eachRow(Atom from, Atom to, Consumer<Atom> code) {
    builder.each(from, to, Constant.ONE, code);
  }

  /** One loop over several rows. What it makes of the spare longs between them does not matter. */
  private void sweep(Atom old, Atom next, Atom from, Atom to) {
    Consumer<Atom> word =
        at ->
            builder.effect(
                Op.STORE, next, at, BitSlicer.write(builder, rule, windowAt(old, at)).getFirst());
    Body element =
        builder.body(
            List.of(builder.parameter(Kind.INDEX, Range.SIZES)),
            at -> {
              word.accept(at.getFirst());
              return List.of();
            });
    LaneLoop lanes =
        new LaneLoop(
            builder,
            lowering.routines.unit,
            from,
            to,
            LaneLoop.Totals.NONE,
            Site.of(Fault.OVERFLOW, place));
    Atom reached;
    try {
      reached =
          builder
              .choose(lowering.setting.large(), () -> lanes.write(element, 1), () -> List.of(from))
              .getFirst();
    } catch (NoLanes tooLong) {
      reached = from;
    }
    builder.each(reached, to, Constant.ONE, word);
  }

  /** For each place in the window, the cells there for the 64 at a position. */
  private List<Atom> windowAt(Atom words, Atom position) {
    List<Atom> window = new ArrayList<>();
    for (int row = -border.above(); row <= border.below(); row++) {
      Atom down = op(Op.MULTIPLY, grid.pitch, Constant.index(row));
      for (int column = -border.left(); column <= border.right(); column++) {
        int word = Math.floorDiv(column, Long.SIZE);
        int shift = Math.floorMod(column, Long.SIZE);
        Atom low = load(words, position, down, word);
        window.add(
            shift == 0
                ? low
                : op(
                    Op.OR,
                    op(Op.SHIFT_RIGHT, low, Constant.index(shift)),
                    op(
                        Op.SHIFT_LEFT,
                        load(words, position, down, word + 1),
                        Constant.index(Long.SIZE - shift))));
      }
    }
    return window;
  }

  private Atom load(Atom words, Atom position, Atom down, int along) {
    return builder.op(
        Op.LOAD, Kind.LONG, words, op(Op.ADD, position, op(Op.ADD, down, Constant.index(along))));
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
