package fan.plan;

import java.util.List;
import java.util.function.Consumer;

/** Steps that run in order. They may also read the values of the blocks around them. */
public record Block(List<Value> parameters, List<Step> steps, List<Value> results) {
  public Block {
    parameters = List.copyOf(parameters);
    steps = List.copyOf(steps);
    results = List.copyOf(results);
  }

  /** Visits each step and then the steps inside it, without entering procedures. */
  public void forEachStep(Consumer<Step> visit) {
    for (Step step : steps) {
      visit.accept(step);
      Steps.blocks(step).forEach(inner -> inner.forEachStep(visit));
    }
  }
}
