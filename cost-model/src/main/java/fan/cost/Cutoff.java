package fan.cost;

import fan.cost.formula.Numbers;
import fan.cost.machine.Machine;
import fan.language.tree.Expr;
import java.util.List;

/**
 * Where a {@code divcon} or a tournament with no threshold stops making tasks.
 *
 * @param number that of its procedure in the plan
 * @param size a problem of a smaller size is solved by plain recursion; minus infinity if the work
 *     of a problem cannot be inferred from its size
 * @param grain the least work that the machine gains from dividing, in its unit
 */
public record Cutoff(int number, Expr origin, double size, double grain) {
  static final double NONE = Double.NEGATIVE_INFINITY;

  public boolean isInferred() {
    return size != NONE;
  }

  /** A sentence for a report. */
  public String describe(Machine machine) {
    String subject =
        "The %s at %d:%d "
            .formatted(
                ((Expr.Call) origin).skeleton().spelling(),
                origin.span().line(),
                origin.span().column());
    return subject
        + (isInferred()
            ? "has the cut-off %s: a smaller problem is inferred to take under %s, and makes no tasks."
                .formatted(
                    Numbers.format(size),
                    machine.format(grain) + (machine.predictsSeconds() ? "" : " operations"))
            : "has no cut-off, as a problem's work does not follow from its size; it makes tasks on demand.");
  }

  /** By number, as the runtime and the simulator read them. */
  public static double[] sizesOf(List<Cutoff> cutoffs) {
    double[] sizes = new double[cutoffs.stream().mapToInt(Cutoff::number).max().orElse(-1) + 1];
    cutoffs.forEach(each -> sizes[each.number] = each.size);
    return sizes;
  }
}
