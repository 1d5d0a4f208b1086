package fan.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How an array's rows are cut into blocks. A row is all that has one first index.
 *
 * @param starts the first row of each block, and then the number of rows
 */
record Layout(List<Integer> starts) implements Serializable {
  /** The rows from one to before another. */
  record Range(int from, int to) implements Serializable {
    int length() {
      return to - from;
    }

    /** Its part in another, which may be empty. */
    Range within(int low, int high) {
      int first = Math.clamp(from, low, high);
      return new Range(first, Math.clamp(to, first, high));
    }

    Range shifted(int by) {
      return new Range(from + by, to + by);
    }
  }

  static Layout even(int rows, int blocks) {
    return new Layout(
        IntStream.rangeClosed(0, blocks).mapToObj(i -> (int) ((long) rows * i / blocks)).toList());
  }

  /** Fails with an {@link ArithmeticException} if there are too many rows. */
  static Layout ofLengths(List<Integer> lengths) {
    List<Integer> starts = new ArrayList<>(List.of(0));
    lengths.forEach(length -> starts.add(Math.addExact(starts.getLast(), length)));
    return new Layout(starts);
  }

  int blocks() {
    return starts.size() - 1;
  }

  int rows() {
    return starts.getLast();
  }

  Range range(int block) {
    return new Range(starts.get(block), starts.get(block + 1));
  }

  int blockOf(int row) {
    return IntStream.range(0, blocks()).filter(i -> row < range(i).to()).findFirst().orElseThrow();
  }
}
