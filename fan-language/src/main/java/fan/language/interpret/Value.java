package fan.language.interpret;

import fan.language.tree.Expr;
import java.util.List;

/** What an expression evaluates to. Its type is that of the expression, and is not kept here. */
public sealed interface Value {

  /** In 64 bits, as a literal holds it. */
  record Scalar(long bits) implements Value {}

  /** Two or more components. */
  record Tuple(List<Value> components) implements Value {}

  /** One size or two, and the elements in row-major order, which all have one shape. */
  record Array(List<Integer> sizes, List<Value> elements) implements Value {
    public int length() {
      return sizes.getFirst();
    }

    public int count() {
      return elements.size();
    }
  }

  /** A lambda, the variables around it, and the arguments that it has been given so far. */
  record Closure(Expr.Lambda lambda, Environment around, List<Value> given) implements Value {}

  static Value of(double real) {
    return new Scalar(Double.doubleToLongBits(real));
  }

  static Array vector(List<Value> elements) {
    return new Array(List.of(elements.size()), elements);
  }

  default long bits() {
    throw new IllegalStateException("not a scalar: " + this);
  }

  default double real() {
    return Double.longBitsToDouble(bits());
  }

  default boolean isTrue() {
    return bits() != 0;
  }

  default Value component(int position) {
    return ((Tuple) this).components().get(position);
  }
}
