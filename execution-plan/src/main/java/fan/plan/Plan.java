package fan.plan;

import java.util.List;
import java.util.function.Consumer;

/**
 * A program as first-order control flow around passes: what the cost model prices and the runtime
 * compiles.
 *
 * @param main from the values of the inputs, in order, to those of the outputs
 * @param procedures all that {@code main} reaches
 */
public record Plan(Block main, List<Procedure> procedures) {
  public Plan {
    procedures = List.copyOf(procedures);
  }

  /** Visits every step. One in a delayed stage is visited for each pass that reads it. */
  public void forEachStep(Consumer<Step> visit) {
    main.forEachStep(visit);
    procedures.forEach(procedure -> procedure.body().forEachStep(visit));
  }
}
