package fan.language.tree;

import fan.language.source.Span;
import java.lang.reflect.Method;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A checked expression: the one form that the matcher, the planner and the interpreter read.
 *
 * <p>Built-ins always have all their arguments, and tuples are never taken for arguments: the
 * checker writes both out as lambdas. {@code equals} and {@code hashCode} walk the whole term and
 * see spans; compare with {@link Key}, and index nodes by identity.
 */
public sealed interface Expr {
  Type type();

  Span span();

  /**
   * A scalar, in 64 bits: a Real's raw bits, or 0 or 1 for a Bool. {@code text} is how it was
   * written, so it may be {@code 2} for a Real, and it may start with a minus.
   */
  record Literal(Type.Scalar type, long bits, String text, Span span) implements Expr {
    public static Literal ofInt(long value, Span span) {
      return new Literal(Type.Scalar.INT, value, Long.toString(value), span);
    }

    public static Literal ofWord(long value, Span span) {
      return new Literal(Type.Scalar.WORD, value, Long.toUnsignedString(value), span);
    }

    /** The value must be finite, since no literal spells the others. */
    public static Literal ofReal(double value, Span span) {
      String text = Double.toString(value).replace('E', 'e');
      return new Literal(Type.Scalar.REAL, Double.doubleToRawLongBits(value), text, span);
    }

    public static Literal ofBool(boolean value, Span span) {
      return new Literal(Type.Scalar.BOOL, value ? 1 : 0, value ? "True" : "False", span);
    }

    public double realValue() {
      return Double.longBitsToDouble(bits);
    }
  }

  /** A use of a parameter, an equation, a definition, an input or a size. */
  record Variable(Binder binder, Span span) implements Expr {
    @Override
    public Type type() {
      return binder.type();
    }
  }

  /** Two or more components. */
  record Tuple(List<Expr> components, Span span) implements Expr {
    public Tuple {
      components = List.copyOf(components);
    }

    @Override
    public Type type() {
      return new Type.Tuple(components.stream().map(Expr::type).toList());
    }
  }

  /** {@code [1, 2, 3]}. */
  record Elements(List<Expr> elements, Type.Array type, Span span) implements Expr {
    public Elements {
      elements = List.copyOf(elements);
    }
  }

  /** A component, counted from 0, of a tuple or of each element of an array of tuples. */
  record Project(int component, Expr operand, Notation notation, Span span) implements Expr {
    public Project(int component, Expr operand, Span span) {
      this(component, operand, Notation.PLAIN, span);
    }

    @Override
    public Type type() {
      Type whole = operand.type();
      return whole instanceof Type.Array array
          ? new Type.Array(array.rank(), componentOf(array.element()))
          : componentOf(whole);
    }

    private Type componentOf(Type tuple) {
      return ((Type.Tuple) tuple).components().get(component);
    }
  }

  /** {@code a[i]}. The index of a two-dimensional array is a pair. */
  record Index(Expr array, Expr index, Span span) implements Expr {
    @Override
    public Type type() {
      return ((Type.Array) array.type()).element();
    }
  }

  /** A scalar operation on scalars; {@code operandType} is the type of the first. */
  record Operation(
      ScalarOp op, Type.Scalar operandType, List<Expr> operands, Notation notation, Span span)
      implements Expr {
    public Operation {
      operands = List.copyOf(operands);
    }

    public Operation(ScalarOp op, List<Expr> operands, Span span) {
      this(op, (Type.Scalar) operands.getFirst().type(), operands, Notation.PLAIN, span);
    }

    @Override
    public Type.Scalar type() {
      Type.Scalar fixed = op.fixedResult();
      return fixed == null ? operandType : fixed;
    }
  }

  /** A skeleton with its arguments, which are evaluated from left to right. */
  record Call(Skeleton skeleton, List<Expr> arguments, Type type, Notation notation, Span span)
      implements Expr {
    public Call {
      arguments = List.copyOf(arguments);
    }

    public Call(Skeleton skeleton, List<Expr> arguments, Type type, Span span) {
      this(skeleton, arguments, type, Notation.PLAIN, span);
    }
  }

  /** Only the branch that is chosen is evaluated. */
  record If(Expr condition, Expr whenTrue, Expr whenFalse, Span span) implements Expr {
    @Override
    public Type type() {
      return whenTrue.type();
    }
  }

  /** Its body is evaluated once it has been given an argument for every parameter. */
  record Lambda(List<Pattern> parameters, Expr body, Notation notation, Span span) implements Expr {
    public Lambda {
      parameters = List.copyOf(parameters);
    }

    public Lambda(List<Pattern> parameters, Expr body, Span span) {
      this(parameters, body, Notation.PLAIN, span);
    }

    @Override
    public Type type() {
      return Type.function(parameters.stream().map(Pattern::type).toList(), body.type());
    }
  }

  /** The arguments may be fewer or more than the parameters of the lambda that they meet. */
  record Apply(Expr function, List<Expr> arguments, Notation notation, Span span) implements Expr {
    public Apply {
      arguments = List.copyOf(arguments);
    }

    public Apply(Expr function, List<Expr> arguments, Span span) {
      this(function, arguments, Notation.PLAIN, span);
    }

    @Override
    public Type type() {
      return function.type().resultAfter(arguments.size());
    }
  }

  /**
   * Its equations in order, then its body. The lazy bindings are in scope throughout, wherever they
   * stand in the list. A file, a program's body with its {@code where}, and {@code let} are all
   * this.
   */
  record Let(List<Binding> bindings, Expr body, Span span) implements Expr {
    public Let {
      bindings = List.copyOf(bindings);
    }

    @Override
    public Type type() {
      return body.type();
    }
  }

  /**
   * A program under its header: binds the sizes from the inputs, checks them, evaluates the body
   * and checks the outputs. The lambda around it, if there are inputs, binds those.
   *
   * <p>The body is a {@link Let} whose own body is the outputs' variables: one, or a tuple of them.
   */
  record Contract(Header header, Expr body, Span span) implements Expr {
    @Override
    public Type type() {
      return body.type();
    }
  }

  /**
   * A function with no body. It is always the whole value of a definition.
   *
   * @param method the static method that runs it, if it is bound to one
   */
  record Extern(
      String name,
      Type type,
      OptionalDouble cost,
      @Nullable Method method,
      ExternSizes sizes,
      Span span)
      implements Expr {}
}
