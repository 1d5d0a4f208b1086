package fan.language.check;

import fan.language.tree.Type;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** A type while it is being inferred: parts of it may still be {@link Unknown}. */
sealed interface OpenType
    permits Unknown, OpenType.Scalar, OpenType.Tuple, OpenType.Array, OpenType.Function {
  record Scalar(Type.Scalar scalar) implements OpenType {
    static final OpenType INT = new Scalar(Type.Scalar.INT);
    static final OpenType BOOL = new Scalar(Type.Scalar.BOOL);
  }

  record Tuple(List<OpenType> components) implements OpenType {
    static final OpenType INDEX_PAIR = tuple(Scalar.INT, Scalar.INT);
  }

  /** The rank is told by the type of an index, so that plain unification infers it. */
  record Array(OpenType index, OpenType element) implements OpenType {}

  record Function(OpenType parameter, OpenType result) implements OpenType {}

  static OpenType tuple(OpenType... components) {
    return new Tuple(List.of(components));
  }

  static OpenType vector(OpenType element) {
    return new Array(Scalar.INT, element);
  }

  static OpenType function(List<OpenType> parameters, OpenType result) {
    OpenType type = result;
    for (OpenType parameter : parameters.reversed()) {
      type = new Function(parameter, type);
    }
    return type;
  }

  static OpenType of(Type type) {
    return switch (type) {
      case Type.Scalar scalar -> new Scalar(scalar);
      case Type.Tuple tuple -> new Tuple(tuple.components().stream().map(OpenType::of).toList());
      case Type.Array array -> new Array(of(array.indexType()), of(array.element()));
      case Type.Function function -> new Function(of(function.parameter()), of(function.result()));
    };
  }

  /** This type, past any unknowns that have been solved. */
  default OpenType known() {
    return this;
  }

  /** The types directly inside this one. */
  default List<OpenType> parts() {
    return switch (this) {
      case Unknown _, Scalar _ -> List.of();
      case Tuple tuple -> tuple.components();
      case Array array -> List.of(array.index(), array.element());
      case Function function -> List.of(function.parameter(), function.result());
    };
  }

  /** Whether it is, or may still turn out to be, of this form. */
  default boolean mayBe(Form form) {
    OpenType type = known();
    return type instanceof Unknown unknown ? unknown.kind().allows(form) : Form.of(type) == form;
  }

  default boolean isSurelyScalar() {
    return !mayBe(Form.TUPLE) && !mayBe(Form.ARRAY) && !mayBe(Form.FUNCTION);
  }

  default boolean isSurelyFunction() {
    return known() instanceof Function
        || (known() instanceof Unknown unknown && unknown.kind().equals(Kind.FUNCTION));
  }

  /** How many arguments it is known to take. */
  default int arity() {
    return known() instanceof Function function ? 1 + function.result().arity() : 0;
  }

  default void forEachUnknown(Consumer<Unknown> visit) {
    OpenType type = known();
    if (type instanceof Unknown unknown) {
      visit.accept(unknown);
    }
    type.parts().forEach(part -> part.forEachUnknown(visit));
  }

  /** Whether the two are one type however their unknowns turn out. */
  default boolean isSameAs(OpenType other) {
    OpenType a = known();
    OpenType b = other.known();
    if (a instanceof Unknown || b instanceof Unknown) {
      return a.equals(b);
    }
    List<OpenType> left = a.parts();
    List<OpenType> right = b.parts();
    return Form.of(a) == Form.of(b)
        && left.size() == right.size()
        && IntStream.range(0, left.size()).allMatch(i -> left.get(i).isSameAs(right.get(i)));
  }

  /** The finished type, with a default for whatever nothing has settled. */
  default Type close() {
    return switch (known()) {
      case Unknown unknown -> unknown.kind().fallback();
      case Scalar scalar -> scalar.scalar();
      case Tuple tuple -> new Type.Tuple(tuple.components().stream().map(OpenType::close).toList());
      case Array array ->
          new Type.Array(array.index().known() instanceof Tuple ? 2 : 1, array.element().close());
      case Function function ->
          new Type.Function(function.parameter().close(), function.result().close());
    };
  }
}
