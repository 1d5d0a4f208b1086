package fan.spark;

import fan.core.cluster.Cluster;
import fan.core.cluster.ClusterRunner;
import fan.language.data.Data;
import fan.language.laws.Laws;
import fan.language.source.FanException;
import fan.language.tree.Program;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;

/** Runs programs on one Spark context, one after another. */
final class SparkCluster implements Cluster {
  private static final int MOST_STARTS = 3;

  private final JavaSparkContext spark;
  private final IdentityHashMap<List<Data>, List<Held>> residents = new IdentityHashMap<>();

  SparkCluster(JavaSparkContext spark) {
    this.spark = spark;
  }

  JavaSparkContext context() {
    return spark;
  }

  @Override
  public String master() {
    return spark.master();
  }

  @Override
  public int processors() {
    return spark.defaultParallelism();
  }

  @Override
  public ClusterRunner runner(Program original, Program chosen, Laws laws) {
    return new SparkRunner(this, original, chosen, laws);
  }

  /** Spark mends the loss of a block. If both copies of a checkpoint go, the run starts again. */
  synchronized <T> T run(Function<Blocks, T> work) {
    for (int starts = 1; ; starts++) {
      try (Blocks blocks = new Blocks(spark, processors())) {
        return work.apply(blocks);
      } catch (Exception e) {
        if (starts == MOST_STARTS
            || !String.valueOf(e.getMessage()).contains("CHECKPOINT_RDD_BLOCK")) {
          throw explained(e);
        }
      }
    }
  }

  /** Spark throws checked exceptions without declaring them. */
  private RuntimeException explained(Exception thrown) {
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      if (cause instanceof Stuck) {
        return new FanException(String.valueOf(cause.getMessage()), thrown);
      }
      if (cause instanceof InterruptedException) {
        spark.cancelAllJobs();
        Thread.currentThread().interrupt();
        return new CancellationException();
      }
    }
    if (thrown instanceof SparkException || spark.sc().isStopped()) {
      String words = String.valueOf(thrown.getMessage()).lines().findFirst().orElse("");
      return new FanException("Spark gave up: " + words, thrown);
    }
    return thrown instanceof RuntimeException own ? own : new IllegalStateException(thrown);
  }

  /** These inputs with their arrays in blocks, which stay until the connection is closed. */
  List<Held> resident(List<Data> inputs, Supplier<List<Held>> local) {
    Blocks home = new Blocks(spark, processors());
    return residents
        .computeIfAbsent(inputs, _ -> local.get().stream().map(home::distributed).toList())
        .stream()
        // Whoever reads one whole has to gather it, each time.
        .map(held ->
            held instanceof Held.Spread s
                ? new Held.Spread(s.stored, s.layout, s.hollow, s.depth, s.anchors)
                : held)
        .toList();
  }

  @Override
  public void close() {
    spark.stop();
  }
}
