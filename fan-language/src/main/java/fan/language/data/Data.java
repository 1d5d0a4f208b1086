package fan.language.data;

import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * An input or an output of a program, as every engine and file format sees it: a tensor for each of
 * its type's {@link Type#leaves}, whose shape is that of all the arrays around that leaf. Nothing
 * here copies an array.
 */
public record Data(Type type, List<Tensor> leaves) {
  public Data {
    leaves = List.copyOf(leaves);
    List<Type.Leaf> given =
        leaves.stream().map(leaf -> new Type.Leaf(leaf.scalar(), leaf.shape().size())).toList();
    if (!given.equals(type.leaves())) {
      throw new IllegalArgumentException(given + " do not make up " + type);
    }
    List<Integer> shared = sharedAxes(type);
    for (int each = 1; each < leaves.size(); each++) {
      List<Integer> own = leaves.get(each).shape().subList(0, shared.get(each));
      List<Integer> before = leaves.get(each - 1).shape().subList(0, own.size());
      if (!own.equals(before) && !(own.contains(0) && before.contains(0))) {
        throw new IllegalArgumentException(
            "the components of one array have the sizes " + before + " and " + own);
      }
    }
  }

  /** For each leaf of a type, how many of its first axes are also those of the leaf before it. */
  public static List<Integer> sharedAxes(Type type) {
    List<Integer> shared = new ArrayList<>();
    addSharedAxes(type, 0, 0, shared);
    return shared;
  }

  private static void addSharedAxes(Type type, int around, int ofFirst, List<Integer> shared) {
    switch (type) {
      case Type.Array array ->
          addSharedAxes(array.element(), around + array.rank(), ofFirst, shared);
      case Type.Tuple(List<Type> components) -> {
        for (int each = 0; each < components.size(); each++) {
          addSharedAxes(components.get(each), around, each == 0 ? ofFirst : around, shared);
        }
      }
      case Type.Scalar _, Type.Function _ -> shared.add(ofFirst);
    }
  }

  /** An {@code Int}. */
  public static Data of(long value) {
    return dense(Type.Scalar.INT, new long[] {value}, List.of());
  }

  /** A {@code Real}. */
  public static Data of(double value) {
    return dense(Type.Scalar.REAL, new double[] {value}, List.of());
  }

  /** A {@code Bool}. */
  public static Data of(boolean value) {
    return dense(Type.Scalar.BOOL, new boolean[] {value}, List.of());
  }

  /** An {@code Array n Int}. */
  public static Data of(long[] elements) {
    return dense(Type.Scalar.INT, elements, List.of(elements.length));
  }

  /** An {@code Array n Real}. */
  public static Data of(double[] elements) {
    return dense(Type.Scalar.REAL, elements, List.of(elements.length));
  }

  /** An {@code Array n Bool}. */
  public static Data of(boolean[] elements) {
    return dense(Type.Scalar.BOOL, elements, List.of(elements.length));
  }

  /** The same scalars as an {@code Array (rows, columns) T}, in row-major order. */
  public Data asGrid(int rows, int columns) {
    return dense(only().scalar(), only().elements(), List.of(rows, columns));
  }

  private static Data dense(Type.Scalar scalar, Object elements, List<Integer> shape) {
    Type type = shape.isEmpty() ? scalar : new Type.Array(shape.size(), scalar);
    return new Data(type, List.of(new Tensor(scalar, shape, elements)));
  }

  /** Its {@code Int}s or {@code Word}s, in row-major order. A scalar is an array of one. */
  public long[] longs() {
    return elements(long[].class);
  }

  /** Its {@code Real}s, likewise. */
  public double[] doubles() {
    return elements(double[].class);
  }

  /** Its {@code Bool}s, likewise. */
  public boolean[] booleans() {
    return elements(boolean[].class);
  }

  private <T> T elements(Class<T> wanted) {
    if (!wanted.isInstance(only().elements())) {
      throw new IllegalStateException(type + " is not held in a " + wanted.getSimpleName());
    }
    return wanted.cast(only().elements());
  }

  private Tensor only() {
    if (leaves.size() > 1) {
      throw new IllegalStateException(type + " has several components; take them from leaves()");
    }
    return leaves.getFirst();
  }
}
