package fan.cli.option;

import fan.core.Target;
import fan.core.Workbench;
import fan.core.data.Inputs;
import fan.core.measure.Ranges;
import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.language.source.FanException;
import fan.language.tree.Program;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The machine and the sizes to predict for. */
@Command
public final class TargetOptions {
  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--machine",
      paramLabel = "NAME_OR_FILE",
      description =
          "local (the default), paper, cluster, cloud, laptop, server, spark, or a TOML file.")
  @Nullable String machine;

  private Supplier<Machine> usual = () -> Machines.named(Machines.LOCAL);

  @Option(
      names = "--set",
      paramLabel = "NAME=NUMBER",
      split = ",",
      description = "A parameter of the machine, or a trip count: --set p=64.")
  Map<String, Double> settings = new LinkedHashMap<>();

  @Option(
      names = "--size",
      paramLabel = "NAME=NUMBER",
      description = "A size or an Int input: --size n=1e6. Real inputs give their own.")
  List<String> sizes = new ArrayList<>();

  /** Another machine for when none is named. */
  public void byDefault(Supplier<Machine> unnamed) {
    usual = unnamed;
  }

  /** The one target that the options name. */
  public Target target(Workbench workbench, Program program, Inputs inputs) {
    List<Target> targets = sweep(workbench, program, inputs);
    if (targets.size() > 1) {
      throw wrongCall("only `fan measure` takes several values for one size");
    }
    return targets.getFirst();
  }

  /** A target for each combination of the sizes, where {@code --size n=1e4,1e6} lists several. */
  public List<Target> sweep(Workbench workbench, Program program, Inputs inputs) {
    List<Map<String, Long>> combinations = combinations();
    Machine chosen = machine();
    workbench.checkNames(program, new Target(chosen, combinations.getFirst()));
    return Ranges.with(inputs, combinations).stream()
        .map(each -> new Target(chosen, each))
        .toList();
  }

  private Machine machine() {
    Machine chosen = machine == null ? usual.get() : Machines.named(machine);
    for (var setting : settings.entrySet()) {
      chosen = chosen.with(setting.getKey(), setting.getValue());
    }
    return chosen;
  }

  private List<Map<String, Long>> combinations() {
    try {
      return Ranges.sizes(sizes);
    } catch (FanException wrong) {
      throw wrongCall("--size: " + wrong.diagnostics().getFirst().message());
    }
  }

  private ParameterException wrongCall(String message) {
    return new ParameterException(command.commandLine(), message);
  }
}
