package fan.cost.simulate;

import java.util.PriorityQueue;
import java.util.concurrent.CancellationException;

/** Simulated time, and the events to come. Those of one moment happen in the order of asking. */
final class Clock {
  private static final int EVENTS_BETWEEN_POLLS = 1 << 12;

  private record Event(double time, long number, Runnable action) implements Comparable<Event> {
    @Override
    public int compareTo(Event other) {
      return time == other.time ? Long.compare(number, other.number) : time < other.time ? -1 : 1;
    }
  }

  private final PriorityQueue<Event> events = new PriorityQueue<>();
  private long asked;
  private double now;

  double now() {
    return now;
  }

  void at(double time, Runnable action) {
    if (asked % EVENTS_BETWEEN_POLLS == 0 && Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
    events.add(new Event(time, asked++, action));
  }

  void after(double delay, Runnable action) {
    at(now + delay, action);
  }

  /** Until nothing is left to happen. */
  void run() {
    for (Event next = events.poll(); next != null; next = events.poll()) {
      now = next.time();
      next.action().run();
    }
  }
}
