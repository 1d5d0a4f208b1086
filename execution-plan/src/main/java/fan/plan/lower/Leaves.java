package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.source.Span;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Range;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Writes the code that reads, copies and measures leaves. */
final class Leaves {
  private final Builder builder;

  Leaves(Builder builder) {
    this.builder = builder;
  }

  Leaf.View view(Kind kind, List<Atom> sizes, Function<List<Atom>, Atom> reader) {
    return new Leaf.View(kind, sizes, builder.depth(), reader);
  }

  /** What is at some indices along its first axes, which must be in range. */
  Leaf at(Leaf leaf, List<Atom> index) {
    List<Atom> rest = Stmts.drop(index.size(), leaf.sizes());
    return switch (leaf) {
      case Leaf.Single single -> single;
      case Leaf.View view ->
          rest.isEmpty()
              ? new Leaf.Single(view.reader.apply(index))
              : view(view.kind(), rest, inner -> view.reader.apply(Stmts.join(index, inner)));
      case Leaf.Dense dense -> {
        Atom offset = offsetOf(dense, index);
        yield rest.isEmpty()
            ? new Leaf.Single(builder.op(Op.LOAD, dense.kind(), dense.buffer(), offset))
            : new Leaf.Dense(dense.kind(), dense.buffer(), offset, rest);
      }
    };
  }

  List<Leaf> at(List<Leaf> leaves, List<Atom> index) {
    return leaves.stream().map(leaf -> at(leaf, index)).toList();
  }

  Atom read(Leaf leaf, List<Atom> index) {
    return at(leaf, index).atom();
  }

  /** Adds the axes from the outermost, so that each loop around it has only its own to add. */
  Atom offsetOf(Leaf.Dense dense, List<Atom> index) {
    Atom offset = dense.offset();
    for (int axis = 0; axis < index.size(); axis++) {
      Atom stride = product(Stmts.drop(axis + 1, dense.sizes()));
      offset = builder.op(Op.ADD, offset, builder.op(Op.MULTIPLY, index.get(axis), stride));
    }
    return offset;
  }

  Atom product(List<Atom> sizes) {
    return sizes.stream().reduce(Constant.ONE, (a, b) -> builder.op(Op.MULTIPLY, a, b));
  }

  /** The product of sizes, or an error if no array can be so large. */
  Atom checkedProduct(List<Atom> sizes, Span place) {
    Atom count = Constant.whole(1);
    for (Atom size : sizes) {
      Atom exact = builder.op(Op.MULTIPLY, count, builder.convert(Kind.LONG, size));
      count = builder.op(Op.MIN, exact, Constant.whole(Range.MOST_ELEMENTS + 1));
    }
    return checkedSize(count, place);
  }

  /** An Int as a size. It is clamped too, as it may be used ahead of a check inside a loop. */
  Atom checkedSize(Atom count, Span place) {
    Atom zero = Constant.whole(0);
    Atom most = Constant.whole(Range.MOST_ELEMENTS);
    builder.check(
        builder.op(Op.LESS_OR_EQUAL, zero, count),
        Site.of(Fault.NEGATIVE_SIZE, place),
        List.of(count));
    builder.check(
        builder.op(Op.LESS_OR_EQUAL, count, most), Site.of(Fault.TOO_LARGE, place), List.of());
    return clamped(count, most);
  }

  Atom clamped(Atom count, Atom most) {
    Atom limit = builder.convert(Kind.LONG, most);
    return builder.convert(
        Kind.INDEX, builder.op(Op.MAX, builder.op(Op.MIN, count, limit), Constant.whole(0)));
  }

  Leaf.Dense allocate(Kind kind, List<Atom> sizes, Span place) {
    Atom buffer = builder.op(Op.ALLOCATE, kind.buffer(), checkedProduct(sizes, place));
    return new Leaf.Dense(kind, buffer, Constant.ZERO, sizes);
  }

  /** The target has the source's sizes, which are none for a scalar. */
  void copy(Leaf source, Leaf.Dense target) {
    switch (source) {
      case Leaf.Single single ->
          builder.effect(Op.STORE, target.buffer(), target.offset(), single.atom());
      case Leaf.Dense dense -> {
        if (!dense.buffer().equals(target.buffer())) {
          Atom count = product(target.sizes());
          builder.effect(
              Op.COPY, target.buffer(), target.offset(), dense.buffer(), dense.offset(), count);
        }
      }
      case Leaf.View view ->
          builder.each(
              target.sizes().getFirst(), i -> copy(at(view, List.of(i)), slot(target, List.of(i))));
    }
  }

  /** Where an element belongs. */
  Leaf.Dense slot(Leaf.Dense array, List<Atom> index) {
    return new Leaf.Dense(
        array.kind(),
        array.buffer(),
        offsetOf(array, index),
        Stmts.drop(index.size(), array.sizes()));
  }

  /** A view is stored once, where it was made, and not in each round of a loop that asks for it. */
  Leaf.Dense stored(Leaf array, Span place) {
    if (!(array instanceof Leaf.View view)) {
      return (Leaf.Dense) array;
    }
    if (view.stored == null) {
      builder.at(view.depth, () -> view.stored = copyOf(view, place));
    }
    return Objects.requireNonNull(view.stored);
  }

  Leaf.Dense copyOf(Leaf array, Span place) {
    Leaf.Dense target = allocate(array.kind(), array.sizes(), place);
    copy(array, target);
    return target;
  }

  /** As atoms, which can go round a loop or into a routine: an array's buffer, offset and sizes. */
  List<Atom> pack(List<Leaf> leaves, Span place) {
    List<Atom> atoms = new ArrayList<>();
    for (Leaf leaf : leaves) {
      if (leaf instanceof Leaf.Single single) {
        atoms.add(single.atom());
      } else {
        Leaf.Dense dense = stored(leaf, place);
        atoms.add(dense.buffer());
        atoms.add(dense.offset());
        atoms.addAll(dense.sizes());
      }
    }
    return atoms;
  }

  static List<Leaf> unpack(List<Form> forms, List<Atom> packed) {
    Iterator<Atom> atoms = packed.iterator();
    List<Leaf> leaves = new ArrayList<>();
    for (Form form : forms) {
      Atom first = atoms.next();
      if (form.ranks().isEmpty()) {
        leaves.add(new Leaf.Single(first));
        continue;
      }
      Atom offset = atoms.next();
      List<Atom> sizes = new ArrayList<>();
      while (sizes.size() < form.axes()) {
        sizes.add(atoms.next());
      }
      leaves.add(new Leaf.Dense(form.kind(), first, offset, sizes));
    }
    return leaves;
  }

  /** The sizes as a user sees them: 0 inside an empty array. */
  List<Atom> visible(List<Atom> sizes, Form form) {
    List<Atom> visible = new ArrayList<>();
    for (int rank : form.ranks()) {
      Atom hidden = anyZero(visible);
      for (Atom size : sizes.subList(visible.size(), visible.size() + rank)) {
        visible.add(builder.op(Op.SELECT, hidden, Constant.ZERO, size));
      }
    }
    return visible;
  }

  Atom anyZero(List<Atom> sizes) {
    Atom any = Constant.FALSE;
    for (Atom size : sizes) {
      any = builder.op(Op.OR, any, builder.op(Op.EQUAL, size, Constant.ZERO));
    }
    return any;
  }

  void requireEqual(List<Atom> first, List<Atom> second, Fault fault, Span place) {
    for (int axis = 0; axis < first.size(); axis++) {
      builder.check(
          builder.op(Op.EQUAL, first.get(axis), second.get(axis)),
          twoHalves(fault, place),
          Stmts.join(first, second));
    }
  }

  /** Requires two elements of one array to have the same sizes. */
  void requireOneShape(List<Atom> first, List<Atom> second, Form form, Span place) {
    List<Atom> a = visible(first, form);
    List<Atom> b = visible(second, form);
    int axis = 0;
    for (int rank : form.ranks()) {
      requireEqual(a.subList(axis, axis + rank), b.subList(axis, axis + rank), Fault.RAGGED, place);
      axis += rank;
    }
  }

  /** The index as positions, or an error if it is outside these sizes. */
  List<Atom> checkedIndex(List<Atom> index, List<Atom> sizes, Span place) {
    for (int axis = 0; axis < index.size(); axis++) {
      builder.check(
          builder.op(Op.BELOW, index.get(axis), builder.convert(Kind.LONG, sizes.get(axis))),
          twoHalves(Fault.INDEX, place),
          Stmts.join(index, sizes.subList(0, index.size())));
      builder.assumeBelowSomething(index.get(axis));
    }
    return index.stream().map(each -> builder.convert(Kind.INDEX, each)).toList();
  }

  /** For a message that names two numbers, or two pairs. */
  private static Site twoHalves(Fault fault, Span place) {
    return new Site(
        place,
        n ->
            n.length == 2
                ? fault.at(place, n[0], n[1])
                : fault.at(place, "(" + n[0] + ", " + n[1] + ")", "(" + n[2] + ", " + n[3] + ")"));
  }

  static List<Leaf> singles(List<Atom> atoms) {
    return atoms.stream().<Leaf>map(Leaf.Single::new).toList();
  }

  static List<Atom> atoms(List<Leaf> singles) {
    return singles.stream().map(Leaf::atom).toList();
  }
}
