package fan.core.run;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * Times several versions of a computation. Each is warmed up until it stops getting faster and the
 * JIT compiler has gone quiet; then they take turns, so that a change in the machine's load falls
 * on all alike.
 */
public final class Stopwatch {
  /**
   * How long to take.
   *
   * @param quietTurns so many in a row, with no gain and no compiling, end a warm-up
   */
  public record Pace(double turnSeconds, int quietTurns, int turns) {
    /** Over a second for each version. */
    public static final Pace THOROUGH = new Pace(0.1, 5, 7);

    /** For hundreds of versions. */
    public static final Pace BRISK = new Pace(0.01, 2, 5);
  }

  private static final int TURNS_IF_SLOW = 3;
  private static final double SLOW_SECONDS = 1;

  private static final double LONGEST_WARM_UP_SECONDS = 5;
  private static final double STILL_IMPROVING = 0.97;
  private static final double LONGEST_WAIT_SECONDS = 15;
  private static final long GARBAGE_BYTES = 200L << 20;

  private final Pace pace;
  private long liveBytes;

  private Stopwatch(Pace pace) {
    this.pace = pace;
  }

  /** Progress goes from 0 to 1. */
  public static List<Times> time(List<Runnable> versions, DoubleConsumer progress) {
    return time(versions, Pace.THOROUGH, progress);
  }

  public static List<Times> time(List<Runnable> versions, Pace pace, DoubleConsumer progress) {
    Stopwatch watch = new Stopwatch(pace);
    double slowest = 0;
    List<List<Double>> samples = new ArrayList<>();
    for (Runnable version : versions) {
      slowest = Math.max(slowest, watch.warmUp(version));
      samples.add(new ArrayList<>());
      progress.accept(0.5 * samples.size() / versions.size());
    }
    int turns = slowest > SLOW_SECONDS ? TURNS_IF_SLOW : pace.turns();
    for (int turn = 1; turn <= turns; turn++) {
      for (int each = 0; each < versions.size(); each++) {
        samples.get(each).addAll(watch.turn(versions.get(each)));
      }
      progress.accept(0.5 + 0.5 * turn / turns);
    }
    return samples.stream().map(Times::of).toList();
  }

  /** Gives the best median that it saw. */
  private double warmUp(Runnable version) {
    long start = System.nanoTime();
    double best = Double.MAX_VALUE;
    boolean compiling = false;
    int quiet = 0;
    while (quiet < pace.quietTurns()
        && since(start) < (compiling ? LONGEST_WAIT_SECONDS : LONGEST_WARM_UP_SECONDS)) {
      double median = Times.of(turn(version)).median();
      compiling = isCompiling();
      quiet = compiling || median < STILL_IMPROVING * best ? 0 : quiet + 1;
      best = Math.min(best, median);
    }
    return best;
  }

  /**
   * Whether the JIT compiler has a method in hand or waiting. Its clock would not do: that stands
   * still until a method is finished, and a vector kernel can take it seconds.
   */
  private static boolean isCompiling() {
    try {
      ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
      Object queues =
          ManagementFactory.getPlatformMBeanServer().invoke(commands, "compilerQueue", null, null);
      return queues.toString().contains("::");
    } catch (JMException _) {
      return false;
    }
  }

  private List<Double> turn(Runnable version) {
    List<Double> seconds = new ArrayList<>();
    long start = System.nanoTime();
    do {
      if (Thread.interrupted()) {
        throw new CancellationException();
      }
      collectGarbage();
      long before = System.nanoTime();
      version.run();
      seconds.add(since(before));
    } while (since(start) < pace.turnSeconds());
    return seconds;
  }

  /**
   * Frees the outputs of earlier runs, between runs. The next ones then get memory that has been
   * touched, as from any allocator that keeps its pages, and measuring does not fill the heap.
   */
  private void collectGarbage() {
    if (usedBytes() > liveBytes + GARBAGE_BYTES) {
      System.gc();
      liveBytes = usedBytes();
    }
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }

  private static double since(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
