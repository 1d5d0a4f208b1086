package fan.language.data;

import fan.language.tree.Type;
import java.lang.reflect.Array;
import java.util.List;

/**
 * Scalars of one type in row-major order, in a primitive array that is shared and never written:
 * {@code long[]} for Int and Word, {@code double[]} for Real, {@code boolean[]} for Bool.
 *
 * @param shape empty for a single scalar
 */
public record Tensor(Type.Scalar scalar, List<Integer> shape, Object elements) {

  public Tensor {
    shape = List.copyOf(shape);
    long count = shape.stream().mapToLong(Integer::longValue).reduce(1, Math::multiplyExact);
    if (!storageOf(scalar).isInstance(elements) || Array.getLength(elements) != count) {
      throw new IllegalArgumentException("the elements are not " + shape + " of " + scalar);
    }
  }

  /** All zero or false, to be filled before it is shared. */
  public static Tensor allocate(Type.Scalar scalar, List<Integer> shape) {
    int count = shape.stream().reduce(1, Math::multiplyExact);
    return new Tensor(scalar, shape, Array.newInstance(storageOf(scalar).componentType(), count));
  }

  private static Class<?> storageOf(Type.Scalar scalar) {
    return switch (scalar) {
      case INT, WORD -> long[].class;
      case REAL -> double[].class;
      case BOOL -> boolean[].class;
    };
  }

  public int count() {
    return Array.getLength(elements);
  }

  /** An element in 64 bits, as a literal holds it. */
  public long bits(int at) {
    return switch (scalar) {
      case INT, WORD -> ((long[]) elements)[at];
      case REAL -> Double.doubleToRawLongBits(((double[]) elements)[at]);
      case BOOL -> ((boolean[]) elements)[at] ? 1 : 0;
    };
  }

  /** Fills in one element of a tensor that is not yet shared. */
  public void setBits(int at, long bits) {
    switch (scalar) {
      case INT, WORD -> ((long[]) elements)[at] = bits;
      case REAL -> ((double[]) elements)[at] = Double.longBitsToDouble(bits);
      case BOOL -> ((boolean[]) elements)[at] = bits != 0;
    }
  }
}
