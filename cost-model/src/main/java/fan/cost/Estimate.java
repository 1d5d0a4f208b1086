package fan.cost;

import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import fan.cost.machine.Machine;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Trees;
import java.util.List;
import java.util.Optional;

/**
 * What a program is predicted to cost, in the machine's unit.
 *
 * @param equations the entry program's, in order; they add up to the total
 * @param values every name that the program brings to its formula, with the number used for it
 * @param cutoffs one for each {@code divcon} and tournament that has no threshold
 */
public record Estimate(
    Machine machine,
    Quantity total,
    List<Equation> equations,
    List<Value> values,
    List<Cutoff> cutoffs) {

  /** One equation's cost, with what it calls and the delayed stages that it reads. */
  public record Equation(Binding binding, String name, Quantity cost, List<Charge> charges) {}

  /**
   * The cost of a pass, or of another step that is not free, over all the times that it runs.
   *
   * @param origin its node in the program's tree
   * @param bound what limits a pass, in a few words; empty for other steps
   */
  public record Charge(Expr origin, Quantity cost, boolean inOrder, String bound) {
    public boolean isPass() {
      return !bound.isEmpty();
    }
  }

  /** A size, an Int input, a trip count, a yield or a function's cost; given, or else taken. */
  public record Value(Symbol symbol, double value, boolean given) {}

  /** The values that nobody gave, which a report should state. */
  public List<Value> taken() {
    return values.stream().filter(value -> !value.given()).toList();
  }

  /** In the order that they run. */
  public List<Charge> charges() {
    return equations.stream().flatMap(equation -> equation.charges().stream()).toList();
  }

  /** What this very node is charged, apart from its operands. */
  public Optional<Quantity> costOf(Expr node) {
    return charges().stream()
        .filter(charge -> Trees.same(charge.origin(), node))
        .map(Charge::cost)
        .reduce(Quantity::plus);
  }
}
