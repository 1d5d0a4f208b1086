package fan.runtime.support;

import java.util.concurrent.locks.LockSupport;

/** Waits for another thread's block, which is usually nearly done. */
final class Waiting {
  private static final int SPINS = 400;
  private static final int YIELDS = 400;
  private static final long NAP_NANOS = 50_000;

  private Waiting() {}

  /** The longer the wait has been, the more of the processor it gives up. */
  @SuppressWarnings("ThreadPriorityCheck")
  static void pause(int rounds) {
    if (rounds < SPINS) {
      Thread.onSpinWait();
    } else if (rounds < SPINS + YIELDS) {
      Thread.yield();
    } else {
      LockSupport.parkNanos(NAP_NANOS);
    }
  }
}
