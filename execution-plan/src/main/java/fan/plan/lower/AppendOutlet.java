package fan.plan.lower;

import fan.plan.Pass;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Op;
import java.util.List;

/** An {@code expand}. Each block grows an array of its own, so its function is called only once. */
final class AppendOutlet implements Outlet, Collector {
  private final Builder builder;
  private final Pass pass;
  private final Concatenation pieces;

  AppendOutlet(Lowering lowering, Pass pass) {
    this.builder = lowering.builder;
    this.pass = pass;
    this.pieces =
        new Concatenation(lowering, pass.results().getFirst().type(), pass.origin().span());
  }

  @Override
  public Collector whole() {
    return this;
  }

  @Override
  public List<Atom> start() {
    return pieces.empty();
  }

  @Override
  public List<Atom> take(Lowering element, Atom position, List<Atom> state, boolean later) {
    Atom length = pieces.lengthOf(pieces.arrayOf(state));
    Atom doubled = builder.op(Op.ADD, length, length);
    return pieces.append(state, element.leavesOf(pass.sink().arguments()), doubled);
  }

  @Override
  public Parts inParts(Atom blocks) {
    Slots parts = new Slots(builder, pieces.kinds(), blocks);
    return new Parts() {
      @Override
      public void block(Lowering at, Atom block, Atom from, Atom to, Sweeper sweeper) {
        parts.set(block, sweeper.sweep(AppendOutlet.this, from, to));
      }

      @Override
      public List<Atom> empty() {
        return pieces.empty();
      }

      @Override
      public List<Atom> gather() {
        Atom total =
            builder
                .loop(
                    Constant.ZERO,
                    blocks,
                    Constant.ONE,
                    List.of(Constant.whole(0)),
                    (block, sum) ->
                        List.of(builder.op(Op.ADD, sum.getFirst(), pieces.lengthOf(part(block)))))
                .getFirst();
        return builder.loop(
            Constant.ZERO,
            blocks,
            Constant.ONE,
            pieces.empty(),
            (block, state) -> pieces.append(state, part(block), total));
      }

      private List<Leaf> part(Atom block) {
        return pieces.arrayOf(parts.get(block));
      }
    };
  }

  @Override
  public List<Leaf> finish(List<Atom> state) {
    return pieces.arrayOf(state);
  }
}
