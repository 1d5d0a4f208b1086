package fan.runtime.support;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Sorts rows that are held as a buffer for each column, by the first column that differs. */
public final class Sorting {
  private Sorting() {}

  public static void sort(Object[] columns, boolean[] unsigned) {
    if (columns.length == 1 && columns[0] instanceof double[] reals) {
      Arrays.sort(reals);
    } else if (columns.length == 1 && columns[0] instanceof long[] wholes && !unsigned[0]) {
      Arrays.sort(wholes);
    } else if (columns.length == 1 && columns[0] instanceof long[] words) {
      Arrays.setAll(words, i -> words[i] ^ Long.MIN_VALUE);
      Arrays.sort(words);
      Arrays.setAll(words, i -> words[i] ^ Long.MIN_VALUE);
    } else {
      int[] order = new int[Array.getLength(columns[0])];
      Arrays.setAll(order, i -> i);
      mergeSort(order.clone(), order, 0, order.length, (a, b) -> compare(columns, unsigned, a, b));
      for (Object column : columns) {
        permute(column, order);
      }
    }
  }

  private static int compare(Object[] columns, boolean[] unsigned, int a, int b) {
    int order = 0;
    for (int i = 0; i < columns.length && order == 0; i++) {
      order =
          switch (columns[i]) {
            case double[] reals -> Double.compare(reals[a], reals[b]);
            case long[] wholes ->
                unsigned[i]
                    ? Long.compareUnsigned(wholes[a], wholes[b])
                    : Long.compare(wholes[a], wholes[b]);
            case Object bools -> Boolean.compare(((boolean[]) bools)[a], ((boolean[]) bools)[b]);
          };
    }
    return order;
  }

  /** The JDK sorts primitives only in their own order. Both arrays start with the same rows. */
  private static void mergeSort(
      int[] scratch, int[] rows, int from, int to, IntBinaryOperator order) {
    if (to - from < 2) {
      return;
    }
    int middle = (from + to) >>> 1;
    mergeSort(rows, scratch, from, middle, order);
    mergeSort(rows, scratch, middle, to, order);
    for (int at = from, left = from, right = middle; at < to; at++) {
      boolean fromLeft =
          right == to || (left < middle && order.applyAsInt(scratch[left], scratch[right]) <= 0);
      rows[at] = fromLeft ? scratch[left++] : scratch[right++];
    }
  }

  private static void permute(Object column, int[] order) {
    if (column instanceof double[] reals) {
      double[] before = reals.clone();
      Arrays.setAll(reals, i -> before[order[i]]);
    } else if (column instanceof long[] wholes) {
      long[] before = wholes.clone();
      Arrays.setAll(wholes, i -> before[order[i]]);
    } else {
      boolean[] bools = (boolean[]) column;
      boolean[] before = bools.clone();
      for (int i = 0; i < bools.length; i++) {
        bools[i] = before[order[i]];
      }
    }
  }
}
