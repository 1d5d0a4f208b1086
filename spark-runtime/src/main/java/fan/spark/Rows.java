package fan.spark;

import fan.runtime.support.Slab;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/** Cuts and joins arrays, given as a slab for each leaf, along their first axis. */
final class Rows {
  private Rows() {}

  static int count(List<Slab> array) {
    return array.getFirst().shape().getFirst();
  }

  /** Also of a hollow array. */
  static long bytes(List<Slab> value) {
    long bytes = 0;
    for (Slab slab : value) {
      long each = slab.elements() instanceof boolean[] ? 1 : Long.BYTES;
      bytes += slab.shape().stream().mapToLong(size -> size).reduce(each, (a, b) -> a * b);
    }
    return bytes;
  }

  /** The sizes of such an array with so many rows, and no elements. It is for checks to look at. */
  static List<Slab> hollow(List<Slab> like, int rows) {
    return like.stream().map(slab -> new Slab(allocate(slab, 0), shape(slab, rows))).toList();
  }

  static List<Slab> cut(List<Slab> array, Layout.Range range) {
    if (range.length() == count(array)) {
      return array;
    }
    List<Slab> part = new ArrayList<>();
    for (Slab slab : array) {
      int width = width(slab);
      Object elements = allocate(slab, range.length() * width);
      System.arraycopy(slab.elements(), range.from() * width, elements, 0, range.length() * width);
      part.add(new Slab(elements, shape(slab, range.length())));
    }
    return part;
  }

  /** One row, as a value without the first axis. */
  static List<Slab> element(List<Slab> array, int row) {
    return cut(array, new Layout.Range(row, row + 1)).stream()
        .map(slab ->
            new Slab(slab.elements(), List.copyOf(slab.shape().subList(1, slab.shape().size()))))
        .toList();
  }

  /** The rows of the pieces have the shape of those of {@code like}. */
  static List<Slab> join(List<Slab> like, List<List<Slab>> pieces) {
    List<List<Slab>> filled = pieces.stream().filter(piece -> count(piece) > 0).toList();
    if (filled.size() == 1) {
      return filled.getFirst();
    }
    int rows = filled.stream().mapToInt(Rows::count).sum();
    List<Slab> whole = new ArrayList<>();
    for (Slab slab : like) {
      Object elements = allocate(slab, Math.multiplyExact(rows, width(slab)));
      int at = 0;
      for (List<Slab> piece : filled) {
        Object own = piece.get(whole.size()).elements();
        System.arraycopy(own, 0, elements, at, Array.getLength(own));
        at += Array.getLength(own);
      }
      whole.add(new Slab(elements, shape(slab, rows)));
    }
    return whole;
  }

  private static int width(Slab slab) {
    return slab.shape().stream().skip(1).reduce(1, (a, b) -> a * b);
  }

  private static List<Integer> shape(Slab slab, int rows) {
    List<Integer> shape = new ArrayList<>(slab.shape());
    shape.set(0, rows);
    return shape;
  }

  private static Object allocate(Slab like, int length) {
    return Array.newInstance(like.elements().getClass().componentType(), length);
  }

  static Slab number(long value) {
    return new Slab(new long[] {value}, List.of());
  }
}
