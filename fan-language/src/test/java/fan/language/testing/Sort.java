package fan.language.testing;

import static java.util.stream.Collectors.joining;

import fan.language.tree.Type;
import java.util.List;
import java.util.function.UnaryOperator;

/** A type with its sizes, as the generator of programs tracks it. */
sealed interface Sort {
  /** A scalar. */
  record Single(Type.Scalar type) implements Sort {}

  /** A tuple. */
  record Several(List<Sort> components) implements Sort {}

  /** Each size is an expression, or begins with {@code ?} if it depends on data. */
  record Many(List<String> sizes, Sort element) implements Sort {
    boolean isVector() {
      return sizes.size() == 1;
    }

    boolean hasKnownSizes() {
      return sizes.stream().noneMatch(size -> size.contains("?"));
    }

    String counts() {
      return "(" + String.join(", ", sizes) + ")";
    }

    Sort index() {
      return isVector() ? of(Type.Scalar.INT) : tuple(of(Type.Scalar.INT), of(Type.Scalar.INT));
    }

    Many holding(Sort other) {
      return new Many(sizes, other);
    }
  }

  static Sort of(Type.Scalar type) {
    return new Single(type);
  }

  static Sort tuple(Sort... components) {
    return new Several(List.of(components));
  }

  static Many vector(String size, Sort element) {
    return new Many(List.of(size), element);
  }

  /** Whether there is no array in it. */
  default boolean isFlat() {
    return this instanceof Single
        || (this instanceof Several(List<Sort> parts) && parts.stream().allMatch(Sort::isFlat));
  }

  /** As a header writes it. */
  default String declare(UnaryOperator<String> sizeName) {
    return switch (this) {
      case Single(Type.Scalar type) -> type.toString();
      case Several(List<Sort> parts) ->
          parts.stream().map(part -> part.declare(sizeName)).collect(joining(", ", "(", ")"));
      case Many(List<String> sizes, Sort element) ->
          "Array (%s) (%s)"
              .formatted(
                  sizes.stream().map(sizeName).collect(joining(", ")), element.declare(sizeName));
    };
  }
}
