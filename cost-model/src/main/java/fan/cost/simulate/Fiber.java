package fan.cost.simulate;

import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A task that has started: how far it has got, and what it is waiting for. */
final class Fiber {
  private static final IntFunction<Task> NO_CHILDREN = List.<Task>of()::get;

  final Task task;
  final @Nullable Fiber parent;

  /** The task that it is part of: itself, unless its parent absorbed it. */
  final Fiber owner;

  /** The work done so far, if it is its own owner. */
  double size;

  int nextAction;

  /** When it last stopped, or became able to go on. */
  double since;

  /** Whether there was plenty of other work when it started, so that it need offer none. */
  boolean content;

  /** Of its latest fork. Those from {@code started} up to {@code offered} may be taken. */
  int children;

  int started;
  int offered;
  int unfinished;
  double forkedAt;
  int forkedFor;
  boolean absorbs;

  /** Whether it does them all itself, and offers none. */
  boolean keeps;

  private IntFunction<Task> child = NO_CHILDREN;

  /** What taking it up next costs. */
  double resuming;

  /** Where it last ran, and its neighbours in that processor's pool. */
  int home;

  @Nullable Fiber older;
  @Nullable Fiber newer;

  Fiber(Task task, @Nullable Fiber parent, boolean absorbed) {
    this.task = task;
    this.parent = parent;
    this.owner = absorbed && parent != null ? parent.owner : this;
  }

  void fork(Task.Fork fork, boolean largestFirst, double now) {
    child = fork.child();
    if (largestFirst && fork.offer() != Task.Offer.TOGETHER) {
      int[] order = Order.largestFirst(fork.count(), 1, each -> fork.child().apply(each).work());
      child = turn -> fork.child().apply(order[turn]);
    }
    children = fork.count();
    started = 0;
    offered = 0;
    unfinished = children;
    forkedAt = now;
    forkedFor = fork.equation();
    absorbs = fork.offer() == Task.Offer.ABSORBABLE;
  }

  Fiber startChild(boolean absorbed) {
    return new Fiber(child.apply(started++), this, absorbed);
  }

  Task nextChild() {
    return child.apply(started);
  }

  /** The one that it is at: the program's first task goes through them all. */
  int equation() {
    return children > 0 ? forkedFor : task.equation();
  }

  boolean isAbsorbed() {
    return !owner.equals(this);
  }

  boolean hasChildrenOnOffer() {
    return started < offered;
  }

  /** The work that whoever takes from it would get. */
  double workOnOffer() {
    return hasChildrenOnOffer() ? nextChild().work() : task.work();
  }
}
