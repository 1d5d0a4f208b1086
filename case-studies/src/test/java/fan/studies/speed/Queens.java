package fan.studies.speed;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.RecursiveTask;

/** The gallery's queens by hand: tasks for the first rows, and plain recursion below them. */
final class Queens extends RecursiveTask<Long> {
  private static final long serialVersionUID = 1L;

  private final int n;
  private final int forkedRows;
  private final int row;
  private final long columns;
  private final long left;
  private final long right;

  Queens(int n, int forkedRows) {
    this(n, forkedRows, 0, 0, 0, 0);
  }

  private Queens(int n, int forkedRows, int row, long columns, long left, long right) {
    this.n = n;
    this.forkedRows = forkedRows;
    this.row = row;
    this.columns = columns;
    this.left = left;
    this.right = right;
  }

  @Override
  protected Long compute() {
    if (row >= Math.min(n, forkedRows)) {
      return count(n, row, columns, left, right);
    }
    List<Queens> parts = new ArrayList<>();
    for (int column = 0; column < n; column++) {
      long queen = 1L << column;
      if (((columns | left | right) & queen) == 0) {
        parts.add(
            new Queens(
                n,
                forkedRows,
                row + 1,
                columns | queen,
                (left | queen) << 1,
                (right | queen) >>> 1));
      }
    }
    return invokeAll(parts).stream().mapToLong(Queens::join).sum();
  }

  private static long count(int n, int row, long columns, long left, long right) {
    if (row >= n) {
      return 1;
    }
    long attacked = columns | left | right;
    long total = 0;
    for (int column = 0; column < n; column++) {
      long queen = 1L << column;
      if ((attacked & queen) == 0) {
        total += count(n, row + 1, columns | queen, (left | queen) << 1, (right | queen) >>> 1);
      }
    }
    return total;
  }
}
