package fan.runtime.support;

/** Is told what the tasks of a run do, as they do it, on the thread concerned. */
public interface Tracer {
  /** This thread has made so many tasks, which any thread may begin. */
  void offers(int tasks);

  /** One of those. It lies on top of whatever task this thread was in, until it ends. */
  void begins();

  void ends();

  /** The task that this thread is in begins to wait for another, or else goes on. */
  void waits(boolean begins);
}
