package fan.cost.machine;

import static fan.cost.machine.Kernels.OPERATIONS_IN_A_MIX;
import static fan.cost.machine.Kernels.STEPS;
import static fan.cost.machine.Parameter.FAR_CACHE;
import static fan.cost.machine.Parameter.LANES;
import static fan.cost.machine.Parameter.NEAR_CACHE;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.T_ALLOC;
import static fan.cost.machine.Parameter.T_BUS;
import static fan.cost.machine.Parameter.T_DIVIDE;
import static fan.cost.machine.Parameter.T_EXP;
import static fan.cost.machine.Parameter.T_FAR;
import static fan.cost.machine.Parameter.T_FORK;
import static fan.cost.machine.Parameter.T_INT;
import static fan.cost.machine.Parameter.T_MEMORY;
import static fan.cost.machine.Parameter.T_MISS;
import static fan.cost.machine.Parameter.T_MOD;
import static fan.cost.machine.Parameter.T_NEAR;
import static fan.cost.machine.Parameter.T_OP;
import static fan.cost.machine.Parameter.T_PASS;
import static fan.cost.machine.Parameter.T_REAL;
import static fan.cost.machine.Parameter.T_SORT;
import static fan.cost.machine.Parameter.T_SQRT;
import static fan.cost.machine.Parameter.T_TRIG;
import static fan.cost.machine.Parameter.T_VECTOR;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/** Measures this computer's fork/join parameters, with kernels that belong to no user's program. */
public final class Calibration {
  private static final Duration QUICK = Duration.ofMillis(250);
  private static final Duration FULL = Duration.ofSeconds(12);
  private static final long NANOS_IN_A_TURN = 10_000_000;

  /** No processor of today is further than this from the typical one, so beyond it lies noise. */
  private static final double WIDEST_GUESS = 3;

  /** Threads that take this many typical times to meet were waiting for other programs' cores. */
  private static final double BUSY_FORK = 20;

  private static final int WORDS_IN_A_BLOCK = 1 << 18;
  private static final int BLOCKS_FOR_A_CORE = 4;
  private static final int CORES_THAT_FILL_A_BUS = 4;

  /** A kernel, and how many of a parameter's things it does in one run. */
  private record Probe(Parameter parameter, double count, DoubleSupplier kernel) {}

  private final int cores = Runtime.getRuntime().availableProcessors();
  private final Map<Parameter, Double> values = new EnumMap<>(Parameter.class);
  private final Kernels kernels = new Kernels();
  private final long[] beyondCaches;
  private int cursor;

  /** Results go here so that the JIT cannot drop the work that made them. */
  @SuppressWarnings("unused")
  private volatile Object kept = this;

  private Calibration() {
    Caches caches = Caches.ofThisComputer();
    values.put(P, (double) cores);
    values.put(LANES, (double) Kernels.lanes());
    values.put(NEAR_CACHE, (double) caches.near());
    values.put(FAR_CACHE, (double) caches.far());
    long bytes = Math.min(Math.clamp(4 * caches.far(), 1 << 26, 1 << 29), heap() / 4);
    beyondCaches = new long[(int) Math.max(bytes / Long.BYTES, WORDS_IN_A_BLOCK)];
  }

  private static long heap() {
    return Runtime.getRuntime().maxMemory();
  }

  /** Times the processor and the memory for a moment, and scales a typical machine to match. */
  public static Machine quick() {
    Calibration run = new Calibration();
    run.time(run.anchors(), QUICK, _ -> {});
    run.scaleBy(T_INT, T_OP, T_VECTOR, T_DIVIDE, T_SQRT, T_MOD, T_EXP, T_TRIG, T_MISS, T_SORT);
    run.scaleBy(T_INT, T_NEAR, T_FAR, T_PASS);
    run.scaleBy(T_REAL);
    run.scaleBy(T_MEMORY, T_ALLOC);
    run.guessBus();
    return run.machine("A quick estimate of this computer; `fan calibrate` measures it in full.");
  }

  /**
   * Measures every parameter, in about a quarter of a minute.
   *
   * @param progress told the share that is done, from 0 to 1
   * @throws CancellationException if the thread is interrupted
   */
  public static Machine full(DoubleConsumer progress) {
    return full(FULL, progress);
  }

  static Machine full(Duration length, DoubleConsumer progress) {
    Calibration run = new Calibration();
    try (Crew crew = new Crew(run.cores)) {
      List<Probe> probes = new ArrayList<>(run.anchors());
      probes.addAll(run.arithmetic());
      probes.addAll(run.memoryAndThreads(crew));
      run.time(probes, length, progress);
    }
    if (run.value(T_FORK) > BUSY_FORK * T_FORK.typical()) {
      run.values.put(T_FORK, T_FORK.typical());
      run.guessBus();
      return run.machine(
          "This computer, as `fan calibrate` measured it while it was busy: t_fork and t_bus are guesses.");
    }
    run.values.put(T_BUS, Math.min(run.value(T_BUS), run.value(T_MEMORY)));
    return run.machine("This computer, as `fan calibrate` measured it.");
  }

  private void guessBus() {
    values.put(T_BUS, value(T_MEMORY) / Math.min(cores, CORES_THAT_FILL_A_BUS));
  }

  private List<Probe> anchors() {
    return List.of(
        new Probe(T_INT, 2.0 * STEPS, kernels::intChain),
        new Probe(T_REAL, 2.0 * STEPS, kernels::realChain),
        new Probe(T_MEMORY, bytes(WORDS_IN_A_BLOCK), () -> touchBlock(nextBlock())));
  }

  private List<Probe> arithmetic() {
    return List.of(
        new Probe(T_OP, (double) OPERATIONS_IN_A_MIX * STEPS, kernels::scalarMix),
        new Probe(T_VECTOR, (double) OPERATIONS_IN_A_MIX * STEPS, kernels::vectorMix),
        new Probe(T_DIVIDE, STEPS, kernels::divide),
        new Probe(T_SQRT, STEPS, kernels::squareRoot),
        new Probe(T_MOD, STEPS, kernels::modulo),
        new Probe(T_EXP, 2.0 * STEPS, () -> kernels.apply(x -> Math.exp(x) + Math.log(x))),
        new Probe(T_TRIG, 2.0 * STEPS, () -> kernels.apply(x -> Math.sin(x) + Math.pow(x, x))),
        new Probe(T_MISS, STEPS / 2.0, kernels::branch),
        new Probe(T_SORT, (double) STEPS * Integer.numberOfTrailingZeros(STEPS), kernels::sort));
  }

  private List<Probe> memoryAndThreads(Crew crew) {
    long[] near = new long[(int) (value(NEAR_CACHE) / 4 / Long.BYTES)];
    long[] far = new long[(int) Math.min(value(NEAR_CACHE) / 2, value(FAR_CACHE) / Long.BYTES)];
    int calls = 20;
    return List.of(
        new Probe(T_NEAR, bytes(near.length), () -> Kernels.read(near)),
        new Probe(T_FAR, bytes(far.length), () -> Kernels.read(far)),
        new Probe(
            T_BUS, bytes(WORDS_IN_A_BLOCK) * cores * BLOCKS_FOR_A_CORE, () -> touchBlocks(crew)),
        new Probe(T_ALLOC, 4 * bytes(WORDS_IN_A_BLOCK), () -> allocate(WORDS_IN_A_BLOCK, 4)),
        new Probe(T_PASS, calls / 4.0, () -> allocate(Kernels.WORDS_IN_A_LINE, calls)),
        new Probe(T_FORK, calls, () -> crew.meet(calls)));
  }

  private static double bytes(int words) {
    return (double) words * Long.BYTES;
  }

  private int nextBlock() {
    cursor = (cursor + 1) % (beyondCaches.length / WORDS_IN_A_BLOCK);
    return cursor * WORDS_IN_A_BLOCK;
  }

  private double touchBlock(int from) {
    return Kernels.touch(beyondCaches, from, from + WORDS_IN_A_BLOCK);
  }

  private double touchBlocks(Crew crew) {
    int[] starts =
        IntStream.generate(this::nextBlock).limit((long) cores * BLOCKS_FOR_A_CORE).toArray();
    return crew.each(
        member ->
            Arrays.stream(starts, member * BLOCKS_FOR_A_CORE, (member + 1) * BLOCKS_FOR_A_CORE)
                .mapToDouble(this::touchBlock)
                .sum());
  }

  private double allocate(int words, int arrays) {
    for (int made = 0; made < arrays; made++) {
      kept = new long[words];
    }
    return words;
  }

  /**
   * Keeps each probe's fastest run: other processes and a cold JIT only ever slow a run down. The
   * probes take turns, so that a bad moment cannot spoil any one of them.
   */
  private void time(List<Probe> probes, Duration length, DoubleConsumer progress) {
    long start = System.nanoTime();
    double done;
    do {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("the calibration was stopped");
      }
      probes.forEach(this::takeTurn);
      if (probes.stream().anyMatch(probe -> probe.parameter() == T_ALLOC)) {
        // The next arrays then get pages that have been touched, as those of a warm run do.
        System.gc();
      }
      done = Math.min(1, (double) (System.nanoTime() - start) / length.toNanos());
      progress.accept(done);
    } while (done < 1);
  }

  private void takeTurn(Probe probe) {
    long start = System.nanoTime();
    long end;
    do {
      long before = System.nanoTime();
      double result = probe.kernel().getAsDouble();
      end = System.nanoTime();
      kept = result;
      values.merge(probe.parameter(), Math.max(1, end - before) * 1e-9 / probe.count(), Math::min);
    } while (end - start < NANOS_IN_A_TURN);
  }

  private void scaleBy(Parameter anchor, Parameter... followers) {
    double ratio = Math.clamp(value(anchor) / anchor.typical(), 1 / WIDEST_GUESS, WIDEST_GUESS);
    values.put(anchor, anchor.typical() * ratio);
    for (Parameter follower : followers) {
      values.put(follower, follower.typical() * ratio);
    }
  }

  private double value(Parameter parameter) {
    return values.getOrDefault(parameter, parameter.typical());
  }

  private Machine machine(String description) {
    values.replaceAll(
        (_, value) -> value < 1 ? new BigDecimal(value, new MathContext(3)).doubleValue() : value);
    return new Machine(Machines.LOCAL, description, Model.FORK_JOIN, values, Map.of());
  }
}
