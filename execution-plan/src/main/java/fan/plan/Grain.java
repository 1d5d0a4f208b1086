package fan.plan;

/**
 * When a pass is worth spreading, and how it is cut into blocks. Work is counted in scalar
 * operations. Nothing here depends on the number of threads, and so no result does.
 */
public final class Grain {
  /** Starting the vector unit's classes takes longer than a smaller pass does. */
  public static final double WORK_FOR_LANES = 8_000;

  /** Calling a thread, even one that is awake, takes longer than a smaller pass does in lanes. */
  public static final double WORK_FOR_THREADS = 150_000;

  /** With fewer elements, the threads go to the passes inside the element function. */
  public static final int FEWEST_ELEMENTS_FOR_THREADS = 8;

  public static final double LEAST_WORK_IN_A_BLOCK = 60_000;
  public static final int MOST_BLOCKS = 256;

  /** Where each block's total is large: an array, or a histogram's bins. */
  public static final int MOST_BLOCKS_WITH_LARGE_TOTALS = 32;

  /** A scan reads each block twice, the second time from the cache. */
  public static final int MOST_ELEMENTS_READ_TWICE = 32_000;

  private Grain() {}
}
