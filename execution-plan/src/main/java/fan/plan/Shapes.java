package fan.plan;

import fan.language.size.Shape;
import fan.language.size.ShapeRules;
import fan.language.size.Size;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Gives plan values their shapes, and names the sizes that depend on data. */
final class Shapes implements ShapeRules.Context {
  final ShapeRules rules = new ShapeRules(this);
  private final Supplier<Span> place;
  private final Map<Binder, Integer> serials = new HashMap<>();

  Shapes(Supplier<Span> place) {
    this.place = place;
  }

  @Override
  public Size unknown() {
    Binder name = Binder.generated("k", Type.Scalar.INT, place.get());
    serials.put(name, serials.size());
    return Size.of(name);
  }

  /** The checker has refused sizes that cannot be equal, and the run checks the rest. */
  @Override
  public void requireEqual(Size first, Size second) {}

  int unknownsSoFar() {
    return serials.size();
  }

  boolean hasUnknownSince(int count, Shape shape) {
    return serials.size() > count
        && shape.sizesInside().stream()
            .flatMap(size -> size.variables().stream())
            .anyMatch(variable -> serials.getOrDefault(variable, -1) >= count);
  }

  Shape any(Type type) {
    return Shape.any(type, this::unknown);
  }

  /** Those of a procedure, whose sizes and whose single Int have names of their own. */
  List<Value> parameters(Type type) {
    return values(type, type == Type.Scalar.INT ? new Shape.Scalar(unknown()) : any(type));
  }

  /** New values for the parts of a type outside arrays. */
  static List<Value> values(Type type, Shape shape) {
    if (!(type instanceof Type.Tuple tuple)) {
      return List.of(Value.of(type, shape));
    }
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < tuple.components().size(); i++) {
      values.addAll(values(tuple.components().get(i), ShapeRules.project(i, shape)));
    }
    return List.copyOf(values);
  }

  static List<Value> elementOf(Value array) {
    return values(((Type.Array) array.type()).element(), ((Shape.Array) array.shape()).element());
  }

  static Shape of(Type type, List<Value> values) {
    return of(type, values.iterator());
  }

  private static Shape of(Type type, Iterator<Value> values) {
    return type instanceof Type.Tuple tuple
        ? new Shape.Tuple(tuple.components().stream().map(c -> of(c, values)).toList())
        : values.next().shape();
  }

  static Shape of(Known known) {
    return switch (known) {
      case Known.One one -> one.value().shape();
      case Known.Ragged array -> array.shape();
      case Known.Group group ->
          new Shape.Tuple(group.components().stream().map(Shapes::of).toList());
      case Known.Function _ -> Shape.Scalar.UNKNOWN;
    };
  }
}
