package fan.plan.lower;

import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import fan.plan.lanes.LaneLoop;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One round of a {@link StencilLoop} for part of one row, from and to wherever a tile has its
 * grids.
 */
record StencilRound(Lowering lowering, StencilLoop loop, List<Atom> sizes) {
  /** Reads one leaf of the old grids. */
  interface Source {
    Atom read(int leaf, List<Atom> index);
  }

  /** Buffers of one shape, for each leaf of the grids. */
  List<Leaf.Dense> allocate(List<Atom> shape) {
    return Form.of(loop.grids()).stream()
        .map(form -> lowering.leaves.allocate(form.kind(), shape, loop.pass().origin().span()))
        .toList();
  }

  /** One row or another, of the same length. */
  Leaf.Dense either(Atom condition, Leaf.Dense first, Leaf.Dense second) {
    Builder builder = lowering.builder;
    return new Leaf.Dense(
        first.kind(),
        builder.op(Op.SELECT, condition, first.buffer(), second.buffer()),
        builder.op(Op.SELECT, condition, first.offset(), second.offset()),
        first.sizes());
  }

  /**
   * @param targets the row of each leaf of the next grids
   * @param row its index, which is empty in one dimension
   */
  void write(Source source, List<Leaf.Dense> targets, List<Atom> row, Atom from, Atom to) {
    Lowering step = lowering.inner(lowering.setting.alone().largeIf(Constant.TRUE));
    step.bind(loop.grids(), views(loop.grids(), source));
    loop.views().forEach(step::write);
    // Stand-ins for the pass's leaves show which of them each leaf of the next grids is.
    List<Leaf> made = views(loop.pass().results(), (_, index) -> index.getFirst());
    step.bind(loop.pass().results(), made);
    loop.projections().forEach(step::write);
    List<Leaf> next = step.leavesOf(loop.next());
    Builder builder = lowering.builder;
    Atom first =
        row.isEmpty() ? Constant.ZERO : builder.op(Op.MULTIPLY, row.getFirst(), sizes.getLast());
    Collector store =
        new Collector() {
          @Override
          public List<Atom> take(Lowering element, Atom position, List<Atom> state, boolean later) {
            List<Leaf> values = element.leavesOf(loop.pass().sink().arguments());
            List<Atom> column = List.of(builder.op(Op.SUBTRACT, position, first));
            for (int i = 0; i < targets.size(); i++) {
              int own = made.indexOf(next.get(i));
              Leaf value =
                  own < 0
                      ? element.leaves.at(next.get(i), Stmts.join(row, column))
                      : values.get(own);
              element.leaves.copy(value, element.leaves.slot(targets.get(i), column));
            }
            return state;
          }

          @Override
          public LaneLoop.Totals inLanes(Lowering at, List<Atom> state) {
            return LaneLoop.Totals.NONE;
          }
        };
    new Sweep(step, new Pipeline(loop.pass(), loop.pass().stages(), List.of(), store))
        .row(row, from, to, List.of());
  }

  private List<Leaf> views(List<Value> grids, Source source) {
    List<Form> forms = Form.of(grids);
    return IntStream.range(0, forms.size())
        .<Leaf>mapToObj(leaf ->
            lowering.leaves.view(forms.get(leaf).kind(), sizes, index -> source.read(leaf, index)))
        .toList();
  }
}
