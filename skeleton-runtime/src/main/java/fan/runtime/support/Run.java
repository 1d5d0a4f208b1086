package fan.runtime.support;

import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the threads of one run share: where helpers come from, and whether to stop. */
public final class Run {
  /** Told of trips, lengths and the like, by one thread. */
  @FunctionalInterface
  public interface Counter {
    void count(int site, int what, long amount);
  }

  final Executor helpers;
  final int threads;
  final int registers;
  final Crew crew = new Crew(this);
  @Nullable Tracer tracer;
  double[] cutoffs = {};
  Supplier<Counter> counters = () -> (_, _, _) -> {};
  private final Thread caller = Thread.currentThread();
  private final AtomicReference<@Nullable Throwable> firstFailure = new AtomicReference<>();
  private volatile boolean stopped;

  /**
   * It is cancelled by an interrupt of the thread that makes it, which counts as one of its own.
   */
  public Run(Executor helpers, int threads, int registers) {
    this.helpers = helpers;
    this.threads = threads;
    this.registers = registers;
  }

  void poll() {
    if (stopped || caller.isInterrupted()) {
      throw new CancellationException();
    }
  }

  void traceOffer(int tasks) {
    if (tracer != null) {
      tracer.offers(tasks);
    }
  }

  void traceWait(boolean begins) {
    if (tracer != null) {
      tracer.waits(begins);
    }
  }

  boolean isStopped() {
    return stopped;
  }

  /** Makes every thread of the run end soon. */
  public void stop(Throwable reason) {
    firstFailure.compareAndSet(null, reason);
    stopped = true;
  }

  /** Throws whatever stopped it first, if anything has. */
  public void rethrow() {
    switch (firstFailure.get()) {
      case null -> {}
      case Error error -> throw error;
      case RuntimeException exception -> throw exception;
      case Throwable other -> throw new IllegalStateException(other);
    }
  }
}
