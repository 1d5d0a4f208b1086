package fan.studies.speed;

import fan.language.data.Tensor;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A map whose elements take very different times. */
final class Mandelbrot implements Workload {
  private static final long LIMIT = 256;

  private final int side;

  Mandelbrot(int side) {
    this.side = side;
  }

  @Override
  public List<Tensor> inputs() {
    return List.of(Workload.ints(new long[] {side}), Workload.ints(new long[] {LIMIT}));
  }

  @Override
  public Map<String, Long> sizes() {
    return Map.of("n", (long) side, "limit", LIMIT);
  }

  @Override
  public long[] loop() {
    long[] counts = new long[side * side];
    for (int row = 0; row < side; row++) {
      fillRow(counts, row);
    }
    return counts;
  }

  @Override
  public long[] stream() {
    long[] counts = new long[side * side];
    IntStream.range(0, side).parallel().forEach(row -> fillRow(counts, row));
    return counts;
  }

  private void fillRow(long[] counts, int row) {
    for (int column = 0; column < side; column++) {
      counts[row * side + column] = escapeTime(3.0 * column / side - 2, 3.0 * row / side - 1.5);
    }
  }

  private static int escapeTime(double real, double imaginary) {
    double x = 0;
    double y = 0;
    int rounds = 0;
    while (rounds < LIMIT && x * x + y * y <= 4) {
      double nextX = x * x - y * y + real;
      y = 2 * x * y + imaginary;
      x = nextX;
      rounds++;
    }
    return rounds;
  }
}
