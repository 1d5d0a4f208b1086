package fan.plan.lower;

import fan.language.source.Span;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * A block's rows, in tiles of a few. The rows of each tile are copied side by side, so that the
 * code for a tile needs one register to find them all.
 */
final class TileRows {
  private final Builder builder;
  private final Leaves leaves;
  private final int rows;
  private final Atom from;
  private final Atom last;
  private final Atom tiles;
  private final Map<Leaf, Leaf.Dense> copies = new HashMap<>();

  /** The row after the last one that a tile has: none has any, if there are too few for one. */
  final Atom end;

  TileRows(Lowering lowering, int rows, Atom from, Atom to) {
    this.builder = lowering.builder;
    this.leaves = lowering.leaves;
    this.rows = rows;
    this.from = from;
    this.last = builder.op(Op.SUBTRACT, to, Constant.index(rows));
    this.end = builder.op(Op.SELECT, builder.op(Op.LESS, last, from), from, to);
    this.tiles = builder.dividedUp(builder.op(Op.SUBTRACT, end, from), Constant.index(rows));
  }

  /** Gives each tile's number and first row. The last tile is moved back to end with the block. */
  void each(BiConsumer<Atom, Atom> write) {
    builder.each(
        tiles,
        tile -> {
          Atom next = builder.op(Op.ADD, from, builder.op(Op.MULTIPLY, tile, Constant.index(rows)));
          write.accept(tile, builder.op(Op.MIN, next, last));
        });
  }

  /** Does nothing unless the leaf is a matrix. */
  void copy(Leaf leaf, Span place) {
    if (leaf.sizes().size() != 2 || copies.containsKey(leaf)) {
      return;
    }
    Atom length = leaf.sizes().getLast();
    Leaf.Dense copy =
        leaves.allocate(leaf.kind(), List.of(tiles, length, Constant.index(rows)), place);
    copies.put(leaf, copy);
    each((tile, first) ->
        builder.each(
            length,
            along -> {
              for (int i = 0; i < rows; i++) {
                Atom row = builder.op(Op.ADD, first, Constant.index(i));
                leaves.copy(
                    leaves.at(leaf, List.of(row, along)),
                    leaves.slot(copy, List.of(tile, along, Constant.index(i))));
              }
            }));
  }

  /** The leaf for the code of one row of one tile, which reads no other row. */
  Leaf inTile(Leaf leaf, Atom tile, Atom row) {
    Leaf.Dense copy = copies.get(leaf);
    return copy == null
        ? leaf
        : leaves.view(
            leaf.kind(),
            leaf.sizes(),
            index -> leaves.read(copy, List.of(tile, index.getLast(), row)));
  }
}
