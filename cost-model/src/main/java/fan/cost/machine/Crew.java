package fan.cost.machine;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntToDoubleFunction;

/** A thread for each core, the caller's among them, for the kernels that time all cores at once. */
final class Crew implements AutoCloseable {
  private final int size;
  private final ForkJoinPool helpers;

  Crew(int size) {
    this.size = size;
    this.helpers = new ForkJoinPool(Math.max(1, size - 1));
  }

  /** Gives each member its number, and adds up their results. */
  double each(IntToDoubleFunction work) {
    List<ForkJoinTask<Double>> forked = new ArrayList<>();
    for (int member = 1; member < size; member++) {
      int own = member;
      forked.add(helpers.submit(() -> work.applyAsDouble(own)));
    }
    return work.applyAsDouble(0) + forked.stream().mapToDouble(ForkJoinTask::join).sum();
  }

  /** Forks and joins with no work, but makes every member turn up, as a pass with work would. */
  double meet(int times) {
    double met = 0;
    for (int round = 0; round < times; round++) {
      AtomicInteger awaited = new AtomicInteger(size);
      met +=
          each(
              _ -> {
                awaited.decrementAndGet();
                while (awaited.get() > 0) {
                  Thread.onSpinWait();
                }
                return 1;
              });
    }
    return met;
  }

  @Override
  public void close() {
    helpers.close();
  }
}
