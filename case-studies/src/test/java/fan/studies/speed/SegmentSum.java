package fan.studies.speed;

import fan.language.data.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * The largest sum of a non-empty segment: a recurrence that has to be lifted to run in parallel.
 */
final class SegmentSum implements Workload {
  /** Below every sum here, and far enough from the end of long to be added to itself. */
  private static final long NONE = Long.MIN_VALUE / 4;

  private final long[] values;

  SegmentSum(int length, RandomGenerator random) {
    values = random.longs(length, -1000, 1001).toArray();
  }

  @Override
  public List<Tensor> inputs() {
    return List.of(Workload.ints(values, values.length));
  }

  @Override
  public Map<String, Long> sizes() {
    return Map.of("n", (long) values.length);
  }

  @Override
  public long[] loop() {
    long endingHere = NONE;
    long largest = NONE;
    for (long value : values) {
      endingHere = Math.max(endingHere, 0) + value;
      largest = Math.max(largest, endingHere);
    }
    return new long[] {largest};
  }

  @Override
  public long[] stream() {
    return new long[] {
      Arrays.stream(values).parallel().collect(Stretch::new, Stretch::add, Stretch::append).largest
    };
  }

  /** What is needed of a stretch of values to join it to its neighbours. */
  private static final class Stretch {
    private long sum;
    private long fromStart = NONE;
    private long toEnd = NONE;
    private long largest = NONE;

    void add(long value) {
      sum += value;
      fromStart = Math.max(fromStart, sum);
      toEnd = Math.max(toEnd, 0) + value;
      largest = Math.max(largest, toEnd);
    }

    void append(Stretch next) {
      largest = Math.max(Math.max(largest, next.largest), toEnd + next.fromStart);
      fromStart = Math.max(fromStart, sum + next.fromStart);
      toEnd = Math.max(next.toEnd, toEnd + next.sum);
      sum += next.sum;
    }
  }
}
