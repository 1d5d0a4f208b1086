package fan.plan;

import fan.language.size.Shape;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Type;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the planner knows of an expression's value: its tuples and functions, down to plan values.
 */
sealed interface Known {
  /** Something that exists only at run time. */
  record One(Value value) implements Known {}

  /** An array whose elements may differ in shape: see {@link RaggedArrays}. */
  record Ragged(Value handles, Type.Array type, Shape shape) implements Known {}

  /** A tuple. */
  record Group(List<Known> components) implements Known {}

  /** A function whose code is known. Each equals only itself. */
  sealed interface Function extends Known {}

  /** A lambda and the variables around it. */
  final class Closure implements Function {
    final Expr.Lambda lambda;
    final Frame around;
    final @Nullable Binder name;
    final boolean recursive;

    Closure(Expr.Lambda lambda, Frame around, @Nullable Binder name, boolean recursive) {
      this.lambda = lambda;
      this.around = around;
      this.name = name;
      this.recursive = recursive;
    }
  }

  /** A function with no body. */
  final class Foreign implements Function {
    final Expr.Extern extern;
    final Binder name;

    Foreign(Expr.Extern extern, Binder name) {
      this.extern = extern;
      this.name = name;
    }
  }

  /** A function that has some of its arguments. */
  final class Partial implements Function {
    final Function function;
    final List<Known> given;

    Partial(Function function, List<Known> given) {
      this.function = function;
      this.given = given;
    }
  }

  /** One of two functions. The choice is put off until it is applied. */
  final class Either implements Function {
    final Value condition;
    final Known whenTrue;
    final Known whenFalse;

    Either(Value condition, Known whenTrue, Known whenFalse) {
      this.condition = condition;
      this.whenTrue = whenTrue;
      this.whenFalse = whenFalse;
    }
  }

  default Value value() {
    throw new IllegalStateException("not a single value: " + this);
  }

  /** Takes as many values as the type has outside arrays. */
  static Known of(Type type, Iterator<Value> values) {
    return type instanceof Type.Tuple tuple
        ? new Group(tuple.components().stream().map(component -> of(component, values)).toList())
        : new One(values.next());
  }

  static Known of(Type type, List<Value> values) {
    return of(type, values.iterator());
  }
}
