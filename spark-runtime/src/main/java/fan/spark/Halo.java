package fan.spark;

import fan.spark.Layout.Range;
import java.util.List;

/**
 * The rows that a block's windows reach. Nothing is sent from beyond an edge that is not cyclic, so
 * there the block's own edge is the array's.
 */
record Halo(int rows, long before, long after, boolean cyclic) {
  /** In order, with the block's own among them. */
  List<Range> around(Range own) {
    if (own.length() == 0) {
      return List.of();
    }
    if (reachesAll(own)) {
      return List.of(new Range(0, rows));
    }
    long from = own.from() - before;
    long to = own.to() + after;
    Range inside = new Range((int) Math.max(0, from), (int) Math.min(rows, to));
    return cyclic
        ? List.of(
            new Range((int) Math.min(rows, rows + from), rows),
            inside,
            new Range(0, (int) Math.max(0, to - rows)))
        : List.of(inside);
  }

  /** How many of those come before its own. */
  long rowsBefore(Range own) {
    if (own.length() == 0) {
      return 0;
    }
    return reachesAll(own) ? own.from() : cyclic ? before : Math.min(before, own.from());
  }

  private boolean reachesAll(Range own) {
    return cyclic && before + own.length() + after >= rows;
  }
}
