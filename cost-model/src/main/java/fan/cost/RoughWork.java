package fan.cost;

import fan.cost.formula.Quantity;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.lower.Workload;

/** The compiler's rough count of operations, by which it decides on threads, as a quantity. */
record RoughWork(Extents extents) {
  /** Before the steps inside are priced: the compiler has no estimates of the sizes there. */
  Quantity perElement(Pass pass) {
    return inside(pass).plus(Quantity.of(pass.inputs().size() + 1));
  }

  private Quantity inside(Step outer) {
    double fixed = 0;
    Quantity varying = Quantity.ZERO;
    for (Block block : Steps.blocks(outer)) {
      for (Step step : block.steps()) {
        switch (step) {
          case Pass inner -> varying = varying.plus(countOf(inner).times(perElement(inner)));
          case Step.Loop _ -> varying = varying.plus(inside(step).times(Workload.UNKNOWN));
          case Step.Choose _ -> varying = varying.plus(inside(step));
          default -> fixed += Workload.ofSimple(step);
        }
      }
    }
    return varying.plus(Quantity.of(fixed));
  }

  private Quantity countOf(Pass inner) {
    return extents.knows(inner.domain())
        ? extents.countOf(inner.domain())
        : Quantity.of(Workload.UNKNOWN);
  }
}
