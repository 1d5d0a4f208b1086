package fan.cost.machine;

import static fan.cost.machine.Parameter.FAR_CACHE;
import static fan.cost.machine.Parameter.LANES;
import static fan.cost.machine.Parameter.NEAR_CACHE;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.T_ALLOC;
import static fan.cost.machine.Parameter.T_BUS;
import static fan.cost.machine.Parameter.T_INT;
import static fan.cost.machine.Parameter.T_MEMORY;
import static fan.cost.machine.Parameter.T_REAL;
import static fan.cost.machine.Parameter.T_SORT;

import fan.cost.formula.Numbers;
import fan.cost.formula.Symbol;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import jdk.incubator.vector.DoubleVector;

/**
 * Times two chains of arithmetic and the memory for a moment, and scales a typical machine to
 * match. It needs no compiled program, so a first command hardly waits for it.
 */
public final class QuickEstimate {
  private static final Duration LENGTH = Duration.ofMillis(250);
  private static final long NANOS_IN_A_TURN = 10_000_000;

  /** Few enough that some runs escape the scheduler on a busy computer. */
  private static final int STEPS = 1 << 13;

  private static final int WORDS_IN_A_BLOCK = 1 << 18;
  private static final int WORDS_IN_A_LINE = 8;

  /** No processor of today is further than this from the typical one, so beyond it lies noise. */
  private static final double WIDEST_GUESS = 3;

  /** How much longer a pass takes over a byte of memory than the fastest touch of it does. */
  private static final double SUSTAINED = 1.1;

  private static final int CORES_THAT_FILL_A_BUS = 4;

  /** What each core beyond the first adds to the memory's speed, until the bus is full. */
  private static final double GAIN_OF_A_CORE = 0.45;

  /** With 512-bit vectors the JDK sorts in lanes, so many times faster. */
  private static final double SORTING_IN_LANES = 4;

  /** With them too, masks have registers of their own, and vectors have twice as many. */
  private static final Map<Parameter, Double> WITH_MASK_REGISTERS =
      Map.of(Parameter.MASK_OPS, 2.5, Parameter.SERIES_OPS, 33.0, Parameter.SHUFFLE_OPS, 9.0);

  private final Map<Parameter, Double> fastest = new EnumMap<>(Parameter.class);
  private final long[] seeds = new Random(1).longs(2, 1, 100).toArray();
  private final long[] beyondCaches;
  private int cursor;

  /** Results go here so that the JIT cannot drop the work that made them. */
  @SuppressWarnings("unused")
  private volatile double kept;

  private QuickEstimate(long farCache) {
    beyondCaches = new long[Math.max(wordsBeyond(farCache), WORDS_IN_A_BLOCK)];
  }

  /** So many words are too many for a shared cache of this many bytes, if the heap allows. */
  public static int wordsBeyond(long farCache) {
    long bytes = Math.clamp(4 * farCache, 1 << 26, 1 << 29);
    return (int) (Math.min(bytes, Runtime.getRuntime().maxMemory() / 8) / Long.BYTES);
  }

  public static Machine ofThisComputer() {
    Caches caches = Caches.ofThisComputer();
    QuickEstimate run = new QuickEstimate(caches.far());
    for (long start = System.nanoTime(); System.nanoTime() - start < LENGTH.toNanos(); ) {
      run.takeTurn(T_INT, 2.0 * STEPS, run::intChain);
      run.takeTurn(T_REAL, 2.0 * STEPS, run::realChain);
      run.takeTurn(T_MEMORY, WORDS_IN_A_BLOCK / SUSTAINED * Long.BYTES, run::touchBlock);
    }
    int cores = Runtime.getRuntime().availableProcessors();
    Map<Parameter, Double> values = new EnumMap<>(Parameter.class);
    for (Parameter each : Model.FORK_JOIN.parameters()) {
      boolean timed = each.symbol().kind() == Symbol.Kind.TIME;
      values.put(
          each,
          timed ? Numbers.rounded(each.typical() * run.ratioOf(anchorOf(each))) : each.typical());
    }
    double sharing = 1 + GAIN_OF_A_CORE * (Math.min(cores, CORES_THAT_FILL_A_BUS) - 1);
    values.put(T_BUS, Numbers.rounded(T_MEMORY.typical() * run.ratioOf(T_MEMORY) / sharing));
    values.computeIfPresent(
        Parameter.T_FORK, (_, time) -> Numbers.rounded(time * Math.max(2, cores) / P.typical()));
    values.put(P, (double) cores);
    values.put(LANES, (double) DoubleVector.SPECIES_PREFERRED.length());
    if (DoubleVector.SPECIES_PREFERRED.vectorBitSize() >= 512) {
      values.computeIfPresent(T_SORT, (_, time) -> time / SORTING_IN_LANES);
      values.putAll(WITH_MASK_REGISTERS);
    }
    values.put(NEAR_CACHE, (double) caches.near());
    values.put(FAR_CACHE, (double) caches.far());
    return new Machine(
        Machines.LOCAL,
        "A quick estimate of this computer; `fan calibrate` measures it in full.",
        Model.FORK_JOIN,
        values,
        Map.of());
  }

  private static Parameter anchorOf(Parameter time) {
    return switch (time) {
      case T_MEMORY, T_ALLOC, T_NURSERY -> T_MEMORY;
      case T_REAL -> T_REAL;
      default -> T_INT;
    };
  }

  private double ratioOf(Parameter anchor) {
    double ratio = fastest.getOrDefault(anchor, anchor.typical()) / anchor.typical();
    return Math.clamp(ratio, 1 / WIDEST_GUESS, WIDEST_GUESS);
  }

  /** Keeps the fastest run: other processes and a cold JIT only ever slow a run down. */
  private void takeTurn(Parameter parameter, double count, DoubleSupplier kernel) {
    long start = System.nanoTime();
    long end;
    do {
      long before = System.nanoTime();
      double result = kernel.getAsDouble();
      end = System.nanoTime();
      kept = result;
      fastest.merge(parameter, Math.max(1, end - before) * 1e-9 / count, Math::min);
    } while (end - start < NANOS_IN_A_TURN);
  }

  /** Two Int operations a step, each waiting for the one before. */
  private double intChain() {
    long x = seeds[0];
    long y = seeds[1];
    for (int step = 0; step < STEPS; step++) {
      x += y;
      y ^= x;
    }
    return (double) y;
  }

  /** Two Real operations a step, each waiting for the one before. */
  private double realChain() {
    double x = (double) seeds[0];
    double factor = (double) seeds[1] / 200;
    for (int step = 0; step < STEPS; step++) {
      x = x * factor + factor;
    }
    return x;
  }

  /** Reads a word of each cache line, which moves them all with almost no arithmetic. */
  private double touchBlock() {
    cursor = (cursor + 1) % (beyondCaches.length / WORDS_IN_A_BLOCK);
    int from = cursor * WORDS_IN_A_BLOCK;
    long sum = 0;
    for (int at = from; at < from + WORDS_IN_A_BLOCK; at += WORDS_IN_A_LINE) {
      sum += beyondCaches[at];
    }
    return (double) sum;
  }
}
