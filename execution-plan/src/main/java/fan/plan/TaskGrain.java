package fan.plan;

/** How large tasks are when the program does not say. Work is counted in scalar operations. */
public final class TaskGrain {
  /** Handing out a farm's or a pipe's elements costs a few percent of so much. */
  public static final double LEAST_WORK_IN_A_TASK = 4_000;

  /**
   * However light they seem, elements that loop or call make this many tasks, if there are enough.
   */
  public static final int FEWEST_TASKS = 256;

  /** However heavy they seem, no more: many may be light after all, and so many even out well. */
  public static final int MOST_TASKS = 16_384;

  /** How many tasks' results may wait between two stages of a pipe. */
  public static final int QUEUE_LENGTH = 8;

  /** A thread hands out subproblems only while fewer of its own batches of them are waiting. */
  public static final int MOST_WAITING_BATCHES = 2;

  /** A task that leaves so many for each thread is not divided. The runtime has the same number. */
  public static final int PLENTY_FOR_EACH_THREAD = 8;

  /** A shorter result of a part is left to the garbage collector, which is as quick. */
  public static final int SHORTEST_RELEASED = 16;

  private TaskGrain() {}
}
