package fan.core.cluster;

import fan.language.laws.Laws;
import fan.language.source.FanException;
import fan.language.tree.Program;
import java.util.ServiceLoader;

/**
 * A connection to Apache Spark, which the module {@code spark-runtime} provides. A process can have
 * one at a time.
 */
public interface Cluster extends AutoCloseable {
  /** All the cores of this computer. */
  String LOCAL = "local[*]";

  /** How {@code spark-runtime} is found, so that nothing else needs Spark to be there. */
  interface Connector {
    Cluster connect(String master);
  }

  /** Takes Spark's URL of a master. It returns once there are executors to run on. */
  static Cluster connect(String master) {
    return ServiceLoader.load(Connector.class)
        .findFirst()
        .orElseThrow(() ->
            new FanException(
                null,
                "Spark is not on the class path; start with the `fan` script, or depend on fan:spark-runtime"))
        .connect(master);
  }

  String master();

  /** The executors' cores. */
  int processors();

  /** See {@link fan.core.Workbench#runner(Program, Program, Cluster)}. */
  ClusterRunner runner(Program original, Program chosen, Laws laws);

  @Override
  void close();
}
