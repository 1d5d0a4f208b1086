package fan.cost;

import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Procedure;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds the arrays that a pass's functions read from around it, rather than as its inputs. */
public final class Reads {
  private final Set<Value> defined = new HashSet<>();
  private final Set<Value> read = new LinkedHashSet<>();
  private final Set<Procedure> entered = new HashSet<>();

  private Reads() {}

  public static List<Value> capturedArrays(Pass pass) {
    return capturedBy(Steps.blocks(pass));
  }

  public static List<Value> capturedArrays(Procedure procedure) {
    return capturedBy(List.of(procedure.body()));
  }

  private static List<Value> capturedBy(List<Block> blocks) {
    Reads reads = new Reads();
    blocks.forEach(reads::visit);
    reads.read.removeAll(reads.defined);
    return List.copyOf(reads.read);
  }

  private void visit(Block block) {
    addArrays(block.parameters(), defined);
    for (Step step : block.steps()) {
      if (step instanceof Step.Compute) {
        continue;
      }
      addArrays(step.results(), defined);
      addArrays(Steps.operands(step), read);
      Steps.blocks(step).forEach(this::visit);
      Procedure procedure = Steps.procedure(step);
      if (procedure != null && entered.add(procedure)) {
        visit(procedure.body());
      }
    }
    addArrays(block.results(), read);
  }

  private static void addArrays(List<Value> values, Set<Value> set) {
    for (Value value : values) {
      if (value.isArray()) {
        set.add(value);
      }
    }
  }
}
