package fan.cost;

import static fan.cost.machine.Parameter.FAR_CACHE;
import static fan.cost.machine.Parameter.NEAR_CACHE;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.T_ALLOC;
import static fan.cost.machine.Parameter.T_BUS;
import static fan.cost.machine.Parameter.T_FAR;
import static fan.cost.machine.Parameter.T_MEMORY;
import static fan.cost.machine.Parameter.T_NEAR;
import static fan.cost.machine.Parameter.T_NURSERY;
import static fan.cost.machine.Parameter.WRITE_BYTES;

import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;

/** What moving bytes takes, by the cache that the data fits in. */
public final class Memory {
  /** Other data, and other programs, take the rest of the last level. */
  private static final double SHARE_OF_FAR_CACHE = 0.75;

  /** A table that is read at random also loses its place to what streams past. */
  private static final double DISPLACED_AT_RANDOM = 1.6;

  /** What a line from anywhere costs, in lines that are fetched ahead. */
  private static final double RANDOM_FAR_LINES = 1.5;

  private static final double RANDOM_MEMORY_LINES = 8;
  private static final double COLUMN_FAR_LINES = 1;
  private static final double COLUMN_NEAR_LINES = 0.5;
  private static final double COLUMN_MEMORY_LINES = 1.25;

  /** A line that is written is read first. */
  private static final double CACHED_WRITE = 1.1;

  private static final int LINE = 64;

  /** A smaller array is born in the launcher's nursery, and is cleared by way of the cache. */
  private static final double MOST_BYTES_IN_THE_NURSERY = 32e6;

  /** Each line of an array that an element's function makes goes in and out. */
  private static final double INSIDE_TRAFFIC = 2;

  private final Quantity nearCache;
  private final Quantity farCache;

  private final Quantity fresh;
  private final Quantity young;
  private final Quantity processors;
  private final Quantity near;
  private final Quantity far;
  private final Quantity memory;
  private final Quantity bus;
  private final Quantity write;

  public Memory(Machine machine) {
    this.nearCache = machine.quantity(NEAR_CACHE);
    this.farCache = machine.quantity(FAR_CACHE).times(SHARE_OF_FAR_CACHE);

    this.fresh = machine.quantity(T_ALLOC);
    this.young = machine.quantity(T_NURSERY);
    this.processors = machine.quantity(P);
    this.near = machine.quantity(T_NEAR);
    this.far = machine.quantity(T_FAR);
    this.memory = machine.quantity(T_MEMORY);
    this.bus = machine.quantity(T_BUS);
    this.write = machine.quantity(WRITE_BYTES).asFigure();
  }

  /** For each byte of a sweep, where so many are in use, with these threads sharing the work. */
  Quantity streaming(Quantity footprint, Quantity threads) {
    return byLevel(footprint, cached(footprint, threads), uncached(threads));
  }

  /** Likewise for each byte that it writes. */
  Quantity storing(Quantity footprint, Quantity threads) {
    return byLevel(
        footprint, cached(footprint, threads).times(CACHED_WRITE), uncached(threads).times(write));
  }

  private Quantity cached(Quantity footprint, Quantity threads) {
    return footprint.over(threads).ifAbove(nearCache, far, near).over(threads);
  }

  private Quantity uncached(Quantity threads) {
    return memory.over(threads).orGreater(bus);
  }

  private Quantity byLevel(Quantity footprint, Quantity cached, Quantity uncached) {
    return mixed(footprint, farCache, cached, uncached);
  }

  /** Of data that is too large for a cache, the share that fits is found there. */
  private static Quantity mixed(Quantity footprint, Quantity cache, Quantity hit, Quantity miss) {
    Quantity found = cache.over(footprint).asFigure();
    return footprint.ifAbove(
        cache, hit.times(found).plus(miss.times(Quantity.ONE.minus(found))), hit);
  }

  /** For each element of a column, whose elements are so many bytes apart in so many. */
  Quantity stridedRead(Quantity stride, Quantity footprint) {
    Quantity cached =
        footprint.ifAbove(nearCache, far.times(COLUMN_FAR_LINES), near.times(COLUMN_NEAR_LINES));
    Quantity each =
        byLevel(footprint.times(DISPLACED_AT_RANDOM), cached, memory.times(COLUMN_MEMORY_LINES));
    return stride.orLess(Quantity.of(LINE)).times(each);
  }

  /** For one element from anywhere in so many bytes. Nothing fetches its line ahead. */
  Quantity randomRead(Quantity footprint) {
    Quantity cached =
        mixed(footprint, nearCache, Quantity.ZERO, far.times(RANDOM_FAR_LINES * LINE));
    return byLevel(
        footprint.times(DISPLACED_AT_RANDOM), cached, memory.times(RANDOM_MEMORY_LINES * LINE));
  }

  /** For so many bytes, in so many arrays. */
  public Quantity allocating(Quantity bytes, double arrays) {
    Quantity each = bytes.times(1.0 / Math.max(1, arrays));
    return bytes.times(each.ifAbove(Quantity.of(MOST_BYTES_IN_THE_NURSERY), fresh, young));
  }

  /** For each byte that an element's function allocates. All threads do so at once. */
  Quantity allocatingInside() {
    return fresh.orGreater(processors.times(bus).times(INSIDE_TRAFFIC));
  }
}
