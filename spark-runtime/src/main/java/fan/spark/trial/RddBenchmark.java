package fan.spark.trial;

import fan.core.Entry;
import fan.core.Gallery;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.cluster.Cluster;
import fan.core.cluster.ClusterCalibration;
import fan.core.cluster.ClusterRunner;
import fan.core.run.Runner;
import fan.core.run.Stopwatch;
import fan.core.run.Times;
import fan.language.data.Data;
import fan.language.tree.Program;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.StatCounter;

/**
 * Times two case studies on Spark beside the same jobs on RDDs of numbers. Both sides have their
 * input cached on the executors. Arguments: the size, and the master.
 */
public final class RddBenchmark {
  private static final double TOLERANCE = 1e-9;

  private final Workbench workbench = Workbench.open();
  private final Cluster cluster;
  private final JavaSparkContext spark;
  private final int size;

  /** What a stretch of numbers adds to the maximum segment sum. */
  private record Segment(long best, long prefix, long suffix, long sum) implements Serializable {
    Segment then(Segment next) {
      return new Segment(
          Math.max(Math.max(best, next.best), suffix + next.prefix),
          Math.max(prefix, sum + next.prefix),
          Math.max(next.suffix, suffix + next.sum),
          sum + next.sum);
    }
  }

  private RddBenchmark(Cluster cluster, int size) {
    this.cluster = cluster;
    this.spark = JavaSparkContext.fromSparkContext(SparkContext.getOrCreate());
    this.size = size;
  }

  public static void main(String[] arguments) {
    int size = arguments.length > 0 ? (int) Double.parseDouble(arguments[0]) : 1 << 26;
    try (Cluster cluster = Cluster.connect(arguments.length > 1 ? arguments[1] : Cluster.LOCAL)) {
      RddBenchmark benchmark = new RddBenchmark(cluster, size);
      System.out.printf("n = %d, %d cores%n", size, cluster.processors());
      benchmark.segmentSum();
      benchmark.statistics();
    }
  }

  private static long numberAt(long index) {
    return Math.floorMod((index * index * 0x9E3779B97F4A7C15L) >>> 40, 2001L) - 1000;
  }

  private JavaRDD<Long> numbers() {
    long all = size;
    int parts = cluster.processors();
    return spark
        .parallelize(IntStream.range(0, parts).boxed().toList(), parts)
        .flatMap(part ->
            LongStream.range(all * part / parts, all * (part + 1) / parts)
                .map(RddBenchmark::numberAt)
                .iterator());
  }

  private void segmentSum() {
    JavaRDD<Long> x = numbers().cache();
    // `reduce` would merge the partitions in any order, and this operator does not commute.
    Supplier<double[]> plain =
        () -> {
          List<Segment> parts =
              x.map(v -> new Segment(v, v, v, v)).mapPartitions(RddBenchmark::inOrder).collect();
          return new double[] {inOrder(parts.iterator()).next().best()};
        };
    compare("mss", plain, Data.of(LongStream.range(0, size).map(RddBenchmark::numberAt).toArray()));
    x.unpersist(true);
  }

  private static Iterator<Segment> inOrder(Iterator<Segment> segments) {
    Segment total = segments.next();
    while (segments.hasNext()) {
      total = total.then(segments.next());
    }
    return List.of(total).iterator();
  }

  private void statistics() {
    JavaDoubleRDD x = numbers().mapToDouble(v -> v / 8.0).cache();
    Supplier<double[]> plain =
        () -> {
          StatCounter all = x.stats();
          return new double[] {all.min(), all.max(), all.mean(), all.variance()};
        };
    double[] values = LongStream.range(0, size).mapToDouble(i -> numberAt(i) / 8.0).toArray();
    compare("stats", plain, Data.of(values));
    x.unpersist(true);
  }

  private void compare(String name, Supplier<double[]> plain, Data input) {
    var study = Gallery.studies().stream().filter(each -> each.name().equals(name)).findFirst();
    Program program = workbench.load(study.orElseThrow().program(), Entry.DEFAULT);
    Target target =
        new Target(
            new ClusterCalibration(workbench, cluster).recall(_ -> {}), Map.of("n", (long) size));
    ClusterRunner runner =
        workbench.runner(program, workbench.optimize(program, target).program(), cluster);
    List<Data> answers = runner.run(input);
    Runner resident = runner.resident();
    List<Data> inputs = List.of(input);
    List<Times> times =
        Stopwatch.time(
            List.of(() -> requireSame(plain.get(), answers), () -> resident.run(inputs, 1)),
            _ -> {});
    double theirs = times.getFirst().median();
    double ours = times.getLast().median();
    System.out.printf(
        "%-6s RDD of numbers %6.0f ms, fan %5.0f ms: %.1f times as fast%n",
        name, 1e3 * theirs, 1e3 * ours, theirs / ours);
  }

  private static void requireSame(double[] expected, List<Data> outputs) {
    double[] found =
        outputs.stream()
            .mapToDouble(output ->
                output.leaves().getFirst().elements() instanceof long[] whole
                    ? whole[0]
                    : output.doubles()[0])
            .toArray();
    for (int each = 0; each < expected.length; each++) {
      if (Math.abs(found[each] - expected[each]) > TOLERANCE * (1 + Math.abs(expected[each]))) {
        throw new IllegalStateException(
            Arrays.toString(found) + " is not " + Arrays.toString(expected));
      }
    }
  }
}
