package fan.studies.speed;

import java.util.Arrays;
import java.util.concurrent.RecursiveTask;

/** The gallery's mergesort by hand: two arrays take turns, and small ranges make no tasks. */
final class MergeSort extends RecursiveTask<long[]> {
  private static final long serialVersionUID = 1L;
  private static final int SHORT = 32;

  private final long[] spare;
  private final long[] sorted;
  private final int from;
  private final int to;
  private final int cutOff;

  MergeSort(long[] elements, int cutOff) {
    this(elements.clone(), elements.clone(), 0, elements.length, cutOff);
  }

  /** Both arrays start with the range's elements. */
  private MergeSort(long[] spare, long[] sorted, int from, int to, int cutOff) {
    this.spare = spare;
    this.sorted = sorted;
    this.from = from;
    this.to = to;
    this.cutOff = cutOff;
  }

  @Override
  protected long[] compute() {
    if (to - from <= cutOff) {
      sort(spare, sorted, from, to);
      return sorted;
    }
    int middle = (from + to) >>> 1;
    invokeAll(
        new MergeSort(/* spare= */ sorted, /* sorted= */ spare, from, middle, cutOff),
        new MergeSort(/* spare= */ sorted, /* sorted= */ spare, middle, to, cutOff));
    merge(spare, sorted, from, middle, to);
    return sorted;
  }

  private static void sort(long[] spare, long[] sorted, int from, int to) {
    if (to - from <= SHORT) {
      Arrays.sort(sorted, from, to);
      return;
    }
    int middle = (from + to) >>> 1;
    sort(sorted, spare, from, middle);
    sort(sorted, spare, middle, to);
    merge(spare, sorted, from, middle, to);
  }

  private static void merge(long[] halves, long[] merged, int from, int middle, int to) {
    for (int at = from, i = from, j = middle; at < to; at++) {
      merged[at] = j == to || (i < middle && halves[i] <= halves[j]) ? halves[i++] : halves[j++];
    }
  }
}
