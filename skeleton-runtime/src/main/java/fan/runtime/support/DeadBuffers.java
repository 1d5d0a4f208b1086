package fan.runtime.support;

import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Long buffers that nothing will read again, for any thread of any run to use. That saves clearing
 * fresh memory. They are held weakly, so the collector is as free to take them as any garbage.
 */
final class DeadBuffers {
  /** Making a shorter one is quicker than taking the lock. */
  private static final int SHORTEST = 1024;

  private static final int MOST = 32;
  private static final List<WeakReference<Object>> BUFFERS = new ArrayList<>();

  private DeadBuffers() {}

  static void put(Object buffer) {
    if (Array.getLength(buffer) >= SHORTEST) {
      synchronized (BUFFERS) {
        if (BUFFERS.size() == MOST) {
          BUFFERS.removeFirst();
        }
        BUFFERS.add(new WeakReference<>(buffer));
      }
    }
  }

  static @Nullable Object take(Class<?> type, int length) {
    if (length >= SHORTEST) {
      synchronized (BUFFERS) {
        for (int i = BUFFERS.size() - 1; i >= 0; i--) {
          Object buffer = BUFFERS.get(i).get();
          if (buffer == null) {
            BUFFERS.remove(i);
          } else if (type.isInstance(buffer) && Array.getLength(buffer) == length) {
            BUFFERS.remove(i);
            return buffer;
          }
        }
      }
    }
    return null;
  }
}
