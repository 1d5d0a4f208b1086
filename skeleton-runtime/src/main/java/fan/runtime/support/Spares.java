package fan.runtime.support;

import java.lang.reflect.Array;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The buffers of parts' results that have been combined. The next problem on the same level of the
 * tree needs their lengths again, so a few are kept for each power of two.
 */
final class Spares {
  private static final int IN_A_CLASS = 6;

  private final @Nullable Object[] buffers = new Object[Integer.SIZE * IN_A_CLASS];
  private final int[] lengths = new int[buffers.length];

  private static int firstSlot(int length) {
    return Integer.numberOfLeadingZeros(length | 1) * IN_A_CLASS;
  }

  /** The oldest of its class gives way, as it may never fit again. */
  void put(Object buffer) {
    int length = Array.getLength(buffer);
    int slot = firstSlot(length);
    Object moved = buffer;
    for (int end = slot + IN_A_CLASS; moved != null && slot < end; slot++) {
      Object older = buffers[slot];
      int olderLength = lengths[slot];
      buffers[slot] = moved;
      lengths[slot] = length;
      moved = older;
      length = olderLength;
    }
  }

  /** The shortest first. */
  void forEach(Consumer<Object> taker) {
    for (int slot = buffers.length - 1; slot >= 0; slot--) {
      if (buffers[slot] != null) {
        taker.accept(buffers[slot]);
      }
    }
  }

  @Nullable Object take(Class<?> type, int length) {
    for (int slot = firstSlot(length), end = slot + IN_A_CLASS; slot < end; slot++) {
      Object buffer = buffers[slot];
      if (lengths[slot] == length && type.isInstance(buffer)) {
        buffers[slot] = null;
        return buffer;
      }
    }
    return null;
  }
}
