package fan.plan.lower;

import fan.language.source.Span;
import fan.language.tree.Type;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Range;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.List;

/**
 * An array that grows at its end, for {@code ++} and {@code expand}. It goes round a loop as atoms:
 * how many elements there is room for, and then its leaves, packed.
 */
final class Concatenation {
  private final Builder builder;
  private final Leaves leaves;
  private final Type.Array type;
  private final List<Form> forms;
  private final Span place;

  Concatenation(Lowering lowering, Type type, Span place) {
    this.builder = lowering.builder;
    this.leaves = lowering.leaves;
    this.type = (Type.Array) type;
    this.forms = Form.of(type);
    this.place = place;
  }

  List<Kind> kinds() {
    return Stmts.join(List.of(Kind.INDEX), Form.packed(forms));
  }

  List<Atom> empty() {
    List<Atom> state = new ArrayList<>(Lowering.nothing(kinds()));
    List<Kind> kinds = kinds();
    for (int i = 0; i < kinds.size(); i++) {
      if (!kinds.get(i).isScalar()) {
        state.set(i, builder.op(Op.ALLOCATE, kinds.get(i), Constant.ZERO));
      }
    }
    return state;
  }

  List<Leaf> arrayOf(List<Atom> state) {
    return Leaves.unpack(forms, Stmts.drop(1, state));
  }

  Atom lengthOf(List<Leaf> array) {
    return builder.convert(Kind.LONG, array.getFirst().sizes().getFirst());
  }

  /** Adds a piece. If it must make room, it makes enough for {@code hoped} elements in all. */
  List<Atom> append(List<Atom> state, List<Leaf> piece, Atom hoped) {
    return builder.choose(
        builder.op(Op.LESS, Constant.whole(0), lengthOf(piece)),
        () -> appendSome(state, piece, hoped),
        () -> state);
  }

  private List<Atom> appendSome(List<Atom> state, List<Leaf> piece, Atom hoped) {
    List<Leaf> sofar = arrayOf(state);
    Atom start = sofar.getFirst().sizes().getFirst();
    builder.when(
        builder.op(Op.LESS, Constant.ZERO, start),
        () -> {
          List<Form> elements = Form.of(type.element());
          for (int i = 0; i < piece.size(); i++) {
            leaves.requireOneShape(
                inner(sofar.get(i)), inner(piece.get(i)), elements.get(i), place);
          }
        });
    Atom length = leaves.checkedSize(builder.op(Op.ADD, lengthOf(sofar), lengthOf(piece)), place);
    List<Atom> room =
        builder.choose(
            builder.op(Op.LESS, state.getFirst(), length),
            () ->
                enlarged(
                    sofar, piece, builder.op(Op.MAX, hoped, builder.convert(Kind.LONG, length))),
            () ->
                Stmts.join(
                    List.of(state.getFirst()),
                    sofar.stream().map(Concatenation::bufferOf).toList()));
    List<Leaf> longer = new ArrayList<>();
    for (Leaf part : piece) {
      List<Atom> sizes = Stmts.join(List.of(length), inner(part));
      Leaf.Dense whole =
          new Leaf.Dense(part.kind(), room.get(1 + longer.size()), Constant.ZERO, sizes);
      Atom offset = leaves.offsetOf(whole, List.of(start));
      leaves.copy(part, new Leaf.Dense(part.kind(), whole.buffer(), offset, part.sizes()));
      longer.add(whole);
    }
    return Stmts.join(List.of(room.getFirst()), leaves.pack(longer, place));
  }

  /** The new capacity, and a buffer for each leaf that holds what there is so far. */
  private List<Atom> enlarged(List<Leaf> sofar, List<Leaf> piece, Atom wanted) {
    Atom capacity = leaves.clamped(wanted, Constant.whole(Range.MOST_ELEMENTS));
    List<Atom> room = new ArrayList<>(List.of(capacity));
    for (int i = 0; i < piece.size(); i++) {
      Leaf old = sofar.get(i);
      List<Atom> sizes = Stmts.join(List.of(capacity), inner(piece.get(i)));
      room.add(leaves.allocate(old.kind(), sizes, place).buffer());
      leaves.copy(old, new Leaf.Dense(old.kind(), room.getLast(), Constant.ZERO, old.sizes()));
    }
    return room;
  }

  private static Atom bufferOf(Leaf stored) {
    return ((Leaf.Dense) stored).buffer();
  }

  private static List<Atom> inner(Leaf array) {
    return Stmts.drop(1, array.sizes());
  }
}
