package fan.plan.lower;

import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Op;
import fan.plan.lanes.LaneLoop;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A collector whose states for neighbouring stretches can be found apart and then merged. */
interface Tally extends Collector {
  List<Atom> empty();

  List<Atom> merge(Lowering at, List<Atom> first, List<Atom> second);

  /** Counts the elements. */
  record Count() implements Tally {
    @Override
    public List<Atom> empty() {
      return List.of(Constant.whole(0));
    }

    @Override
    public List<Atom> take(Lowering element, Atom position, List<Atom> state, boolean later) {
      return merge(element, state, List.of(Constant.whole(1)));
    }

    @Override
    public List<Atom> merge(Lowering at, List<Atom> first, List<Atom> second) {
      return List.of(at.builder.op(Op.ADD, first.getFirst(), second.getFirst()));
    }

    @Override
    public LaneLoop.Totals inLanes(Lowering at, List<Atom> state) {
      return new LaneLoop.Totals(state, empty(), (first, second) -> merge(at, first, second));
    }
  }

  /** Combines some of each element's values. A fold's total is {@code started} from the first. */
  record Total(Accumulator accumulator, List<Value> arguments, boolean started) implements Tally {
    @Override
    public List<Atom> empty() {
      return accumulator.empty();
    }

    @Override
    public List<Atom> take(Lowering element, Atom position, List<Atom> state, boolean later) {
      return accumulator.add(element, state, element.leavesOf(arguments), started || later);
    }

    @Override
    public List<Atom> merge(Lowering at, List<Atom> first, List<Atom> second) {
      return accumulator.merge(at, first, second);
    }

    @Override
    public LaneLoop.@Nullable Totals inLanes(Lowering at, List<Atom> state) {
      if (started || !Form.areScalars(accumulator.forms) || !accumulator.commutes()) {
        return null;
      }
      Lowering scalar = at.inner(at.setting.with(Setting.Spread.NOTHING));
      return new LaneLoop.Totals(state, empty(), (first, second) -> merge(scalar, first, second));
    }
  }
}
