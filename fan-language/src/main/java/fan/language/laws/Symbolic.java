package fan.language.laws;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A value whose scalars are formulas. */
sealed interface Symbolic {
  /** One formula. */
  record Scalar(Formula formula) implements Symbolic {}

  /** Two or more components. */
  record Tuple(List<Symbolic> components) implements Symbolic {}

  /**
   * An array as a function of its index, which is how a law on arrays becomes one on elements.
   *
   * @param code an Int that stands for the whole array where an unknown function is given it
   */
  record Array(List<Formula> sizes, Function<List<Formula>, Symbolic> elements, Formula code)
      implements Symbolic {
    public Array {
      Function<List<Formula>, Symbolic> compute = elements;
      Map<List<Formula>, Symbolic> known = new HashMap<>();
      elements = index -> known.computeIfAbsent(index, compute);
    }

    Symbolic at(List<Formula> index) {
      return elements.apply(index);
    }
  }

  /** It takes one argument at a time. */
  record Mapping(UnaryOperator<Symbolic> body) implements Symbolic {}

  default Formula formula() {
    throw new IllegalStateException("not a scalar");
  }

  default List<Symbolic> components() {
    throw new IllegalStateException("not a tuple");
  }

  default Symbolic apply(Symbolic argument) {
    return ((Mapping) this).body().apply(argument);
  }

  /** The formulas that determine a value with no function in it. */
  default List<Formula> flatten() {
    return switch (this) {
      case Scalar scalar -> List.of(scalar.formula());
      case Tuple tuple -> tuple.components().stream().flatMap(c -> c.flatten().stream()).toList();
      case Array array -> List.of(array.code());
      case Mapping _ -> throw new IllegalStateException("a function is not data");
    };
  }
}
