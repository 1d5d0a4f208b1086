package fan.cost;

import fan.cost.formula.Quantity;
import fan.language.tree.Expr;
import fan.language.tree.ScalarOp;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Procedure;
import fan.plan.Schedule;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a recursive procedure's control flow says about its recurrence.
 *
 * @param branching the most calls to itself on one path through its body
 * @param measures Ints, in terms of its parameters, any of which ends the recursion by reaching 0
 */
record RecursionShape(int branching, List<Quantity> measures) {

  static RecursionShape of(Procedure procedure, Extents extents) {
    Reader reader = new Reader(procedure, extents);
    int branching = reader.callsOnAPath(procedure.body());
    if (!reader.recursInALoop) {
      reader.findGuards(procedure.body());
    }
    return new RecursionShape(branching, reader.measures);
  }

  private static final class Reader {
    private final Procedure procedure;
    private final Extents extents;
    private final Map<Value, Step> definitions = new HashMap<>();
    private final List<Quantity> measures = new ArrayList<>();
    private boolean recursInALoop;

    Reader(Procedure procedure, Extents extents) {
      this.procedure = procedure;
      this.extents = extents;
      procedure.body().forEachStep(step -> step.results().forEach(v -> definitions.put(v, step)));
    }

    int callsOnAPath(Block block) {
      return block.steps().stream().mapToInt(this::callsOnAPath).sum();
    }

    private int callsOnAPath(Step step) {
      if (step instanceof Step.Call call) {
        return call.procedure().equals(procedure) ? 1 : 0;
      }
      // The other branch makes the same calls, without tasks.
      if (step instanceof Pass pass && pass.schedule().kind() == Schedule.Kind.TASKS) {
        return 0;
      }
      int inside = Steps.blocks(step).stream().mapToInt(this::callsOnAPath).max().orElse(0);
      recursInALoop |= inside > 0 && !(step instanceof Step.Choose);
      return inside;
    }

    /** Follows the choices that every recursive call lies under. */
    void findGuards(Block block) {
      List<Step> recurring = block.steps().stream().filter(s -> callsOnAPath(s) > 0).toList();
      if (recurring.size() == 1 && recurring.getFirst() instanceof Step.Choose choice) {
        if (callsOnAPath(choice.whenTrue()) == 0) {
          addMeasures(choice.condition(), true);
          findGuards(choice.whenFalse());
        } else if (callsOnAPath(choice.whenFalse()) == 0) {
          addMeasures(choice.condition(), false);
          findGuards(choice.whenTrue());
        }
      }
    }

    /** Adds a measure for each comparison that can by itself give the condition this value. */
    private void addMeasures(Value condition, boolean ending) {
      ScalarOp anyOperandDecides = ending ? ScalarOp.OR : ScalarOp.AND;
      switch (definitions.get(condition)) {
        case Step.Compute step when step.op() == ScalarOp.NOT ->
            addMeasures(step.operands().getFirst(), !ending);
        case Step.Compute step when step.op() == anyOperandDecides ->
            step.operands().forEach(operand -> addMeasures(operand, ending));
        case Step.Compute step -> addComparison(step, ending);
        case Step.Choose choice
            when choice.origin().expr() instanceof Expr.Operation written
                && written.op() == anyOperandDecides -> {
          addMeasures(choice.condition(), ending);
          addMeasures(
              (ending ? choice.whenFalse() : choice.whenTrue()).results().getFirst(), ending);
        }
        case null, default -> {}
      }
    }

    private void addComparison(Step.Compute comparison, boolean ending) {
      Quantity left = extents.valueOf(comparison.operands().getFirst());
      Quantity right = extents.valueOf(comparison.operands().getLast());
      if (left == null || right == null) {
        return;
      }
      Quantity above = left.minus(right);
      Quantity below = right.minus(left);
      switch (comparison.op()) {
        case LESS_OR_EQUAL -> measures.add(ending ? above : below.plus(Quantity.ONE));
        case LESS -> measures.add(ending ? above.plus(Quantity.ONE) : below);
        case GREATER_OR_EQUAL -> measures.add(ending ? below : above.plus(Quantity.ONE));
        case GREATER -> measures.add(ending ? below.plus(Quantity.ONE) : above);
        case EQUAL, NOT_EQUAL -> {
          if (ending == (comparison.op() == ScalarOp.EQUAL)) {
            measures.addAll(List.of(above, below));
          }
        }
        default -> {}
      }
    }
  }
}
