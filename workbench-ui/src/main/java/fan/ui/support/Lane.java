package fan.ui.support;

import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import org.jspecify.annotations.Nullable;

/**
 * Background work of one kind, of which only the latest counts: the result of any earlier work is
 * dropped. It is called, and calls back, on the FX thread.
 */
public final class Lane {
  /** Checking, rewriting and layout recurse as deep as the program is long. */
  private static final long STACK_BYTES = 512L << 20;

  /**
   * Work that reports as it goes, through {@code publish}, which runs an action on the FX thread,
   * or ends the work if it has gone stale.
   */
  public interface Job {
    void run(Consumer<Runnable> publish) throws Exception;
  }

  private final ExecutorService thread;
  private final Consumer<Throwable> onFailure;
  private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
  private @Nullable Future<?> latest;
  private final AtomicLong generation = new AtomicLong();

  public Lane(String name, Consumer<Throwable> onFailure) {
    this.thread = newThread(name);
    this.onFailure = onFailure;
  }

  /** A queue with one thread, which ends when it has been idle for a while. */
  public static ExecutorService newThread(String name) {
    return new ThreadPoolExecutor(
        0,
        1,
        1,
        TimeUnit.MINUTES,
        new LinkedBlockingQueue<>(),
        Thread.ofPlatform().name("fan-" + name).daemon().stackSize(STACK_BYTES).factory());
  }

  public ReadOnlyBooleanProperty busyProperty() {
    return busy.getReadOnlyProperty();
  }

  public <T> void start(Callable<T> work, Consumer<T> onResult) {
    start(publish -> {
      T result = work.call();
      publish.accept(() -> onResult.accept(result));
    });
  }

  public void start(Job job) {
    drop(false);
    long mine = generation.get();
    Consumer<Runnable> publish =
        action -> {
          if (mine != generation.get()) {
            throw new CancellationException();
          }
          deliver(mine, action);
        };
    busy.set(true);
    latest =
        thread.submit(() -> {
          try {
            job.run(publish);
          } catch (Throwable failure) {
            deliver(mine, () -> onFailure.accept(failure));
          }
          deliver(mine, () -> busy.set(false));
        });
  }

  private void deliver(long from, Runnable action) {
    Platform.runLater(() -> {
      if (from == generation.get()) {
        action.run();
      }
    });
  }

  /** Lets the work end by itself, unheard. */
  public void forget() {
    drop(false);
    busy.set(false);
  }

  /** Interrupts the work. */
  public void cancel() {
    drop(true);
    busy.set(false);
  }

  private void drop(boolean interrupt) {
    generation.incrementAndGet();
    if (latest != null) {
      latest.cancel(interrupt);
    }
  }
}
