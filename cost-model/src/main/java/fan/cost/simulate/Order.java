package fan.cost.simulate;

import java.util.Comparator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The order in which tasks are handed out. */
final class Order {
  private Order() {}

  /** The numbers of the blocks of so many items, by falling weight. Equals keep their order. */
  static int[] largestFirst(int items, int block, IntToDoubleFunction weight) {
    double[] sums = new double[Math.ceilDiv(items, block)];
    for (int item = 0; item < items; item++) {
      sums[item / block] += weight.applyAsDouble(item);
    }
    int[] order = new int[sums.length];
    boolean falling = true;
    for (int each = 1; each < order.length; each++) {
      order[each] = each;
      falling &= sums[each] <= sums[each - 1];
    }
    return falling
        ? order
        : IntStream.of(order)
            .boxed()
            .sorted(Comparator.comparingDouble(each -> -sums[each]))
            .mapToInt(Integer::intValue)
            .toArray();
  }
}
