package fan.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A block that is still being planned. Steps may be added to it while an inner one is, too. */
final class Draft {
  private final @Nullable Draft outer;
  private final boolean guarded;
  private final List<Step> steps = new ArrayList<>();
  private @Nullable Draft mergedInto;

  /** It is {@code guarded} if a condition decides whether it runs. */
  Draft(@Nullable Draft outer, boolean guarded) {
    this.outer = outer;
    this.guarded = guarded;
  }

  void add(Step step) {
    live().steps.add(step);
  }

  List<Step> steps() {
    return steps;
  }

  /** Moves its steps, and any that it is given later, to the end of another. */
  void mergeInto(Draft other) {
    steps.forEach(other::add);
    mergedInto = other;
  }

  boolean isSameAs(Draft other) {
    return live().equals(other.live());
  }

  /** Whether a condition stands between a draft around this one and this one. */
  boolean isGuardedWithin(Draft around) {
    for (Draft draft = this; draft != null && !draft.isSameAs(around); draft = draft.outer) {
      if (draft.guarded) {
        return true;
      }
    }
    return false;
  }

  private Draft live() {
    return mergedInto == null ? this : mergedInto.live();
  }
}
