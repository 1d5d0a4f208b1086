package fan.runtime.support;

import java.lang.reflect.Array;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/** The store of an array whose inner sizes are those of whichever element is made first. */
public final class Pile {
  /** One more than each size, so that 0 means that none has been claimed. */
  private final AtomicIntegerArray sizes;

  private volatile @Nullable Object buffer;

  public Pile(int axes) {
    this.sizes = new AtomicIntegerArray(axes);
  }

  public int claimSize(int axis, int size) {
    if (sizes.get(axis) == 0) {
      sizes.compareAndSet(axis, 0, size + 1);
    }
    return sizes.get(axis) - 1;
  }

  public Object claimBuffer(Class<?> type, int length) {
    Object claimed = buffer;
    return claimed == null ? allocate(type, length) : claimed;
  }

  private synchronized Object allocate(Class<?> type, int length) {
    Object claimed = buffer;
    if (claimed == null) {
      claimed = Array.newInstance(type.componentType(), length);
      buffer = claimed;
    }
    return claimed;
  }
}
