package fan.plan.kernel;

/** An operand in the kernel form. */
public sealed interface Atom permits Constant, Var {
  Kind kind();

  /** What is known of its value, if it is a whole number. */
  Range range();

  /** How many blocks were open around the one that defines it. */
  int depth();

  default boolean is(long value) {
    return this instanceof Constant constant && kind() != Kind.REAL && constant.bits() == value;
  }
}
