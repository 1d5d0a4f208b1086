package fan.cost.simulate;

import fan.cost.machine.Overheads;
import fan.cost.profile.Collective;
import fan.cost.profile.Timeline.Listener;
import fan.cost.profile.Timeline.Use;
import fan.cost.profile.Timeline.Wait;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntToDoubleFunction;

/**
 * A stretch of a data-parallel program on a message-passing machine. Every processor goes through
 * the same phases, on its own block and by its own clock, and waits only where it needs the others.
 */
record Lockstep(int processors, List<Phase> phases) implements Task.Action {

  /** What the processors do next. */
  sealed interface Phase {}

  /** Each works on its block. */
  record Local(int equation, Use use, IntToDoubleFunction time) implements Phase {}

  /** Scalar code, which each repeats for itself. It counts once, where it ends last. */
  record Repeated(int equation, double time) implements Phase {}

  /** Once all have come, each sends so many words in all, and works after each round. */
  record Exchange(
      int equation, Collective.Kind kind, double times, int rounds, double words, double work)
      implements Phase {}

  /** Each works on its block once the one before it has handed on a total. */
  record Relay(int equation, IntToDoubleFunction time, double words) implements Phase {}

  /** Gives the time at which the last processor is done. */
  double run(double start, Overheads overheads, Listener listener) {
    Clocks clocks = new Clocks(start, overheads, listener);
    for (Phase phase : phases) {
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException();
      }
      switch (phase) {
        case Local local -> clocks.work(local);
        case Repeated repeated -> clocks.repeat(repeated);
        case Exchange exchange -> clocks.exchange(exchange);
        case Relay relay -> clocks.relay(relay);
      }
    }
    return clocks.latest();
  }

  private final class Clocks {
    private final double[] times = new double[processors];
    private final Overheads overheads;
    private final Listener listener;

    Clocks(double start, Overheads overheads, Listener listener) {
      Arrays.fill(times, start);
      this.overheads = overheads;
      this.listener = listener;
    }

    void work(Local local) {
      boolean free = local.use() != Use.WORK && overheads.equals(Overheads.NONE);
      for (int each = 0; each < processors && !free; each++) {
        block(each, local.use(), local.equation(), local.time().applyAsDouble(each));
      }
    }

    void repeat(Repeated repeated) {
      int last = 0;
      for (int each = 0; each < processors; each++) {
        last = times[each] > times[last] ? each : last;
      }
      for (int each = 0; each < processors; each++) {
        if (each == last) {
          spend(each, Use.WORK, repeated.equation(), repeated.time());
        } else {
          times[each] += repeated.time();
        }
      }
    }

    /** In a butterfly everyone ends when the last to come does, so all may as well start then. */
    void exchange(Exchange exchange) {
      if (exchange.rounds() == 0) {
        return;
      }
      double start = latest();
      double rounds = exchange.times() * exchange.rounds();
      double talking = rounds * overheads.latency() + exchange.words() * overheads.word();
      int turns = exchange.work() > 0 ? exchange.rounds() : 1;
      for (int each = 0; each < processors; each++) {
        await(each, start);
        for (int turn = 0; turn < turns; turn++) {
          spend(each, Use.MESSAGES, exchange.equation(), talking / turns);
          spend(each, Use.WORK, exchange.equation(), exchange.work());
        }
      }
      listener.communicated(
          new Collective(
              exchange.equation(),
              exchange.kind(),
              exchange.times(),
              rounds,
              exchange.words(),
              times[0] - start));
    }

    void relay(Relay relay) {
      double message = overheads.message(relay.words());
      for (int each = 0; each < processors; each++) {
        if (each > 0) {
          await(each, times[each - 1]);
          spend(each, Use.MESSAGES, relay.equation(), message);
        }
        block(each, Use.WORK, relay.equation(), relay.time().applyAsDouble(each));
      }
      double end = latest();
      for (int each = 0; each < processors; each++) {
        await(each, end);
      }
      int hops = processors - 1;
      if (hops > 0) {
        listener.communicated(
            new Collective(
                relay.equation(),
                Collective.Kind.RELAY,
                1,
                hops,
                hops * relay.words(),
                hops * message));
      }
    }

    private void block(int processor, Use use, int equation, double time) {
      spend(processor, use, equation, time);
      if (time > 0 && use == Use.WORK) {
        listener.ended(equation, time);
      }
    }

    private void spend(int processor, Use use, int equation, double time) {
      if (time > 0) {
        listener.occupied(processor, use, equation, times[processor], times[processor] + time);
        times[processor] += time;
      }
    }

    private void await(int processor, double until) {
      if (times[processor] < until) {
        listener.waited(Wait.BLOCKED, 1, times[processor], until);
        times[processor] = until;
      }
    }

    double latest() {
      return Arrays.stream(times).max().orElseThrow();
    }
  }
}
