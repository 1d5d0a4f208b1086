package fan.language.tree;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * The type of a checked expression. It has no variables, since a function is copied for each type
 * that it is used at, and no sizes, which {@link fan.language.size.Shape} holds.
 */
public sealed interface Type {

  /** The types of single values. */
  enum Scalar implements Type {
    INT("Int"),
    REAL("Real"),
    BOOL("Bool"),
    WORD("Word");

    private final String spelling;

    Scalar(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  /** Two or more components, which may be functions. */
  record Tuple(List<Type> components) implements Type {
    public Tuple {
      components = List.copyOf(components);
    }

    @Override
    public String toString() {
      return components.stream().map(Type::toString).collect(joining(", ", "(", ")"));
    }
  }

  /** Of rank 1 or 2. Its elements hold no functions. */
  record Array(int rank, Type element) implements Type {
    /** {@code Int}, or a pair of them. */
    public Type indexType() {
      return rank == 1 ? Scalar.INT : new Tuple(List.of(Scalar.INT, Scalar.INT));
    }

    @Override
    public String toString() {
      return (rank == 1 ? "Array _ " : "Array (_, _) ")
          + (element instanceof Array ? "(" + element + ")" : element);
    }
  }

  /** Curried: a function of two parameters has a function as its result. */
  record Function(Type parameter, Type result) implements Type {
    @Override
    public String toString() {
      return (parameter instanceof Function ? "(" + parameter + ")" : parameter) + " -> " + result;
    }
  }

  static Type function(List<Type> parameters, Type result) {
    Type type = result;
    for (Type parameter : parameters.reversed()) {
      type = new Function(parameter, type);
    }
    return type;
  }

  /** What is left of this function type once it has been given so many arguments. */
  default Type resultAfter(int arguments) {
    return arguments == 0 ? this : ((Function) this).result().resultAfter(arguments - 1);
  }

  /** Whether there is no function anywhere in it. */
  default boolean isData() {
    return switch (this) {
      case Scalar _, Array _ -> true;
      case Tuple tuple -> tuple.components().stream().allMatch(Type::isData);
      case Function _ -> false;
    };
  }

  /** One scalar position in a data type, under {@code rank} array dimensions in all. */
  record Leaf(Scalar scalar, int rank) {}

  /**
   * The scalar positions of a data type from left to right. Each is stored as one flat array. A
   * function, like the handles in a plan's ragged array, takes a word.
   */
  default List<Leaf> leaves() {
    return switch (this) {
      case Scalar scalar -> List.of(new Leaf(scalar, 0));
      case Tuple tuple -> tuple.components().stream().flatMap(c -> c.leaves().stream()).toList();
      case Array array ->
          array.element().leaves().stream()
              .map(leaf -> new Leaf(leaf.scalar(), leaf.rank() + array.rank()))
              .toList();
      case Function _ -> List.of(new Leaf(Scalar.WORD, 0));
    };
  }
}
