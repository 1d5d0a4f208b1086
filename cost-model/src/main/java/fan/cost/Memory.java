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
  /** Of data up to so many times too large for the shared cache, half is still found there. */
  private static final double PARTLY_CACHED = 2.3;

  /** Other data, and other programs, take the rest of the last level. */
  private static final double SHARE_OF_FAR_CACHE = 0.6;

  private static final int LINE = 64;

  /**
   * Arrays between these sizes are born in the launcher's nursery and soon fill it, so the
   * collector copies some of them while they are in use.
   */
  private static final double FEWEST_BYTES_COPIED = 3e6;

  private static final double MOST_BYTES_COPIED = 48e6;
  private static final double WITH_COPYING = 1.75;

  /** Each line of an array that an element's function makes goes in and out. */
  private static final double INSIDE_TRAFFIC = 2;

  private final Quantity nearCache;
  private final Quantity farCache;
  private final Quantity beyondFarCache;
  private final Quantity fresh;
  private final Quantity processors;
  private final Quantity near;
  private final Quantity far;
  private final Quantity memory;
  private final Quantity bus;

  Memory(Machine machine) {
    this.nearCache = machine.quantity(NEAR_CACHE);
    this.farCache = machine.quantity(FAR_CACHE).times(SHARE_OF_FAR_CACHE);
    this.beyondFarCache = farCache.times(PARTLY_CACHED);
    this.fresh = machine.quantity(T_ALLOC);
    this.processors = machine.quantity(P);
    this.near = machine.quantity(T_NEAR);
    this.far = machine.quantity(T_FAR);
    this.memory = machine.quantity(T_MEMORY);
    this.bus = machine.quantity(T_BUS);
  }

  /** For each byte of a sweep over so many, with these threads sharing the work. */
  Quantity streaming(Quantity footprint, Quantity threads) {
    Quantity fromCache = footprint.over(threads).ifAbove(nearCache, far, near).over(threads);
    return byLevel(footprint, fromCache, memory.over(threads).orGreater(bus));
  }

  private Quantity byLevel(Quantity footprint, Quantity cached, Quantity uncached) {
    Quantity partly = cached.plus(uncached).times(0.5);
    return footprint.ifAbove(beyondFarCache, uncached, footprint.ifAbove(farCache, partly, cached));
  }

  /** For each element of a column, whose elements are so many bytes apart in so many. */
  Quantity stridedRead(Quantity stride, Quantity footprint) {
    Quantity cached = footprint.ifAbove(nearCache, far.times(2), near.times(0.5));
    return stride.orLess(Quantity.of(LINE)).times(byLevel(footprint, cached, memory.times(1.25)));
  }

  /** For one element from anywhere in so many bytes. Nothing fetches its line ahead. */
  Quantity randomRead(Quantity footprint) {
    Quantity cached = footprint.ifAbove(nearCache, far.times(2 * LINE), Quantity.ZERO);
    return byLevel(footprint, cached, memory.times(4 * LINE));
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
