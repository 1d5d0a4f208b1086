package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.source.Span;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The buffers of an array that is being made. If its elements' sizes do not depend on the element,
 * they are allocated ahead of the loop; otherwise the first element to be stored decides them.
 */
final class Storage {
  private final Builder builder;
  private final Leaves leaves;
  private final List<Form> forms;
  private final List<Atom> extent;
  private final Span place;
  private final int depth;
  private final @Nullable Destination destination;
  private final Map<Integer, Leaf.Dense> buffers = new HashMap<>();
  private final Map<Integer, Atom> piles = new HashMap<>();

  /** Finds room for one leaf of an array with these sizes. */
  interface Destination {
    Leaf.Dense find(int leaf, List<Atom> sizes);
  }

  /** {@code extent} has the sizes of the array, or for a filter the greatest length. */
  Storage(Lowering lowering, Value array, List<Atom> extent, Span place) {
    this.builder = lowering.builder;
    this.leaves = lowering.leaves;
    this.forms = Form.ofElements(array);
    this.extent = extent;
    this.place = place;
    this.depth = builder.depth();
    this.destination = lowering.destinations.get(array);
  }

  /** At a row-major position. */
  void put(Atom position, List<Leaf> element) {
    for (int i = 0; i < element.size(); i++) {
      leaves.copy(element.get(i), slot(i, position, element.get(i).sizes()));
    }
  }

  /** Where one leaf of an element belongs, after a check that it has the others' sizes. */
  Leaf.Dense slot(int leaf, Atom position, List<Atom> given) {
    Form form = forms.get(leaf);
    List<Atom> sizes = leaves.visible(given, form);
    if (!buffers.containsKey(leaf) && !piles.containsKey(leaf)) {
      builder.at(depth, () -> reserve(leaf, sizes));
    }
    Leaf.Dense buffer = buffers.get(leaf);
    List<Atom> agreed =
        buffer == null ? claimSizes(leaf, sizes) : Stmts.drop(extent.size(), buffer.sizes());
    int axis = 0;
    for (int rank : form.ranks()) {
      leaves.requireEqual(
          agreed.subList(axis, axis + rank), sizes.subList(axis, axis + rank), Fault.RAGGED, place);
      axis += rank;
    }
    Leaf.Dense whole = buffer == null ? claimBuffer(leaf, agreed) : buffer;
    List<Atom> flat = Stmts.join(List.of(leaves.product(extent)), agreed);
    return leaves.slot(
        new Leaf.Dense(form.kind(), whole.buffer(), whole.offset(), flat), List.of(position));
  }

  private void reserve(int leaf, List<Atom> sizes) {
    if (sizes.stream().anyMatch(size -> size.depth() > depth)) {
      piles.put(leaf, builder.op(Op.NEW_PILE, Kind.HANDLE, Constant.index(sizes.size())));
    } else {
      List<Atom> all = Stmts.join(extent, sizes);
      buffers.put(
          leaf,
          destination == null
              ? leaves.allocate(forms.get(leaf).kind(), all, place)
              : destination.find(leaf, all));
    }
  }

  private List<Atom> claimSizes(int leaf, List<Atom> sizes) {
    List<Atom> agreed = new ArrayList<>();
    for (Atom size : sizes) {
      Atom axis = Constant.index(agreed.size());
      agreed.add(builder.op(Op.CLAIM_SIZE, Kind.INDEX, pile(leaf), axis, size));
    }
    return agreed;
  }

  private Leaf.Dense claimBuffer(int leaf, List<Atom> inner) {
    Kind kind = forms.get(leaf).kind();
    List<Atom> all = Stmts.join(extent, inner);
    Atom buffer =
        builder.op(Op.CLAIM_BUFFER, kind.buffer(), pile(leaf), leaves.checkedProduct(all, place));
    return new Leaf.Dense(kind, buffer, Constant.ZERO, all);
  }

  private Atom pile(int leaf) {
    return Objects.requireNonNull(piles.get(leaf));
  }

  /** The finished array, which has these sizes. */
  List<Leaf> finish(List<Atom> sizes) {
    List<Leaf> array = new ArrayList<>();
    for (int leaf = 0; leaf < forms.size(); leaf++) {
      List<Atom> none = Collections.nCopies(forms.get(leaf).axes(), Constant.ZERO);
      if (!buffers.containsKey(leaf) && !piles.containsKey(leaf)) {
        reserve(leaf, none);
      }
      Leaf.Dense buffer = buffers.get(leaf);
      Leaf.Dense whole = buffer == null ? claimBuffer(leaf, claimSizes(leaf, none)) : buffer;
      List<Atom> all = Stmts.join(sizes, Stmts.drop(extent.size(), whole.sizes()));
      array.add(new Leaf.Dense(whole.kind(), whole.buffer(), whole.offset(), all));
    }
    return array;
  }
}
