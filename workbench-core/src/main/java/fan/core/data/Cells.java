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

  /** The first scalars. If they are all, it is the result, and nothing is copied. */
  private Tensor expected;

  private int filled;

  Cells(Type.Scalar scalar) {
    this.scalar = scalar;
    this.expected = Tensor.allocate(scalar, List.of(0));
  }

  /** Makes room for a likely count, before the first is added. */
  void expect(int count) {
    expected = Tensor.allocate(scalar, List.of(count));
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
    if (filled < expected.count()) {
      expected.setBits(filled++, bits);
      return;
    }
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
    if (used == 0 && filled == expected.count()) {
      return new Tensor(scalar, shape, expected.elements());
    }
    Tensor tensor = Tensor.allocate(scalar, shape);
    System.arraycopy(expected.elements(), 0, tensor.elements(), 0, filled);
    int at = filled;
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
