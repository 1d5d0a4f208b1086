package fan.plan.lower;

import fan.plan.Block;
import fan.plan.Plan;
import fan.plan.Procedure;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The values from around it that each procedure reads, itself or through those that it calls. */
public final class Captures {
  private final Map<Procedure, Survey> surveys = new HashMap<>();

  public Captures(Plan plan) {
    plan.procedures().forEach(procedure -> surveys.put(procedure, new Survey(procedure.body())));
    boolean grown = true;
    while (grown) {
      grown = false;
      for (Procedure procedure : plan.procedures().reversed()) {
        Survey survey = surveyOf(procedure);
        for (Procedure callee : survey.callees) {
          grown |= survey.read(of(callee));
        }
      }
    }
  }

  List<Value> of(Procedure procedure) {
    return List.copyOf(surveyOf(procedure).free);
  }

  /** The same for a step. */
  public List<Value> of(Step step) {
    Survey survey = new Survey(new Block(List.of(), List.of(step), List.of()));
    survey.callees.forEach(callee -> survey.read(of(callee)));
    return List.copyOf(survey.free);
  }

  private Survey surveyOf(Procedure procedure) {
    return Objects.requireNonNull(surveys.get(procedure));
  }

  private static final class Survey {
    private final Set<Value> defined = new HashSet<>();
    private final Set<Value> free = new LinkedHashSet<>();
    private final List<Procedure> callees = new ArrayList<>();

    Survey(Block body) {
      visit(body);
    }

    private void visit(Block block) {
      defined.addAll(block.parameters());
      for (Step step : block.steps()) {
        read(Steps.operands(step));
        Steps.blocks(step).forEach(this::visit);
        defined.addAll(step.results());
        Procedure callee = Steps.procedure(step);
        if (callee != null) {
          callees.add(callee);
        }
      }
      read(block.results());
    }

    /** Whether any of them is newly found to be free. */
    private boolean read(List<Value> values) {
      return free.addAll(
          values.stream().filter(v -> v.constant().isEmpty() && !defined.contains(v)).toList());
    }
  }
}
