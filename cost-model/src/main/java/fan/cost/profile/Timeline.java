package fan.cost.profile;

/**
 * What the processors and tasks of one run did, simulated or real. Times are in the machine's unit,
 * from 0. Equations go by their position in {@link Equations}.
 */
public interface Timeline {

  /** What a processor is taken up with. */
  enum Use {
    /** The program's own work. */
    WORK,
    /** Creating tasks and switching between them. */
    OVERHEAD,
    /** Sending or receiving, or waiting for data that is on its way. */
    MESSAGES
  }

  /** Why a task has no processor. */
  enum Wait {
    RUNNABLE,
    /** It needs what other tasks have yet to compute. */
    BLOCKED,
    /** It, or its result, is on its way to another processor. */
    FETCHING
  }

  /** Is told of each stretch of time once it is known, so in no particular order. */
  interface Listener {
    default void occupied(int processor, Use use, int equation, double from, double to) {}

    default void waited(Wait why, int tasks, double from, double to) {}

    /** A task has done so much work, with that of the tasks that it absorbed. */
    default void ended(int equation, double size) {}

    /** The processors have all taken part in an operation. */
    default void communicated(Collective operation) {}
  }

  /** Tells the same story each time. */
  void replay(Listener listener);
}
