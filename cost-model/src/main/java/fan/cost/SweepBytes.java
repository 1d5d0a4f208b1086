package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;

import fan.cost.Pricing.Sweep;
import fan.cost.formula.Quantity;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Value;
import java.util.List;

/**
 * The bytes that one pass reads, writes and allocates.
 *
 * @param storedShare how much of each element is stored, as something reads it
 * @param workingSet see {@link WorkingSet}
 */
record SweepBytes(
    Traffic traffic,
    Memory memory,
    Sweep sweep,
    Home home,
    double storedShare,
    Quantity workingSet) {

  /** Where a pass's array goes. */
  enum Home {
    FRESH,
    /** Into a buffer that is dead. */
    REUSED,
    /** Straight into the array of the pass around it. */
    IN_PLACE
  }

  /** A line that is written is read first. */
  private static final double WRITE_TRAFFIC = 1.2;

  /** Fresh memory has just been cleared, which has fetched some of its lines. */
  private static final double FRESH_WRITE_TRAFFIC = 1.1;

  private Pass pass() {
    return sweep.pass();
  }

  private List<Value> inputs() {
    return pass().inputs().stream().map(Pass.Input::array).toList();
  }

  List<Traffic.Stream> streams() {
    return traffic.distinctStreamsOf(inputs());
  }

  Quantity read() {
    return traffic.bytesIn(inputs());
  }

  Quantity written() {
    return traffic.bytesIn(pass().results()).times(storedShare);
  }

  /** What writing them moves. */
  Quantity stored() {
    return written().times(home == Home.FRESH ? FRESH_WRITE_TRAFFIC : WRITE_TRAFFIC);
  }

  int arrays() {
    return pass().results().stream().mapToInt(result -> result.type().leaves().size()).sum();
  }

  /** What it allocates. A filter first marks every element, or else makes room for it. */
  Quantity reserved(boolean marks) {
    if (marks) {
      return written().plus(storedShare == 0 ? ZERO : sweep.count());
    }
    boolean compacts = pass().filters() && pass().sink() instanceof Sink.Store;
    return compacts ? written().times(sweep.count()).over(sweep.sink().count()) : written();
  }

  /** The time to allocate them, at the top of the program. */
  Quantity allocating(boolean marks) {
    return home == Home.FRESH ? memory.allocating(reserved(marks), arrays()) : ZERO;
  }

  /** The time for each byte that a pass with the whole machine moves. */
  Quantity timeForEach(Quantity threads) {
    return memory.streaming(workingSet.orGreater(read().plus(written())), threads);
  }

  /** Likewise inside an element's function, whose own pass has fetched what is not in the cache. */
  Quantity timeForEachInside() {
    return memory.streaming(read().plus(written()), ONE);
  }
}
