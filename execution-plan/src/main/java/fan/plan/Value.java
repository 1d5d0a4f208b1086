package fan.plan;

import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.tree.Type;
import java.util.OptionalLong;

/**
 * A scalar, an array, or a function that is chosen at run time. It equals only itself. A plan has
 * no tuples outside arrays: where the program has one, the plan has a list of values.
 */
public final class Value {
  private final Type type;
  private final Shape shape;
  private final OptionalLong constant;

  private Value(Type type, Shape shape, OptionalLong constant) {
    this.type = type;
    this.shape = shape;
    this.constant = constant;
  }

  public static Value of(Type type, Shape shape) {
    return new Value(type, shape, OptionalLong.empty());
  }

  public static Value constant(Type.Scalar type, long bits) {
    Shape shape = type == Type.Scalar.INT ? new Shape.Scalar(Size.of(bits)) : Shape.Scalar.UNKNOWN;
    return new Value(type, shape, OptionalLong.of(bits));
  }

  public Type type() {
    return type;
  }

  /** In terms of the entry's sizes and Int inputs, and of generated names for other sizes. */
  public Shape shape() {
    return shape;
  }

  /** The bits of a literal, which no step defines. */
  public OptionalLong constant() {
    return constant;
  }

  public boolean isArray() {
    return type instanceof Type.Array;
  }

  @Override
  public String toString() {
    return shape.describe(type);
  }
}
