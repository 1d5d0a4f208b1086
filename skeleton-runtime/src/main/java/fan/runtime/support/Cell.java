package fan.runtime.support;

import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Holds a lazy value once some thread has computed it. */
public final class Cell {
  private final Set<Thread> fillers = ConcurrentHashMap.newKeySet(1);
  private volatile @Nullable Object content;

  public boolean isFull() {
    return content != null;
  }

  /** False if this thread is computing it already, so that it needs itself. */
  public boolean enter() {
    return fillers.add(Thread.currentThread());
  }

  public void fill(Object[] atoms) {
    content = atoms;
  }

  public Object[] content() {
    return (Object[]) Objects.requireNonNull(content);
  }
}
