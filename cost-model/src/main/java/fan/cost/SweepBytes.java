package fan.cost;

import static fan.cost.formula.Quantity.ZERO;

import fan.cost.Pricing.Sweep;
import fan.cost.formula.Quantity;
import fan.plan.Pass;
import fan.plan.Sink;
import java.util.List;

/** The bytes that one pass reads, writes and allocates. */
final class SweepBytes {
  /** Where a pass's array goes. */
  enum Home {
    FRESH,
    /** Into a buffer that is dead. */
    REUSED,
    /** Straight into the array of the pass around it. */
    IN_PLACE
  }

  private final Memory memory;
  private final Sweep sweep;
  private final Home home;
  private final double storedShare;
  private final List<Traffic.Stream> streams;
  private final Quantity read;
  private final Quantity written;
  private final Quantity inUse;

  /**
   * @param storedShare how much of each element is stored, as something reads it
   * @param workingSet see {@link WorkingSet}; nothing, inside an element's function, whose own pass
   *     has fetched what is not in the cache
   */
  SweepBytes(
      Traffic traffic,
      Memory memory,
      Sweep sweep,
      Home home,
      double storedShare,
      Quantity workingSet) {
    this.memory = memory;
    this.sweep = sweep;
    this.home = home;
    this.storedShare = storedShare;
    this.streams =
        traffic.distinctStreamsOf(sweep.pass().inputs().stream().map(Pass.Input::array).toList());
    this.read = Traffic.bytesOf(streams);
    this.written = traffic.bytesIn(sweep.pass().results()).times(storedShare);
    this.inUse = workingSet.orGreater(read.plus(written));
  }

  Memory memory() {
    return memory;
  }

  Home home() {
    return home;
  }

  /** Whether nothing reads its elements, so that they are neither stored nor picked out. */
  boolean areUnread() {
    return storedShare == 0;
  }

  List<Traffic.Stream> streams() {
    return streams;
  }

  Quantity read() {
    return read;
  }

  Quantity written() {
    return written;
  }

  /** How many it stores. */
  double arrays() {
    int leaves =
        sweep.pass().results().stream().mapToInt(each -> each.type().leaves().size()).sum();
    return storedShare * leaves;
  }

  /** What it allocates. A filter first marks every element, or else makes room for it. */
  Quantity reserved(boolean marks) {
    if (marks) {
      return areUnread() ? ZERO : written.plus(sweep.count());
    }
    boolean compacts = sweep.pass().filters() && sweep.pass().sink() instanceof Sink.Store;
    return compacts ? written.times(sweep.count()).over(sweep.sink().count()) : written;
  }

  /** The time to allocate them, at the top of the program. */
  Quantity allocating(boolean marks) {
    return home == Home.FRESH ? memory.allocating(reserved(marks), arrays()) : ZERO;
  }

  /** The time to read them. */
  Quantity reading(Quantity threads) {
    return read.times(timeForEach(threads));
  }

  Quantity writing(Quantity threads) {
    return written.isZero() ? ZERO : written.times(memory.storing(inUse, threads));
  }

  Quantity timeForEach(Quantity threads) {
    return memory.streaming(inUse, threads);
  }
}
