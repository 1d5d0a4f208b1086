package fan.cli.option;

import fan.cost.simulate.Scheduling;
import fan.cost.simulate.Scheduling.Creation;
import fan.cost.simulate.Scheduling.Realism;
import fan.cost.simulate.Scheduling.Scheduler;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How a simulated machine shares out tasks. */
public final class SchedulingOptions {
  @Option(
      names = "--ideal",
      description = "No overheads and any number of processors: work, span and parallelism.")
  boolean ideal;

  @Option(
      names = "--no-overheads",
      description = "The machine's processors, with free messages and tasks.")
  boolean free;

  @Option(
      names = "--scheduler",
      paramLabel = "NAME",
      description = "stealing (the default), or generator: one processor feeds all the others.")
  Scheduler scheduler = Scheduling.DEFAULT.scheduler();

  @Option(
      names = "--eager",
      description = "Makes every possible task, where evaluate-and-die makes only stolen ones.")
  boolean eager;

  @Option(names = "--priorities", description = "Starts the tasks with the most work first.")
  boolean priorities;

  @Option(
      names = "--cutoff",
      paramLabel = "SIZE",
      description = "As if every divcon had `using threshold SIZE`.")
  @Nullable Long cutoff;

  @Option(names = "--seed", paramLabel = "N", description = "For the choice of whom to steal from.")
  long seed = Scheduling.DEFAULT.seed();

  public Scheduling scheduling() {
    Scheduling chosen =
        Scheduling.DEFAULT
            .with(scheduler)
            .with(eager ? Creation.EAGER : Creation.EVALUATE_AND_DIE)
            .with(ideal ? Realism.IDEAL : free ? Realism.NO_OVERHEADS : Realism.FULL)
            .withPriorities(priorities)
            .withSeed(seed);
    return cutoff == null ? chosen : chosen.withCutoff(cutoff);
  }
}
