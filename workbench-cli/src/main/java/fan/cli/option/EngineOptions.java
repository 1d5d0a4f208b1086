package fan.cli.option;

import fan.core.cluster.Cluster;
import fan.core.run.Runner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What runs a program. */
@Command
public final class EngineOptions {
  enum Name {
    JVM,
    REFERENCE,
    SPARK
  }

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  @Option(
      names = "--engine",
      paramLabel = "NAME",
      description = "jvm (the default); spark; or reference: the plain interpreter.")
  Name name = Name.JVM;

  @Option(
      names = "--master",
      paramLabel = "URL",
      description = "Spark's master, such as spark://HOST:7077; by default local[*].")
  @Nullable String master;

  public boolean isSpark() {
    if (master != null && name != Name.SPARK) {
      throw new ParameterException(command.commandLine(), "--master needs --engine spark");
    }
    return name == Name.SPARK;
  }

  /** Unless it is Spark. */
  public Runner.Engine inThisProcess() {
    return name == Name.REFERENCE ? Runner.Engine.REFERENCE : Runner.Engine.JVM;
  }

  /** Null unless it is Spark. With no master, {@code --threads} gives the local one's cores. */
  public @Nullable Cluster connect(int threads) {
    if (!isSpark()) {
      return null;
    }
    if (master != null && command.commandLine().getParseResult().hasMatchedOption("--threads")) {
      throw new ParameterException(
          command.commandLine(), "--master settles the number of cores, so leave out --threads");
    }
    String local = threads == Runner.allThreads() ? Cluster.LOCAL : "local[" + threads + "]";
    return Cluster.connect(master == null ? local : master);
  }
}
