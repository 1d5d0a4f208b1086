package fan.rewrite.search;

import fan.language.tree.Program;
import fan.rewrite.Rewriter;
import fan.rewrite.Step;
import fan.rewrite.term.Layout;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * Looks for the cheapest program that the rules can reach. A long program is explored a few
 * connected equations at a time. Budgets count programs, not seconds, so the result repeats.
 */
public final class Search {
  /** How many programs may be costed for each equation and definition. */
  private static final int BUDGET = 400;

  /** How many programs in a row may bring no gain: in a whole program, and in a part of one. */
  private static final int PATIENCE = 120;

  private static final int PATIENCE_IN_PART = 60;

  /** Why a search ended, from the most to the least conclusive. */
  public enum Stop {
    EXHAUSTED("no rule leads to a cheaper program, even by way of dearer ones"),
    NO_PROGRESS("the last programs that were tried brought no gain"),
    BUDGET_SPENT("its budget of programs was spent"),
    CANCELLED("it was cancelled");

    private final String reason;

    Stop(String reason) {
      this.reason = reason;
    }

    public String reason() {
      return reason;
    }
  }

  /**
   * The cheapest program that was found, and the way to it.
   *
   * @param explored how many programs were costed
   */
  public record Result(
      List<Step> steps, Program program, double before, double after, int explored, Stop stop) {}

  private final Rewriter rewriter;
  private final ToDoubleFunction<Program> cost;
  private final int budgetPerUnit;

  /** The cost must be a sum over the equations. */
  public Search(Rewriter rewriter, ToDoubleFunction<Program> cost) {
    this(rewriter, cost, BUDGET);
  }

  Search(Rewriter rewriter, ToDoubleFunction<Program> cost, int budgetPerUnit) {
    this.rewriter = rewriter;
    this.cost = cost;
    this.budgetPerUnit = budgetPerUnit;
  }

  public Result run(Program original) {
    return run(original, 0);
  }

  /**
   * For a cost that is only an estimate.
   *
   * @param leastGain the share of a short program's cost below which a gain is not believed
   */
  public Result run(Program original, double leastGain) {
    Layout layout = new Layout(original);
    int budget = budgetPerUnit * layout.units().size();
    List<Step> steps = new ArrayList<>();
    Set<String> settled = new HashSet<>();
    int explored = 0;
    Stop stop = Stop.EXHAUSTED;
    for (Part part = Part.next(layout, settled);
        !part.isEmpty() && stop.compareTo(Stop.BUDGET_SPENT) < 0;
        part = Part.next(layout, settled)) {
      Exploration exploration = new Exploration(rewriter, layout.program(), part, cost);
      Stop ended = exploration.run(part.isWhole() ? PATIENCE : PATIENCE_IN_PART, budget - explored);
      stop = ended.compareTo(stop) > 0 ? ended : stop;
      explored += exploration.explored();
      steps.addAll(exploration.bestSteps(part.isWhole() ? leastGain : 0));
      layout = steps.isEmpty() ? layout : new Layout(steps.getLast().program());
      Part.namesIn(layout).stream().filter(part::covers).forEach(settled::add);
    }
    Program best = layout.program();
    return new Result(
        List.copyOf(steps),
        best,
        cost.applyAsDouble(original),
        cost.applyAsDouble(best),
        explored,
        stop);
  }
}
