package fan.language.size;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value as size inference sees it: data by its shape, and functions by their text. */
sealed interface Abstract {
  /** Also stands for a function of which nothing is known. */
  record Data(Shape shape) implements Abstract {}

  /** A lambda that may have been given some of its arguments. */
  record Closure(Expr.Lambda lambda, Frame frame, List<Abstract> given) implements Abstract {}

  /** A lazy binding that nothing has needed yet. */
  record Pending(Binding binding, Frame frame) implements Abstract {}

  /** A function inside a tuple, a loop's state or a choice is forgotten, which is safe. */
  default Shape shape() {
    return Shape.Scalar.UNKNOWN;
  }

  /** The variables of one call or one let. */
  final class Frame {
    private final @Nullable Frame outer;
    private final Map<Binder, Abstract> values = new HashMap<>();

    Frame(@Nullable Frame outer) {
      this.outer = outer;
    }

    void put(Binder variable, Abstract value) {
      values.put(variable, value);
    }

    @Nullable Abstract get(Binder variable) {
      Abstract value = values.get(variable);
      return value != null || outer == null ? value : outer.get(variable);
    }
  }
}
