package fan.cost;

import static fan.cost.machine.Parameter.FAR_CACHE;
import static fan.cost.machine.Parameter.NEAR_CACHE;
import static fan.cost.machine.Parameter.P;
import static fan.cost.machine.Parameter.T_ALLOC;
import static fan.cost.machine.Parameter.T_BUS;
import static fan.cost.machine.Parameter.T_FAR;
import static fan.cost.machine.Parameter.T_MEMORY;
import static fan.cost.machine.Parameter.T_NEAR;

import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;

/** What moving bytes takes, by the cache that the data fits in. */
final class Memory {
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

  private static final int LINE = 64;

  /**
   * Arrays between these sizes are born in the launcher's nursery and soon fill it, so the
   * collector copies some of them while they are in use.
   */
  private static final double FEWEST_BYTES_COPIED = 3e6;

  private static final double MOST_BYTES_COPIED = 48e6;
  private static final double WITH_COPYING = 1.3;

  /** Each line of an array that an element's function makes goes in and out. */
  private static final double INSIDE_TRAFFIC = 2;

  private final Quantity nearCache;
  private final Quantity farCache;

  private final Quantity fresh;
  private final Quantity processors;
  private final Quantity near;
  private final Quantity far;
  private final Quantity memory;
  private final Quantity bus;

  Memory(Machine machine) {
    this.nearCache = machine.quantity(NEAR_CACHE);
    this.farCache = machine.quantity(FAR_CACHE).times(SHARE_OF_FAR_CACHE);

    this.fresh = machine.quantity(T_ALLOC);
    this.processors = machine.quantity(P);
    this.near = machine.quantity(T_NEAR);
    this.far = machine.quantity(T_FAR);
    this.memory = machine.quantity(T_MEMORY);
    this.bus = machine.quantity(T_BUS);
  }

  /** For each byte of a sweep, where so many are in use, with these threads sharing the work. */
  Quantity streaming(Quantity footprint, Quantity threads) {
    Quantity fromCache = footprint.over(threads).ifAbove(nearCache, far, near).over(threads);
    return byLevel(footprint, fromCache, memory.over(threads).orGreater(bus));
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
  Quantity allocating(Quantity bytes, int arrays) {
    Quantity each = bytes.times(1.0 / Math.max(1, arrays));
    Quantity small =
        each.ifAbove(Quantity.of(FEWEST_BYTES_COPIED), fresh.times(WITH_COPYING), fresh);
    return bytes.times(each.ifAbove(Quantity.of(MOST_BYTES_COPIED), fresh, small));
  }

  /** For each byte that an element's function allocates. All threads do so at once. */
  Quantity allocatingInside() {
    return fresh.orGreater(processors.times(bus).times(INSIDE_TRAFFIC));
  }
}
