package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.source.Span;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The layout of a grid of Bools with 64 to a long. A border all round holds what windows see beyond
 * the edges: a spare long at both ends of each row, and spare rows above and below.
 */
final class BitGrid {
  private static final Atom BITS = Constant.index(Long.SIZE);

  final Atom height;
  final Atom width;

  /** From one row to the next. */
  final Atom pitch;

  private final Lowering lowering;
  private final Builder builder;
  private final Border border;
  private final Span place;

  /**
   * How far windows reach, and what they see there.
   *
   * @param filling the Bool beyond the edges, or null if that is some element of the grid
   */
  record Border(
      int above, int below, int left, int right, boolean cyclic, @Nullable Atom filling) {}

  BitGrid(Lowering lowering, List<Atom> sizes, Border border, Span place) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.height = sizes.getFirst();
    this.width = sizes.getLast();
    this.border = border;
    this.place = place;
    this.pitch = plus(builder.dividedUp(width, BITS), 2);
  }

  Atom allocate() {
    Atom rows = plus(height, border.above() + border.below());
    return lowering.leaves.allocate(Kind.LONG, List.of(rows, pitch), place).buffer();
  }

  /** The spare long that a row starts with. */
  Atom startOf(Atom row) {
    return op(Op.MULTIPLY, plus(row, border.above()), pitch);
  }

  void pack(Leaf.Dense grid, Atom row, Atom words) {
    Atom first = lowering.leaves.offsetOf(grid, List.of(row));
    BiFunction<Atom, Kind, Atom> bitsAt =
        (column, kind) -> {
          Atom read = builder.op(Op.LOAD, kind, grid.buffer(), op(Op.ADD, first, column));
          return kind == Kind.BOOL ? bitOf(read) : builder.op(Op.MASK_BITS, Kind.LONG, read);
        };
    eachWord((from, kind) ->
        builder.effect(
            Op.STORE,
            words,
            wordOf(row, from),
            builder
                .loop(
                    Constant.ZERO,
                    bitsFrom(from),
                    stepOf(kind),
                    List.of(Constant.whole(0)),
                    (bit, word) ->
                        List.of(
                            op(
                                Op.OR,
                                word.getFirst(),
                                op(Op.SHIFT_LEFT, bitsAt.apply(op(Op.ADD, from, bit), kind), bit))))
                .getFirst()));
  }

  void unpack(Atom words, Atom row, Leaf.Dense grid) {
    Atom first = lowering.leaves.offsetOf(grid, List.of(row));
    eachWord((from, kind) -> {
      Atom word = builder.op(Op.PEEK, Kind.LONG, words, wordOf(row, from));
      builder.each(
          Constant.ZERO,
          bitsFrom(from),
          stepOf(kind),
          bit -> {
            Atom rest = op(Op.SHIFT_RIGHT, word, bit);
            Atom truth =
                kind == Kind.BOOL
                    ? op(Op.EQUAL, op(Op.AND, rest, Constant.whole(1)), Constant.whole(1))
                    : builder.op(Op.MASK_BITS, kind, rest);
            builder.effect(
                Op.STORE, grid.buffer(), op(Op.ADD, first, op(Op.ADD, from, bit)), truth);
          });
    });
  }

  /**
   * Gives the code each long's first column, and how to move its Bools: as masks, or one by one.
   */
  private void eachWord(BiConsumer<Atom, Kind> code) {
    Atom whole = op(Op.AND, width, Constant.index(-Long.SIZE));
    List<Atom> none = List.of(Constant.ZERO);
    List<Atom> done =
        builder.choose(
            lowering.setting.large(),
            () ->
                builder.attempt(
                    none,
                    () -> {
                      Atom fits =
                          op(
                              Op.EQUAL,
                              op(Op.REMAINDER, BITS, stepOf(Kind.BYTE_MASK)),
                              Constant.ZERO);
                      builder.check(fits, Site.of(Fault.OVERFLOW, place), List.of());
                      builder.each(
                          Constant.ZERO, whole, BITS, from -> code.accept(from, Kind.BYTE_MASK));
                      return List.of(whole);
                    }),
            () -> none);
    builder.each(done.getFirst(), width, BITS, from -> code.accept(from, Kind.BOOL));
  }

  private Atom bitsFrom(Atom column) {
    return op(Op.MIN, op(Op.SUBTRACT, width, column), BITS);
  }

  private Atom stepOf(Kind kind) {
    return kind == Kind.BOOL
        ? Constant.ONE
        : op(Op.MULTIPLY, builder.op(Op.LANE_COUNT, Kind.INDEX), Constant.index(Long.BYTES));
  }

  /** Sets the bits beyond the two ends of a row. */
  void extendRow(Atom words, Atom row) {
    Atom filling = border.filling();
    beyond(
        width,
        border.left(),
        border.right(),
        (column, source) -> {
          Atom bit =
              filling == null
                  ? op(
                      Op.AND,
                      op(Op.SHIFT_RIGHT, peek(words, row, source), source),
                      Constant.whole(1))
                  : bitOf(filling);
          Atom others =
              op(Op.XOR, op(Op.SHIFT_LEFT, Constant.whole(1), column), Constant.whole(-1));
          Atom word =
              op(
                  Op.OR,
                  op(Op.AND, peek(words, row, column), others),
                  op(Op.SHIFT_LEFT, bit, column));
          builder.effect(Op.STORE, words, wordOf(row, column), word);
        });
  }

  /** Sets the spare rows, once every other has been extended. */
  void extendColumns(Atom words) {
    Atom filling = border.filling();
    beyond(
        height,
        border.above(),
        border.below(),
        (row, source) -> {
          if (filling == null) {
            builder.effect(Op.COPY, words, startOf(row), words, startOf(source), pitch);
          } else {
            Atom word = op(Op.SUBTRACT, Constant.whole(0), bitOf(filling));
            builder.each(
                pitch, i -> builder.effect(Op.STORE, words, op(Op.ADD, startOf(row), i), word));
          }
        });
  }

  /** Gives the code each index beyond the ends of an axis, and the index that it stands for. */
  private void beyond(Atom size, int before, int after, BiConsumer<Atom, Atom> code) {
    UnaryOperator<Atom> low = index -> border.cyclic() ? op(Op.ADD, size, index) : Constant.ZERO;
    for (int i = -before; i < 0; i++) {
      code.accept(Constant.index(i), low.apply(Constant.index(i)));
    }
    for (int i = 0; i < after; i++) {
      code.accept(plus(size, i), border.cyclic() ? Constant.index(i) : plus(size, -1));
    }
  }

  private Atom peek(Atom words, Atom row, Atom column) {
    return builder.op(Op.PEEK, Kind.LONG, words, wordOf(row, column));
  }

  private Atom wordOf(Atom row, Atom column) {
    return op(Op.ADD, startOf(row), plus(op(Op.QUOTIENT, column, BITS), 1));
  }

  private Atom bitOf(Atom truth) {
    return op(Op.SELECT, truth, Constant.whole(1), Constant.whole(0));
  }

  private Atom plus(Atom index, int more) {
    return op(Op.ADD, index, Constant.index(more));
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
