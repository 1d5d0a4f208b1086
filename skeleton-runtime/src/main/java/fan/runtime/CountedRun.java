package fan.runtime;

import fan.language.cache.CacheFolder;
import fan.language.data.Data;
import fan.language.laws.Laws;
import fan.language.source.Span;
import fan.language.tree.Program;
import fan.plan.Counted;
import fan.plan.Planner;
import fan.plan.lower.Fidelity;
import fan.runtime.load.ClassCache;
import fan.runtime.support.Worker;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Runs a program once, in code that counts what its text leaves open: see {@link
 * fan.plan.kernel.Op#TELL}.
 */
public final class CountedRun {
  /** About so many elements are in lanes together, and wait for each other. */
  private static final int NEIGHBOURS = 24;

  /** Told of each place in the program that was reached, once for each thread that reached it. */
  @FunctionalInterface
  public interface Listener {
    void counted(Span place, Counted what, Counted.Totals totals);
  }

  private static final class Counter {
    int what;
    long times;
    long sum;
    long greatest;
    long greatestOfGroup;
    final Guesser guesser = new Guesser();

    /** Those before it in its group count for more too, if it is their new greatest. */
    void add(int told, long amount) {
      what = told;
      long before = times++ % NEIGHBOURS;
      long most = before == 0 ? amount : Math.max(greatestOfGroup, amount);
      greatest += most + before * (most - greatestOfGroup);
      greatestOfGroup = most;
      sum += amount;
      guesser.see(amount != 0);
    }
  }

  /** A branch predictor: for each recent history of a condition, a count that leans one way. */
  private static final class Guesser {
    private static final int HISTORIES = 1 << 10;

    final byte[] leanings = new byte[HISTORIES];
    int history;
    long misses;

    void see(boolean held) {
      misses += leanings[history] > 0 == held ? 0 : 1;
      leanings[history] = (byte) Math.clamp(leanings[history] + (held ? 1 : -1), -1, 2);
      history = (2 * history + (held ? 1 : 0)) % HISTORIES;
    }
  }

  private CountedRun() {}

  /** A run that fails tells nothing. */
  @SuppressWarnings("EnumOrdinal")
  public static void run(
      Program program, Laws laws, List<Data> inputs, int threads, Listener listener) {
    ClassCache cache = new ClassCache(CacheFolder.standard().resolve("classes"));
    Compiled code = new Compiled(program, Planner.plan(program, laws), Fidelity.COUNTED, cache);
    int sites = code.source.sites().size();
    Map<Thread, List<Counter>> counters = new ConcurrentHashMap<>();
    Worker worker = code.launch.worker(threads);
    worker.countWith(() -> {
      List<Counter> own =
          counters.computeIfAbsent(
              Thread.currentThread(), _ -> Stream.generate(Counter::new).limit(sites).toList());
      return (site, what, amount) -> own.get(site).add(what, amount);
    });
    if (code.attempt(inputs, worker).isEmpty()) {
      return;
    }
    for (List<Counter> ofThread : counters.values()) {
      for (int site = 0; site < sites; site++) {
        Counter each = ofThread.get(site);
        if (each.times > 0) {
          listener.counted(
              code.source.sites().get(site).span(),
              Counted.values()[each.what],
              new Counted.Totals(each.times, each.sum, each.greatest, each.guesser.misses));
        }
      }
    }
  }
}
