package fan.plan.lower;

import fan.language.source.Span;
import fan.language.tree.Type;
import fan.plan.Step;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.List;

/** A {@code scatter}: its updates in order, into the base itself or into a copy. */
final class Scatters {
  private final Lowering lowering;
  private final Leaves leaves;
  private final Step.Scatter scatter;
  private final Span place;

  Scatters(Lowering lowering, Step.Scatter scatter) {
    this.lowering = lowering;
    this.leaves = lowering.leaves;
    this.scatter = scatter;
    this.place = scatter.origin().span();
  }

  List<Leaf> lower() {
    List<Leaf.Dense> targets =
        lowering.leavesOf(scatter.base()).stream()
            .map(
                leaf -> scatter.inPlace() ? leaves.stored(leaf, place) : leaves.copyOf(leaf, place))
            .toList();
    List<Atom> extent = lowering.sizesOf(scatter.updates());
    // The buffers go round the loop, so that no load from before it is taken for one after it.
    List<Atom> written =
        lowering.builder.loop(
            Constant.ZERO,
            leaves.product(extent),
            Constant.ONE,
            targets.stream().map(Leaf.Dense::buffer).toList(),
            (position, buffers) -> {
              List<Leaf> update =
                  leaves.at(lowering.leavesOf(scatter.updates()), indexOf(position, extent));
              write(update, inBuffers(targets, buffers));
              return buffers;
            });
    return List.copyOf(inBuffers(targets, written));
  }

  private List<Atom> indexOf(Atom position, List<Atom> extent) {
    return extent.size() == 1
        ? List.of(position)
        : List.of(
            lowering.builder.op(Op.QUOTIENT, position, extent.getLast()),
            lowering.builder.op(Op.REMAINDER, position, extent.getLast()));
  }

  private void write(List<Leaf> update, List<Leaf.Dense> targets) {
    int rank = ((Type.Array) scatter.base().type()).rank();
    List<Atom> index =
        leaves.checkedIndex(
            Leaves.atoms(update.subList(0, rank)), lowering.sizesOf(scatter.base()), place);
    List<Form> forms = Form.ofElements(scatter.base());
    for (int i = 0; i < targets.size(); i++) {
      Leaf value = update.get(rank + i);
      List<Atom> sizes = Stmts.drop(rank, targets.get(i).sizes());
      leaves.requireOneShape(sizes, value.sizes(), forms.get(i), place);
      leaves.copy(value, leaves.slot(targets.get(i), index));
    }
  }

  private static List<Leaf.Dense> inBuffers(List<Leaf.Dense> arrays, List<Atom> buffers) {
    List<Leaf.Dense> moved = new ArrayList<>();
    for (Leaf.Dense array : arrays) {
      moved.add(
          new Leaf.Dense(array.kind(), buffers.get(moved.size()), array.offset(), array.sizes()));
    }
    return moved;
  }
}
