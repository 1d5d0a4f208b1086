package fan.plan;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a pass's elements get to the threads. No result depends on it.
 *
 * @param alone whether it is under {@code using seq}
 * @param inTask whether it is part of one task of a {@code divcon}, and so is fused as the passes
 *     inside an element function are
 * @param chunk an Int: how many elements make one task
 * @param threshold a number: with fewer elements, or for {@code TASKS} a smaller size, there are
 *     none
 * @param estimates a Real for each element; the tasks with the greatest go first
 * @param size a Real: that of the problem whose parts the elements are
 */
public record Schedule(
    Kind kind,
    boolean alone,
    boolean inTask,
    @Nullable Value chunk,
    @Nullable Value threshold,
    @Nullable Value estimates,
    @Nullable Value size) {
  public static final Schedule PLAIN =
      new Schedule(Kind.BLOCKS, false, false, null, null, null, null);

  /** What a task is. */
  public enum Kind {
    /** A block of even work. */
    BLOCKS,
    /** An element, handed out on demand. */
    FARM,
    /** One stage's work on a few elements. The stages overlap. */
    PIPE,
    /** A subproblem of a {@code divcon} or a tournament. */
    TASKS,
    /** Nothing: the subproblems are solved in turn, by the thread that made them. */
    INLINE
  }

  /** Whether the pass makes tasks of its own kind, so that no other pass can share its sweep. */
  public boolean makesTasks() {
    return kind == Kind.FARM || kind == Kind.PIPE || kind == Kind.TASKS;
  }

  List<Value> operands() {
    return Stream.of(chunk, threshold, estimates, size).filter(Objects::nonNull).toList();
  }
}
