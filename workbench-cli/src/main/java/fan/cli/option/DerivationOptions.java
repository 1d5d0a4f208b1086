package fan.cli.option;

import fan.core.Target;
import fan.core.Workbench;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.rewrite.Step;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to rewrite a program before acting on it. */
public final class DerivationOptions {
  @Option(
      names = "--script",
      paramLabel = "FILE",
      description = "First takes the steps of a .script file.")
  @Nullable Path script;

  @Option(
      names = "--optimize",
      description = "First searches for the cheapest program, after any script.")
  boolean optimize;

  public boolean isGiven() {
    return script != null || optimize;
  }

  /** The target is asked for only by a search, as the first use of {@code local} takes a while. */
  public List<Step> steps(Workbench workbench, Program program, Supplier<Target> target) {
    List<Step> steps = new ArrayList<>();
    if (script != null) {
      steps.addAll(workbench.script(program, Source.read(script), target));
    }
    if (optimize) {
      steps.addAll(workbench.optimize(Workbench.after(program, steps), target.get()).steps());
    }
    return steps;
  }
}
