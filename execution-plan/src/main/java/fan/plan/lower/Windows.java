package fan.plan.lower;

import fan.language.source.Span;
import fan.language.tree.Skeleton;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.List;

/** The views of {@code part}, {@code partClamp} and {@code partFill}, which differ at the edges. */
final class Windows {
  private final Builder builder;
  private final Leaves leaves;
  private final Skeleton skeleton;
  private final Span place;
  private final List<Leaf> array;
  private final List<Form> elements;
  private final List<Atom> sizes;
  private final int rank;
  private final List<Leaf> filling;

  /** Before and after, for each axis. */
  private final List<Atom> reach;

  Windows(Lowering lowering, Step.Arrange step) {
    List<Value> operands = step.operands();
    this.builder = lowering.builder;
    this.leaves = lowering.leaves;
    this.skeleton = step.skeleton();
    this.place = step.origin().span();
    this.array = lowering.leavesOf(operands.getLast());
    this.elements = Form.ofElements(operands.getLast());
    this.sizes = lowering.sizesOf(operands.getLast());
    this.rank = sizes.size();
    int halo = operands.size() - 1 - 2 * rank;
    this.filling = lowering.leavesOf(operands.subList(0, halo));
    builder.when(builder.op(Op.NOT, leaves.anyZero(sizes)), this::checkFilling);
    this.reach =
        operands.subList(halo, halo + 2 * rank).stream()
            .map(count -> leaves.checkedSize(lowering.atomOf(count), place))
            .toList();
  }

  private void checkFilling() {
    for (int i = 0; i < filling.size(); i++) {
      List<Atom> own = Stmts.drop(rank, array.get(i).sizes());
      leaves.requireOneShape(own, filling.get(i).sizes(), elements.get(i), place);
    }
  }

  List<Leaf> lower() {
    List<Atom> window = new ArrayList<>();
    for (int axis = 0; axis < rank; axis++) {
      Atom both = builder.op(Op.ADD, wide(reach.get(2 * axis)), wide(reach.get(2 * axis + 1)));
      window.add(leaves.checkedSize(builder.op(Op.ADD, both, Constant.whole(1)), place));
    }
    builder.when(
        builder.op(Op.NOT, leaves.anyZero(sizes)), () -> leaves.checkedProduct(window, place));
    List<Leaf> windows = new ArrayList<>();
    for (int leaf = 0; leaf < array.size(); leaf++) {
      Leaf.View view = view(leaf, window, rank);
      Leaf inside = view(leaf, window, rank - 1);
      view.interior = new Leaf.Interior(rank, reach.get(2 * rank - 2), reach.getLast(), inside);
      windows.add(view);
    }
    return windows;
  }

  /** Windows that may cross the edge along so many of the first axes, and not along the others. */
  private Leaf.View view(int leaf, List<Atom> window, int crossing) {
    Leaf source = array.get(leaf);
    return leaves.view(
        source.kind(),
        Stmts.join(Stmts.join(sizes, window), Stmts.drop(rank, source.sizes())),
        index -> {
          List<Atom> at = new ArrayList<>();
          Atom within = Constant.TRUE;
          for (int axis = 0; axis < rank; axis++) {
            Atom shift = builder.op(Op.SUBTRACT, index.get(rank + axis), reach.get(2 * axis));
            if (axis >= crossing || shift.is(0)) {
              at.add(builder.op(Op.ADD, index.get(axis), shift));
              continue;
            }
            Atom wanted = builder.op(Op.ADD, wide(index.get(axis)), wide(shift));
            within =
                builder.op(Op.AND, within, builder.op(Op.BELOW, wanted, wide(sizes.get(axis))));
            at.add(broughtInside(wanted, sizes.get(axis)));
          }
          List<Atom> inner = Stmts.drop(2 * rank, index);
          Atom found = leaves.read(source, Stmts.join(at, inner));
          return filling.isEmpty()
              ? found
              : builder.op(Op.SELECT, within, found, leaves.read(filling.get(leaf), inner));
        });
  }

  private Atom broughtInside(Atom position, Atom size) {
    return skeleton == Skeleton.PART
        ? builder.op(Op.WRAP, Kind.INDEX, position, size)
        : leaves.clamped(position, builder.op(Op.SUBTRACT, size, Constant.ONE));
  }

  private Atom wide(Atom index) {
    return builder.convert(Kind.LONG, index);
  }
}
