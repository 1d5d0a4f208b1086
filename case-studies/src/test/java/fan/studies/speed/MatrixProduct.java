package fan.studies.speed;

import fan.language.data.Tensor;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A map of a map of a sum, on square matrices. */
final class MatrixProduct implements Workload {
  private final int side;
  private final double[] left;
  private final double[] right;

  /** The right matrix again: the JIT vectorises a loop over whole rows, but not one at offsets. */
  private final double[][] rightRows;

  MatrixProduct(int side, RandomGenerator random) {
    this.side = side;
    left = random.doubles((long) side * side).toArray();
    right = random.doubles((long) side * side).toArray();
    rightRows = new double[side][];
    Arrays.setAll(rightRows, row -> Arrays.copyOfRange(right, row * side, (row + 1) * side));
  }

  @Override
  public List<Tensor> inputs() {
    return List.of(Workload.reals(left, side, side), Workload.reals(right, side, side));
  }

  @Override
  public Map<String, Long> sizes() {
    return Map.of("n", (long) side, "k", (long) side, "m", (long) side);
  }

  @Override
  public double[] loop() {
    double[] product = new double[side * side];
    for (int row = 0; row < side; row++) {
      fillRow(product, row);
    }
    return product;
  }

  @Override
  public double[] stream() {
    double[] product = new double[side * side];
    IntStream.range(0, side).parallel().forEach(row -> fillRow(product, row));
    return product;
  }

  private void fillRow(double[] product, int row) {
    double[] sums = new double[side];
    for (int inner = 0; inner < side; inner++) {
      double factor = left[row * side + inner];
      double[] other = rightRows[inner];
      for (int column = 0; column < side; column++) {
        sums[column] += factor * other[column];
      }
    }
    System.arraycopy(sums, 0, product, row * side, side);
  }
}
