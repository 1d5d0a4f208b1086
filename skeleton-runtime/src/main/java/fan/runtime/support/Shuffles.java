package fan.runtime.support;

import java.util.stream.LongStream;
import jdk.incubator.vector.LongVector;

/** Where each lane comes from, among the lanes of one vector and then those of another. */
public final class Shuffles {
  public static final LongVector ZIP_LOW =
      LongVector.fromArray(
          Lanes.LONGS,
          LongStream.range(0, Lanes.COUNT).map(lane -> lane % 2 * Lanes.COUNT + lane / 2).toArray(),
          0);
  public static final LongVector ZIP_HIGH = ZIP_LOW.add(Lanes.COUNT / 2);

  private Shuffles() {}
}
