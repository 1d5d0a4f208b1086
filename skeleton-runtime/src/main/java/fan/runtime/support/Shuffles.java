package fan.runtime.support;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import jdk.incubator.vector.LongVector;

/** Where each lane comes from, among the lanes of one vector and then those of another. */
public final class Shuffles {
  public static final LongVector ZIP_LOW = of(lane -> lane % 2 * Lanes.COUNT + lane / 2);
  public static final LongVector ZIP_HIGH = ZIP_LOW.add(Lanes.COUNT / 2);
  public static final LongVector EVENS = of(lane -> 2 * lane);
  public static final LongVector ODDS = EVENS.add(1);

  private Shuffles() {}

  private static LongVector of(IntUnaryOperator source) {
    long[] lanes = IntStream.range(0, Lanes.COUNT).map(source).asLongStream().toArray();
    return LongVector.fromArray(Lanes.LONGS, lanes, 0);
  }
}
