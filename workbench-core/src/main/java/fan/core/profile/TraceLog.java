package fan.core.profile;

import fan.cost.profile.Timeline;
import fan.runtime.support.Tracer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.LongStream;

/**
 * Writes down what the threads of one real run do, each in a list of its own, and afterwards tells
 * it as a timeline. The run starts when the log is made, on the same thread.
 */
public final class TraceLog implements Tracer, Timeline {
  /** Among all the threads; an event takes 16 bytes. */
  private static final int MOST_EVENTS = 1 << 22;

  // An event is its time, and one of these or else the number of tasks that were offered.
  private static final long BEGINS = -1;
  private static final long ENDS = -2;
  private static final long WAITS = -3;
  private static final long RESUMES = -4;
  private static final long LAP = -5;

  private final class Strand {
    long[] events = new long[1 << 10];
    int used;
    long tasks;

    /** How many of the tasks and waits that it is in were left out, for want of room. */
    int skipped;

    boolean isFull() {
      return used >= mostUsed;
    }

    void add(long event) {
      if (used == events.length) {
        events = Arrays.copyOf(events, 2 * used);
      }
      events[used++] = System.nanoTime() - start;
      events[used++] = event;
    }

    void open(long event) {
      if (isFull()) {
        skipped++;
      } else {
        add(event);
      }
    }

    void close(long event) {
      if (skipped > 0) {
        skipped--;
      } else {
        add(event);
      }
    }
  }

  /** A task that a thread is in. */
  private static final class Running {
    int waits;
    double size;
    int equation;
  }

  private final int mostUsed;
  private final int lastEquation;
  private final List<Strand> strands = new CopyOnWriteArrayList<>();
  private final Map<Thread, Strand> byThread = new ConcurrentHashMap<>();

  /** From when each lap ended, to whose it was. */
  private final NavigableMap<Long, Integer> laps = new TreeMap<>();

  private final long start = System.nanoTime();
  private long end;

  public TraceLog(int threads, int lastEquation) {
    this.mostUsed = 2 * MOST_EVENTS / threads;
    this.lastEquation = lastEquation;
    begins();
  }

  private Strand own() {
    Strand strand = byThread.get(Thread.currentThread());
    if (strand == null) {
      strand = new Strand();
      strands.add(strand);
      byThread.put(Thread.currentThread(), strand);
    }
    return strand;
  }

  @Override
  public void offers(int tasks) {
    if (!own().isFull()) {
      own().add(tasks);
    }
  }

  @Override
  public void begins() {
    Strand strand = own();
    strand.tasks++;
    strand.open(BEGINS);
  }

  @Override
  public void ends() {
    own().close(ENDS);
  }

  @Override
  public void waits(boolean begins) {
    if (begins) {
      own().open(WAITS);
    } else {
      own().close(RESUMES);
    }
  }

  /** All since the last lap was for this equation. */
  public void lap(int equation) {
    Strand first = own();
    first.add(LAP);
    laps.put(first.events[first.used - 2], equation);
  }

  /** When the run has returned. */
  public void finish() {
    Strand first = own();
    first.add(ENDS);
    end = first.events[first.used - 2];
  }

  public double seconds() {
    return end / 1e9;
  }

  /** Those that took part. */
  public int threads() {
    return strands.size();
  }

  public long tasks() {
    return strands.stream().mapToLong(strand -> strand.tasks).sum();
  }

  public boolean isCut() {
    return strands.stream().anyMatch(Strand::isFull);
  }

  @Override
  public void replay(Listener listener) {
    for (int thread = 0; thread < strands.size(); thread++) {
      replay(thread, listener);
    }
    replayRunnable(listener);
  }

  private void replay(int thread, Listener listener) {
    Strand strand = strands.get(thread);
    Deque<Running> stack = new ArrayDeque<>();
    for (int at = 0; at < strand.used; at += 2) {
      if (!stack.isEmpty() && strand.events[at] > strand.events[at - 2]) {
        tell(thread, stack, strand.events[at - 2], strand.events[at], listener);
      }
      long event = strand.events[at + 1];
      if (event == BEGINS) {
        stack.push(new Running());
      } else if (event == ENDS) {
        Running done = stack.pop();
        listener.ended(done.equation, done.size);
      } else if (event == WAITS || event == RESUMES) {
        stack.element().waits += event == WAITS ? 1 : -1;
      }
    }
  }

  /** The tasks under the top one are waiting for it. */
  private void tell(int thread, Deque<Running> stack, long from, long to, Listener listener) {
    Running top = stack.element();
    if (top.waits == 0) {
      Map.Entry<Long, Integer> lap = laps.higherEntry(from);
      top.equation = lap == null ? lastEquation : lap.getValue();
      top.size += (to - from) / 1e9;
      listener.occupied(thread, Use.WORK, top.equation, from / 1e9, to / 1e9);
    }
    listener.waited(Wait.BLOCKED, stack.size() - (top.waits == 0 ? 1 : 0), from / 1e9, to / 1e9);
  }

  /**
   * Matching the tasks as they begin with the oldest offers gives the right number at each time.
   */
  private void replayRunnable(Listener listener) {
    LongStream.Builder begun = LongStream.builder();
    List<long[]> offers = new ArrayList<>();
    for (Strand strand : strands) {
      for (int at = strand.equals(strands.getFirst()) ? 2 : 0; at < strand.used; at += 2) {
        if (strand.events[at + 1] == BEGINS) {
          begun.add(strand.events[at]);
        } else if (strand.events[at + 1] > 0) {
          offers.add(new long[] {strand.events[at], strand.events[at + 1]});
        }
      }
    }
    offers.sort(Arrays::compare);
    long[] beginnings = begun.build().sorted().toArray();
    int next = 0;
    for (long[] offer : offers) {
      for (long each = 0; each < offer[1] && next < beginnings.length; each++) {
        long until = Math.max(offer[0], beginnings[next++]);
        listener.waited(Wait.RUNNABLE, 1, offer[0] / 1e9, until / 1e9);
      }
    }
  }
}
