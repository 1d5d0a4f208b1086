package fan.plan.lower;

import fan.language.data.Fault;
import fan.plan.Pass;
import fan.plan.Step;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Range;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import fan.plan.kernel.Var;
import fan.plan.lanes.LaneLoop;
import fan.plan.lanes.NoLanes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tries some neighbouring elements of a pass in lanes, if they are enough to be worth it. */
record LaneAttempt(Lowering lowering, Pass pass, Atom from, Atom to, LaneLoop.Totals totals) {
  /** Writes the code for one element, and gives the next total. */
  interface Element {
    List<Atom> write(Lowering lane, Atom index, List<Atom> total);
  }

  /** The index that it got to, and then the total so far. Null if the code has no form in lanes. */
  @Nullable List<Atom> write(Element element) {
    if (!lowering.routines.lanes
        || Workload.contains(pass, Workload::isOpaque)
        || Workload.contains(
            pass, step -> step instanceof Step.Loop loop && loop.searchesByDivision())) {
      return null;
    }
    Builder builder = lowering.builder;
    Atom length = builder.op(Op.SUBTRACT, to, from);
    Atom enough = builder.op(Op.LESS_OR_EQUAL, Constant.index(LaneLoop.FEWEST_ELEMENTS), length);
    try {
      List<Atom> reached =
          builder.choose(
              builder.op(Op.AND, lowering.setting.large(), enough),
              () -> inLanes(element),
              () -> Stmts.join(List.of(from), totals.before()));
      Atom next = builder.op(Op.MAX, reached.getFirst(), Constant.ZERO);
      return Stmts.join(List.of(next), Stmts.drop(1, reached));
    } catch (NoLanes scalar) {
      return null;
    }
  }

  private List<Atom> inLanes(Element element) {
    Builder builder = lowering.builder;
    Lowering lane = lowering.inner(lowering.setting.with(Setting.Spread.NOTHING));
    Var index = builder.parameter(Kind.INDEX, Range.SIZES);
    Body one =
        builder.body(
            Stmts.join(List.of(index), builder.parameters(Builder.kinds(totals.before()))),
            all -> element.write(lane, index, Stmts.drop(1, all)));
    Site doubted = Site.of(Fault.OVERFLOW, pass.origin().span());
    return new LaneLoop(builder, lowering.routines.unit, from, to, totals, doubted)
        .write(one, lowering.setting.sharers());
  }
}
