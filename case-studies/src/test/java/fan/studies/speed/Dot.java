package fan.studies.speed;

import fan.language.data.Tensor;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A sum that is bound by the speed of memory. */
final class Dot implements Workload {
  private final double[] left;
  private final double[] right;

  Dot(int length, RandomGenerator random) {
    left = random.doubles(length).toArray();
    right = random.doubles(length).toArray();
  }

  @Override
  public List<Tensor> inputs() {
    return List.of(Workload.reals(left, left.length), Workload.reals(right, right.length));
  }

  @Override
  public Map<String, Long> sizes() {
    return Map.of("n", (long) left.length);
  }

  @Override
  public double[] loop() {
    double total = 0;
    for (int i = 0; i < left.length; i++) {
      total += left[i] * right[i];
    }
    return new double[] {total};
  }

  @Override
  public double[] stream() {
    // DoubleStream.sum() would pay for compensated summation, which the others do not do.
    return new double[] {
      IntStream.range(0, left.length)
          .parallel()
          .mapToDouble(i -> left[i] * right[i])
          .reduce(0, Double::sum)
    };
  }
}
