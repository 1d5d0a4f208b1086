package fan.runtime.support;

import java.util.concurrent.atomic.AtomicInteger;

/** Lets a pass's blocks each do something in their order, and see what those before them wrote. */
public final class Turns {
  private final AtomicInteger current = new AtomicInteger();

  public void await(Worker worker, int block) {
    for (int rounds = 0; current.get() != block; rounds++) {
      worker.poll();
      Waiting.pause(rounds);
    }
  }

  public void end() {
    current.incrementAndGet();
  }
}
