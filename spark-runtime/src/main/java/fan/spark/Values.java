package fan.spark;

import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Type;
import fan.plan.Value;
import java.util.List;
import java.util.stream.Stream;

/** Makes the plan values that a block's kernel needs beside the program's own. */
record Values(Span place) {
  /** Nothing is known of its sizes. */
  Value any(Type type) {
    return Value.of(type, Shape.any(type, this::unknown));
  }

  List<Value> like(List<Value> others) {
    return others.stream().map(other -> any(other.type())).toList();
  }

  Value number() {
    return any(Type.Scalar.INT);
  }

  /** Some of an array's rows. */
  Value rowsOf(Value array) {
    Shape.Array shape = (Shape.Array) array.shape();
    List<Size> sizes = Stream.concat(Stream.of(unknown()), shape.sizes().stream().skip(1)).toList();
    return Value.of(array.type(), new Shape.Array(sizes, shape.element()));
  }

  /** An array with such values as each element. */
  Value arrayOf(int rank, List<Value> element) {
    List<Type> types = element.stream().map(Value::type).toList();
    return any(new Type.Array(rank, types.size() == 1 ? types.getFirst() : new Type.Tuple(types)));
  }

  static Value literal(long number) {
    return Value.constant(Type.Scalar.INT, number);
  }

  static Value literal(boolean truth) {
    return Value.constant(Type.Scalar.BOOL, truth ? 1 : 0);
  }

  static <T> List<T> join(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }

  private Size unknown() {
    return Size.of(Binder.generated("k", Type.Scalar.INT, place));
  }
}
