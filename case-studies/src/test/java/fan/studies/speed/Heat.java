package fan.studies.speed;

import fan.language.data.Tensor;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A five-point stencil on a torus, repeated. */
final class Heat implements Workload {
  private static final long STEPS = 32;

  private final int side;
  private final double[] start;

  Heat(int side, RandomGenerator random) {
    this.side = side;
    start = random.doubles((long) side * side).toArray();
  }

  @Override
  public List<Tensor> inputs() {
    return List.of(Workload.reals(start, side, side), Workload.ints(new long[] {STEPS}));
  }

  @Override
  public Map<String, Long> sizes() {
    return Map.of("n", (long) side, "m", (long) side, "steps", STEPS);
  }

  @Override
  public double[] loop() {
    return repeat((from, to) -> {
      for (int row = 0; row < side; row++) {
        relaxRow(from, to, row);
      }
    });
  }

  @Override
  public double[] stream() {
    return repeat(
        (from, to) -> IntStream.range(0, side).parallel().forEach(row -> relaxRow(from, to, row)));
  }

  private double[] repeat(BiConsumer<double[], double[]> step) {
    double[][] grids = {new double[start.length], new double[start.length]};
    double[] current = start;
    for (int done = 0; done < STEPS; done++) {
      step.accept(current, grids[done % 2]);
      current = grids[done % 2];
    }
    return current;
  }

  private void relaxRow(double[] from, double[] to, int row) {
    int here = row * side;
    int above = Math.floorMod(row - 1, side) * side;
    int below = (row + 1) % side * side;
    for (int column = 0; column < side; column++) {
      double west = from[here + (column == 0 ? side : column) - 1];
      double east = from[here + (column == side - 1 ? 0 : column + 1)];
      to[here + column] =
          0.2 * (from[here + column] + from[above + column] + from[below + column] + west + east);
    }
  }
}
