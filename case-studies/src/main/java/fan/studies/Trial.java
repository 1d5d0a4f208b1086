package fan.studies;

import fan.core.Measured;
import fan.core.Target;
import fan.core.Workbench;
import fan.cost.Estimate;
import fan.cost.machine.Machine;
import fan.language.source.Source;
import fan.language.tree.Program;
import java.util.List;
import java.util.Map;

/**
 * The versions of one program, predicted and timed at one set of sizes. It is saved as JSON.
 *
 * @param counted the trips and yields of its inputs
 * @param versions the program as written comes first
 * @param chosen the place among them of what {@code optimize} gave
 */
record Trial(
    String program,
    Map<String, Long> sizes,
    Map<String, Double> counted,
    List<Version> versions,
    List<Change> changes,
    int chosen) {

  /** What a script makes of the program. */
  record Version(String script, Measured measured) {}

  /** One step of a derivation, by the places of the versions before and after it. */
  record Change(int from, int to) {}

  Measured measured(int version) {
    return versions.get(version).measured();
  }

  /** The same times, beside what the model predicts now. */
  Trial predictedAgain(Workbench workbench, Program original, Machine machine) {
    Target target = new Target(machine.with(counted), sizes);
    List<Version> again =
        versions.stream()
            .map(each -> {
              Source script = new Source(program + ".script", each.script());
              Program version =
                  Workbench.after(original, workbench.script(original, script, () -> target));
              return new Version(
                  each.script(), beside(workbench.cost(version, target), each.measured()));
            })
            .toList();
    return new Trial(program, sizes, counted, again, changes, chosen);
  }

  private static Measured beside(Estimate estimate, Measured old) {
    return new Measured(estimate.total().value(), old.times(), old.firstRunSeconds(), List.of());
  }
}
