package fan.language.interpret;

import static java.util.stream.Collectors.joining;

import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares the interpreter's values, and turns them into flat data, back, and into FAN text. */
public final class Values {
  private Values() {}

  public static Value of(Data data) {
    return read(data.type(), data.leaves(), 0, 0);
  }

  private static Value read(Type type, List<Tensor> leaves, int axis, int at) {
    return switch (type) {
      case Type.Scalar _ -> new Value.Scalar(leaves.getFirst().bits(at));
      case Type.Tuple tuple -> {
        List<Value> components = new ArrayList<>();
        int from = 0;
        for (Type component : tuple.components()) {
          int to = from + component.leaves().size();
          components.add(read(component, leaves.subList(from, to), axis, at));
          from = to;
        }
        yield new Value.Tuple(components);
      }
      case Type.Array(int rank, Type element) -> {
        List<Integer> sizes = leaves.getFirst().shape().subList(axis, axis + rank);
        int count = sizes.stream().reduce(1, Math::multiplyExact);
        List<Value> elements = new ArrayList<>(count);
        for (int i = 0; i < count; i++) {
          elements.add(read(element, leaves, axis + rank, at * count + i));
        }
        yield new Value.Array(sizes, elements);
      }
      case Type.Function _ -> throw new IllegalArgumentException("a function is not data");
    };
  }

  public static Data toData(Value value, Type type) {
    List<Type.Leaf> leaves = type.leaves();
    List<List<Integer>> shapes = leafShapes(value, type);
    List<Tensor> tensors =
        IntStream.range(0, leaves.size())
            .mapToObj(i -> Tensor.allocate(leaves.get(i).scalar(), shapes.get(i)))
            .toList();
    write(value, type, tensors, 0, 0);
    return new Data(type, tensors);
  }

  /** Returns the position of the leaf after the value's last. */
  private static int write(Value value, Type type, List<Tensor> tensors, int leaf, int at) {
    if (value instanceof Value.Tuple(List<Value> components)) {
      int next = leaf;
      for (int i = 0; i < components.size(); i++) {
        next = write(components.get(i), ((Type.Tuple) type).components().get(i), tensors, next, at);
      }
      return next;
    }
    if (value instanceof Value.Array array) {
      Type element = ((Type.Array) type).element();
      for (int i = 0; i < array.count(); i++) {
        write(array.elements().get(i), element, tensors, leaf, at * array.count() + i);
      }
      return leaf + element.leaves().size();
    }
    tensors.get(leaf).setBits(at, value.bits());
    return leaf + 1;
  }

  /** The sizes around each leaf. Those inside an empty array are 0. */
  static List<List<Integer>> leafShapes(Value value, Type type) {
    if (value instanceof Value.Tuple(List<Value> components)) {
      List<Type> types = ((Type.Tuple) type).components();
      return IntStream.range(0, types.size())
          .boxed()
          .flatMap(i -> leafShapes(components.get(i), types.get(i)).stream())
          .toList();
    }
    if (value instanceof Value.Array array) {
      Type element = ((Type.Array) type).element();
      List<List<Integer>> inner =
          array.count() == 0
              ? element.leaves().stream().map(leaf -> Collections.nCopies(leaf.rank(), 0)).toList()
              : leafShapes(array.elements().getFirst(), element);
      return inner.stream()
          .map(sizes -> Stream.concat(array.sizes().stream(), sizes.stream()).toList())
          .toList();
    }
    return List.of(List.of());
  }

  /**
   * Whether two values are one answer. Reals may differ by the tolerance, which is relative for
   * those above 1, and a NaN agrees with a NaN.
   */
  public static boolean agree(Value a, Value b, Type type, double tolerance) {
    return switch (type) {
      case Type.Scalar.REAL -> {
        double scale = Math.max(1, Math.min(Math.abs(a.real()), Math.abs(b.real())));
        yield Double.compare(a.real(), b.real()) == 0
            || (Double.isFinite(scale) && Math.abs(a.real() - b.real()) <= tolerance * scale);
      }
      case Type.Scalar _ -> a.equals(b);
      case Type.Tuple(List<Type> types) ->
          IntStream.range(0, types.size())
              .allMatch(i -> agree(a.component(i), b.component(i), types.get(i), tolerance));
      case Type.Array(_, Type element) ->
          a instanceof Value.Array x
              && b instanceof Value.Array y
              && (x.sizes().equals(y.sizes()) || (x.length() == 0 && y.length() == 0))
              && IntStream.range(0, x.count())
                  .allMatch(
                      i -> agree(x.elements().get(i), y.elements().get(i), element, tolerance));
      case Type.Function _ -> throw new IllegalArgumentException("a function is not data");
    };
  }

  /** Whether it holds no infinity and no NaN. */
  public static boolean isFinite(Value value, Type type) {
    return toData(value, type).leaves().stream()
        .filter(leaf -> leaf.scalar() == Type.Scalar.REAL)
        .flatMapToDouble(leaf -> Arrays.stream((double[]) leaf.elements()))
        .allMatch(Double::isFinite);
  }

  /** As one would write it in a program; two dimensions are a list of rows. */
  public static String format(Value value, Type type) {
    return switch (type) {
      case Type.Scalar.INT -> Long.toString(value.bits());
      case Type.Scalar.WORD -> Long.toUnsignedString(value.bits());
      case Type.Scalar.BOOL -> value.isTrue() ? "True" : "False";
      case Type.Scalar.REAL ->
          Double.toString(value.real()).replace('E', 'e').replaceAll("\\.0$", "");
      case Type.Tuple(List<Type> types) ->
          IntStream.range(0, types.size())
              .mapToObj(i -> format(value.component(i), types.get(i)))
              .collect(joining(", ", "(", ")"));
      case Type.Array(int rank, Type element) when rank == 2 ->
          format(rows((Value.Array) value), new Type.Array(1, new Type.Array(1, element)));
      case Type.Array array ->
          ((Value.Array) value)
              .elements().stream()
                  .map(element -> format(element, array.element()))
                  .collect(joining(", ", "[", "]"));
      case Type.Function _ -> "a function";
    };
  }

  static Value.Array rows(Value.Array grid) {
    int width = grid.sizes().getLast();
    return Value.vector(
        IntStream.range(0, grid.length())
            .<Value>mapToObj(i -> Value.vector(grid.elements().subList(i * width, (i + 1) * width)))
            .toList());
  }
}
