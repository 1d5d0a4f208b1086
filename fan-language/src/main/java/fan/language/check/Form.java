package fan.language.check;

import fan.language.tree.Type;
import org.jspecify.annotations.Nullable;

/** The outermost form of a type. The scalars stand in the order in which they serve as defaults. */
enum Form {
  INT(Type.Scalar.INT),
  WORD(Type.Scalar.WORD),
  REAL(Type.Scalar.REAL),
  BOOL(Type.Scalar.BOOL),
  TUPLE(null),
  ARRAY(null),
  FUNCTION(null);

  private final Type.@Nullable Scalar scalar;

  Form(Type.@Nullable Scalar scalar) {
    this.scalar = scalar;
  }

  Type.@Nullable Scalar scalar() {
    return scalar;
  }

  static Form of(Type.Scalar scalar) {
    return valueOf(scalar.name());
  }

  static Form of(OpenType type) {
    return switch (type) {
      case OpenType.Scalar scalar -> of(scalar.scalar());
      case OpenType.Tuple _ -> TUPLE;
      case OpenType.Array _ -> ARRAY;
      case OpenType.Function _ -> FUNCTION;
      case Unknown _ -> throw new IllegalArgumentException("an unknown has no form yet");
    };
  }
}
