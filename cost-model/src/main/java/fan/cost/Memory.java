package fan.cost;

import static fan.cost.machine.Parameter.FAR_CACHE;
import static fan.cost.machine.Parameter.NEAR_CACHE;
import static fan.cost.machine.Parameter.T_BUS;
import static fan.cost.machine.Parameter.T_FAR;
import static fan.cost.machine.Parameter.T_MEMORY;
import static fan.cost.machine.Parameter.T_NEAR;

import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;

/** What moving bytes takes, by the cache that the data fits in. */
final class Memory {
  private static final int LINE = 64;

  private final Quantity nearCache;
  private final Quantity farCache;
  private final Quantity near;
  private final Quantity far;
  private final Quantity memory;
  private final Quantity bus;

  Memory(Machine machine) {
    this.nearCache = machine.quantity(NEAR_CACHE);
    // Other data, and other programs, take their share of the last level.
    this.farCache = machine.quantity(FAR_CACHE).times(0.5);
    this.near = machine.quantity(T_NEAR);
    this.far = machine.quantity(T_FAR);
    this.memory = machine.quantity(T_MEMORY);
    this.bus = machine.quantity(T_BUS);
  }

  /** For each byte of a sweep over so many, with these threads sharing the work. */
  Quantity streaming(Quantity footprint, Quantity threads) {
    Quantity fromCache = footprint.over(threads).ifAbove(nearCache, far, near).over(threads);
    return footprint.ifAbove(farCache, memory.over(threads).orGreater(bus), fromCache);
  }

  /** For each element of a column, which has a line to itself until the next column reuses it. */
  Quantity stridedRead() {
    return far.times(LINE);
  }

  /** For one element from anywhere in so many bytes. */
  Quantity randomRead(Quantity footprint) {
    Quantity cached = footprint.ifAbove(nearCache, far.times(LINE), Quantity.ZERO);
    return footprint.ifAbove(farCache, memory.times(2 * LINE), cached);
  }
}
