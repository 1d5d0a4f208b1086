package fan.language.size;

import static java.util.stream.Collectors.joining;

import fan.language.tree.Binder;
import fan.language.tree.Type;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of a value's sizes without running the program. */
public sealed interface Shape {
  /** An Int whose value is known can serve as a size. */
  record Scalar(@Nullable Size value) implements Shape {
    /** A scalar of which nothing is known, or a function. */
    public static final Scalar UNKNOWN = new Scalar(null);
  }

  /** A shape for each component. */
  record Tuple(List<Shape> components) implements Shape {
    public Tuple {
      components = List.copyOf(components);
    }
  }

  /** A size for each dimension, and the shape that all elements have. */
  record Array(List<Size> sizes, Shape element) implements Shape {
    public Array {
      sizes = List.copyOf(sizes);
    }

    /** How many elements there are. */
    public Size count() {
      return sizes.stream().reduce(Size.ONE, Size::times);
    }
  }

  /** The shape of any value of a type, with each size taken from a supply of unknowns. */
  static Shape any(Type type, Supplier<Size> unknown) {
    return switch (type) {
      case Type.Scalar _, Type.Function _ -> Scalar.UNKNOWN;
      case Type.Tuple tuple ->
          new Tuple(tuple.components().stream().map(c -> any(c, unknown)).toList());
      case Type.Array array ->
          new Array(
              Stream.generate(unknown).limit(array.rank()).toList(), any(array.element(), unknown));
    };
  }

  default Shape substitute(Function<Binder, Size> values) {
    return switch (this) {
      case Scalar(var value) -> value == null ? this : new Scalar(value.substitute(values));
      case Tuple tuple ->
          new Tuple(tuple.components().stream().map(c -> c.substitute(values)).toList());
      case Array array ->
          new Array(
              array.sizes().stream().map(size -> size.substitute(values)).toList(),
              array.element().substitute(values));
    };
  }

  /** The same sizes, with nothing known of the scalars' values. */
  default Shape withoutValues() {
    return switch (this) {
      case Scalar _ -> Scalar.UNKNOWN;
      case Tuple tuple -> new Tuple(tuple.components().stream().map(Shape::withoutValues).toList());
      case Array array -> new Array(array.sizes(), array.element().withoutValues());
    };
  }

  /** The size of every dimension in it, from left to right as its type is written. */
  default List<Size> sizesInside() {
    return switch (this) {
      case Scalar _ -> List.of();
      case Tuple tuple ->
          tuple.components().stream().flatMap(c -> c.sizesInside().stream()).toList();
      case Array array ->
          Stream.concat(array.sizes().stream(), array.element().sizesInside().stream()).toList();
    };
  }

  /** A type with these sizes written in, as in a header. */
  default String describe(Type type) {
    if (this instanceof Array array && type instanceof Type.Array arrayType) {
      String sizes = array.sizes().stream().map(Size::toString).collect(joining(", "));
      String element = array.element().describe(arrayType.element());
      return "Array "
          + (sizes.contains(" ") ? "(" + sizes + ")" : sizes)
          + (array.element() instanceof Array ? " (" + element + ")" : " " + element);
    }
    if (this instanceof Tuple tuple && type instanceof Type.Tuple tupleType) {
      return IntStream.range(0, tuple.components().size())
          .mapToObj(i -> tuple.components().get(i).describe(tupleType.components().get(i)))
          .collect(joining(", ", "(", ")"));
    }
    return type.toString();
  }
}
