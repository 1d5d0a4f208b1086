package fan.plan;

import fan.language.tree.Type;
import org.jspecify.annotations.Nullable;

/**
 * What the code around a term says about the passes in it.
 *
 * @param ragged whether it is in a {@code divide} or a {@code combine}
 */
record Context(boolean ragged, boolean alone, boolean inTask, Hints hints) {
  static final Context PLAIN = new Context(false, false, false, Hints.NONE);

  /** The strategies that govern the outermost skeletons only. The innermost of a kind counts. */
  record Hints(@Nullable Value chunk, @Nullable Value threshold, @Nullable Estimate estimate) {
    static final Hints NONE = new Hints(null, null, null);
  }

  /** The function of a {@code using largestFirst}. */
  record Estimate(Known function, Type.Function type) {}

  Context with(Hints changed) {
    return new Context(ragged, alone, inTask, changed);
  }

  /** For an element function or a procedure. */
  Context inside() {
    return new Context(ragged, alone, false, Hints.NONE);
  }

  Schedule schedule(Schedule.Kind kind, @Nullable Value estimates, @Nullable Value size) {
    return new Schedule(kind, alone, inTask, hints.chunk(), hints.threshold(), estimates, size);
  }
}
