package fan.runtime.support;

/** A generated routine and the values that it has captured. */
public abstract class Task {
  /** Takes its arguments from the worker's registers, and leaves its results there. */
  public abstract void call(Worker worker);
}
