package fan.cli.report;

import static java.util.stream.Collectors.joining;

import fan.core.run.Comparison;
import fan.cost.Estimate;
import fan.cost.formula.Numbers;
import fan.cost.machine.Machine;
import fan.cost.machine.Parameter;
import java.util.List;
import java.util.Locale;

/** Phrases that several reports share. */
public final class Words {
  private Words() {}

  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** Such as {@code 2.1x faster}. */
  public static String change(double before, double after) {
    if (before == after) {
      return "no change";
    }
    double ratio = Math.max(before, after) / Math.min(before, after);
    String amount =
        ratio < 1.0005
            ? "under 0.1%"
            : ratio < 1.1
                ? String.format(Locale.ROOT, "%.1f%%", 100 * (ratio - 1))
                : Double.isFinite(ratio) ? String.format(Locale.ROOT, "%.2fx", ratio) : "far";
    return amount + (after < before ? " faster" : " slower");
  }

  /** The machine and the values that a prediction rests on, with those that nobody gave. */
  public static String basis(Estimate estimate) {
    Machine machine = estimate.machine();
    String parameters =
        machine.parameters().entrySet().stream()
            .filter(each -> each.getKey() == Parameter.P || !machine.predictsSeconds())
            .map(each -> each.getKey().spelling() + " = " + Numbers.format(each.getValue()))
            .collect(joining(", "));
    List<Estimate.Value> given = estimate.values().stream().filter(Estimate.Value::given).toList();
    return "Machine %s (%s). %s".formatted(machine.name(), parameters, machine.description())
        + (given.isEmpty() ? "" : "\nGiven: " + values(given) + ".")
        + (estimate.taken().isEmpty()
            ? ""
            : "\nTaken: " + values(estimate.taken()) + "; --size and --set give others.");
  }

  private static String values(List<Estimate.Value> values) {
    return values.stream()
        .map(each -> each.symbol() + " = " + Numbers.format(each.value()))
        .collect(joining(", "));
  }

  public static String checked(Comparison comparison) {
    return "Checked on the reference interpreter: the same answers on "
        + (comparison.trials() == 1
            ? "the given inputs."
            : count(comparison.agreed(), "random input") + ".");
  }
}
