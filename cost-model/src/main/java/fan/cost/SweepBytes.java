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

  /** The time to read them, in a pass that has the whole machine. */
  Quantity reading(Quantity threads) {
    return read().times(memory.streaming(inUse(), threads));
  }

  Quantity writing(Quantity threads) {
    return written().times(memory.storing(inUse(), threads));
  }

  private Quantity inUse() {
    return workingSet.orGreater(read().plus(written()));
  }

  /**
   * The time for each byte inside an element's function, whose own pass has fetched what is not in
   * the cache.
   */
  Quantity timeForEachInside() {
    return memory.streaming(read().plus(written()), ONE);
  }
}
