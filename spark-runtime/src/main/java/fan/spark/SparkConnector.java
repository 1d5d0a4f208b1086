package fan.spark;

import fan.core.cluster.Cluster;
import fan.language.interpret.Scalars;
import fan.language.source.FanException;
import fan.plan.Plan;
import fan.runtime.support.Task;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import tools.jackson.core.JsonParser;

/** Starts Spark. Its settings give way to system properties, such as -Dspark.executor.memory=8g. */
public final class SparkConnector implements Cluster.Connector {
  private static final String LOOPBACK = "127.0.0.1";
  private static final Duration TO_ANSWER = Duration.ofSeconds(10);
  private static final Duration FOR_AN_EXECUTOR = Duration.ofMinutes(2);
  private static final Duration FOR_THE_NEXT = Duration.ofSeconds(2);
  private static final Duration POLL = Duration.ofMillis(100);

  /** As the launcher's: vector code is a hundred times slower until the JIT has compiled it. */
  private static final String EXECUTOR_OPTIONS =
      "-XX:+UseParallelGC -XX:+UseTransparentHugePages -XX:Tier3DelayOn=100000 -XX:CompileCommand=quiet"
          + " -XX:CompileCommand=BackgroundCompilation,InLanes*::run,false"
          + " -XX:CompileCommand=CompileThresholdScaling,InLanes*::run,0.05";

  @Override
  public Cluster connect(String master) {
    SparkConf settings = settings(master);
    JavaSparkContext spark;
    try {
      spark = new JavaSparkContext(settings);
    } catch (Exception e) {
      throw new FanException("Spark did not start at `" + master + "`: " + e.getMessage(), e);
    }
    try {
      if (!spark.isLocal()) {
        awaitExecutors(spark);
      }
      return new SparkCluster(spark);
    } catch (RuntimeException e) {
      spark.stop();
      throw e;
    }
  }

  static SparkConf settings(String master) {
    SparkConf settings =
        new SparkConf()
            .setMaster(master)
            .setIfMissing("spark.app.name", "fan")
            .setIfMissing("spark.ui.enabled", "false")
            .setIfMissing("spark.driver.maxResultSize", "0")
            // Numbers hardly compress.
            .setIfMissing("spark.broadcast.compress", "false")
            .setIfMissing("spark.shuffle.compress", "false")
            .setIfMissing("spark.shuffle.spill.compress", "false")
            // A halo is small, and should go to its block rather than draw the block to it.
            .setIfMissing("spark.shuffle.reduceLocality.enabled", "false")
            .setIfMissing("spark.executor.defaultJavaOptions", EXECUTOR_OPTIONS);
    boolean local = master.startsWith("local");
    if (local || (master.startsWith("spark://") && reach(master).isLoopbackAddress())) {
      settings.set("spark.driver.bindAddress", LOOPBACK).set("spark.driver.host", LOOPBACK);
    }
    // With a secret that Spark makes up, so that no other user of this computer can send it code.
    return local
        ? settings.set("spark.ui.enabled", "false").set("spark.authenticate", "true")
        : settings.setIfMissing("spark.jars", ownJars());
  }

  /** Spark itself would try for a minute, and not say why. Gives the address that answered. */
  private static InetAddress reach(String master) {
    Exception last = null;
    for (String place : master.substring("spark://".length()).split(",", -1)) {
      try (Socket socket = new Socket()) {
        URI address = URI.create("spark://" + place);
        if (address.getHost() == null || address.getPort() < 0) {
          throw new IllegalArgumentException("write it as spark://HOST:PORT");
        }
        socket.connect(
            new InetSocketAddress(address.getHost(), address.getPort()),
            (int) TO_ANSWER.toMillis());
        return socket.getInetAddress();
      } catch (IOException | IllegalArgumentException e) {
        last = e;
      }
    }
    String cause = last == null ? "" : " (" + last.getMessage() + ")";
    throw new FanException(null, "no Spark master answers at " + master + cause);
  }

  /** What the executors need: the kernels' support, the tasks, and the reading of files. */
  private static String ownJars() {
    return String.join(
        ",",
        Stream.of(
                Scalars.class,
                Plan.class,
                Task.class,
                Cluster.class,
                JsonParser.class,
                SparkConnector.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation().toString())
            .distinct()
            .toList());
  }

  /** Blocks are cut for the cores that there are, so wait until no more executors come. */
  private static void awaitExecutors(JavaSparkContext spark) {
    int seen = 0;
    long deadline = System.nanoTime() + FOR_AN_EXECUTOR.toNanos();
    while (System.nanoTime() < deadline && !spark.sc().isStopped()) {
      int now = spark.sc().getExecutorIds().size();
      if (now > seen) {
        seen = now;
        deadline = System.nanoTime() + FOR_THE_NEXT.toNanos();
      }
      try {
        Thread.sleep(POLL);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new CancellationException();
      }
    }
    if (seen == 0) {
      throw new FanException(
          null,
          "no executor started at %s; its workers need free cores and memory, Spark %s and Java 25"
              .formatted(spark.master(), spark.version()));
    }
  }
}
