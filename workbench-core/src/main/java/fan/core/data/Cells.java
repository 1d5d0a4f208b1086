package fan.core.data;

import fan.language.data.Tensor;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The scalars of one leaf, gathered from text whose length is not known in advance. */
final class Cells {
  /** Full blocks are set aside rather than copied into a larger one. */
  private static final int BLOCK = 1 << 16;

  private final Type.Scalar scalar;
  private final List<long[]> full = new ArrayList<>();
  private long[] last = new long[16];
  private int used;

  Cells(Type.Scalar scalar) {
    this.scalar = scalar;
  }

  Type.Scalar scalar() {
    return scalar;
  }

  void add(String text) throws BadValue {
    add(Scalars.parse(text, scalar));
  }

  void add(char[] text, int from, int to) throws BadValue {
    add(Scalars.parse(text, from, to, scalar));
  }

  private void add(long bits) {
    if (used == BLOCK) {
      full.add(last);
      last = new long[BLOCK];
      used = 0;
    } else if (used == last.length) {
      last = Arrays.copyOf(last, 2 * used);
    }
    last[used++] = bits;
  }

  Tensor toTensor(List<Integer> shape) {
    Tensor tensor = Tensor.allocate(scalar, shape);
    int at = 0;
    for (long[] block : full) {
      for (long bits : block) {
        tensor.setBits(at++, bits);
      }
    }
    for (int each = 0; each < used; each++) {
      tensor.setBits(at++, last[each]);
    }
    return tensor;
  }
}
