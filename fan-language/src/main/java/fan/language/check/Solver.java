package fan.language.check;

import fan.language.source.Diagnostic;
import fan.language.source.Diagnostics;
import fan.language.source.Span;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Works on goals as their types become known, and reports errors with the uses that led to them.
 */
final class Solver {
  /** The use of a definition whose body is being typed, inside that of {@code outer}. */
  record Use(String name, Span span, @Nullable Use outer) {}

  private final class Task {
    private final Goal goal;
    private final @Nullable Use within = use;
    private final int number = posted++;
    private int guessOrder;
    private boolean queued;
    private boolean settled;

    Task(Goal goal) {
      this.goal = goal;
    }

    void wake() {
      if (!queued && !settled) {
        queued = true;
        ready.add(this);
      }
    }
  }

  private final Diagnostics diagnostics;
  private final Deque<Task> ready = new ArrayDeque<>();
  private final NavigableSet<Task> undecided =
      new TreeSet<>(
          Comparator.comparingInt((Task task) -> task.guessOrder)
              .thenComparingInt(task -> task.number));
  private @Nullable Use use;
  private int posted;

  Solver(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
  }

  void post(Goal goal) {
    new Task(goal).wake();
  }

  /** Does all that follows from what is known. */
  void propagate() {
    while (!ready.isEmpty()) {
      Task task = ready.remove();
      task.settled = within(task.within, () -> task.goal.attempt(this));
      task.queued = false;
      undecided.remove(task);
      if (!task.settled) {
        task.guessOrder = task.goal.guessOrder();
        undecided.add(task);
        task.goal.types().forEach(type -> type.forEachUnknown(each -> each.onChange(task::wake)));
      }
    }
  }

  /** Settles every goal, guessing where it must. It stops at an error, which a guess would echo. */
  void finish() {
    propagate();
    while (!undecided.isEmpty() && !diagnostics.hasErrors()) {
      Task task = undecided.first();
      task.goal.guess();
      task.wake();
      propagate();
    }
  }

  <T> T inside(String name, Span span, Supplier<T> work) {
    return within(new Use(name, span, use), work);
  }

  /** For work whose errors do not depend on who asked for it. */
  <T> T apart(Supplier<T> work) {
    return within(null, work);
  }

  private <T> T within(@Nullable Use context, Supplier<T> work) {
    Use before = use;
    use = context;
    T result = work.get();
    use = before;
    return result;
  }

  /** Requires the type of something to be what {@code who} needs. */
  boolean expect(OpenType needed, OpenType actual, String who, Span span) {
    if (Unifier.unify(needed, actual)) {
      return true;
    }
    typeError(span, TypeWords.mismatch(who, needed, actual));
    return false;
  }

  /** An error that may be the fault of a caller, so the innermost and outermost uses are named. */
  void typeError(Span span, String message) {
    Diagnostic error = Diagnostic.error(span, message);
    for (Use each = use; each != null; each = each.outer()) {
      if (error.notes().isEmpty() || each.outer() == null) {
        error = error.withNote(each.span(), "in `" + each.name() + "`, as it is used here");
      }
    }
    diagnostics.add(error);
  }

  void error(Span span, String message) {
    diagnostics.error(span, message);
  }
}
