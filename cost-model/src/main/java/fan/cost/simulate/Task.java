package fan.cost.simulate;

import fan.cost.profile.Timeline.Use;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Something that one processor can do while others do other things. Its children are made as they
 * are asked for, so a replay holds only the tasks that have started.
 *
 * @param work its own and its descendants'
 * @param wordsIn what must be sent for it to run elsewhere; {@code wordsOut} then comes back
 */
record Task(int equation, double work, double wordsIn, double wordsOut, List<Action> actions) {

  /** What a task does, in order. */
  sealed interface Action permits Spend, Fork, Put, Take, Lockstep {}

  record Spend(Use use, int equation, double time) implements Action {}

  /**
   * Offers its children to other processors, first to last, and waits for them all.
   *
   * @param lazy whether it keeps them to itself while other processors have enough to take
   */
  record Fork(int equation, int count, IntFunction<Task> child, Offer offer, boolean lazy)
      implements Action {}

  /** What becomes of a child that no other processor takes. */
  enum Offer {
    /** Its parent may do it as part of itself. */
    ABSORBABLE,
    /** It is a task all the same. */
    SEPARATE,
    /** It is a task, and may wait for its siblings. */
    TOGETHER
  }

  /** Adds an item to a queue, once that has room. */
  record Put(Channel channel) implements Action {}

  /** Removes an item from a queue, once that has one. */
  record Take(Channel channel) implements Action {}

  /** A bounded queue from one task to another, of items of so many words. */
  static final class Channel {
    final int capacity;
    final double words;

    Channel(int capacity, double words) {
      this.capacity = capacity;
      this.words = words;
    }
  }

  boolean forks() {
    for (Action action : actions) {
      if (action instanceof Fork) {
        return true;
      }
    }
    return false;
  }
}
