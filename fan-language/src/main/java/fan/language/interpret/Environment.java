package fan.language.interpret;

import fan.language.data.Fault;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The variables of one call or one {@code let}, inside those around it. */
public final class Environment {
  private final @Nullable Environment outer;
  private final Map<Binder, Value> values = new HashMap<>(4);

  /** Definitions not yet needed. One that is being computed maps to null. */
  private final Map<Binder, @Nullable Binding> waiting = new HashMap<>();

  Environment(@Nullable Environment outer) {
    this.outer = outer;
  }

  void bind(Binder variable, Value value) {
    values.put(variable, value);
  }

  void bind(Pattern pattern, Value value) {
    switch (pattern) {
      case Pattern.Name(Binder variable) -> bind(variable, value);
      case Pattern.Wildcard _ -> {}
      case Pattern.Tuple tuple -> {
        for (int i = 0; i < tuple.components().size(); i++) {
          bind(tuple.components().get(i), value.component(i));
        }
      }
    }
  }

  void defer(Binding definition) {
    definition.pattern().binders().forEach(variable -> waiting.put(variable, definition));
  }

  Value lookUp(Binder variable, Span use, BiFunction<Expr, Environment, Value> evaluate) {
    for (Environment frame = this; frame != null; frame = frame.outer) {
      if (!frame.values.containsKey(variable) && frame.waiting.containsKey(variable)) {
        frame.force(variable, use, evaluate);
      }
      Value value = frame.values.get(variable);
      if (value != null) {
        return value;
      }
    }
    throw new IllegalStateException(variable + " is not bound at " + use);
  }

  private void force(Binder variable, Span use, BiFunction<Expr, Environment, Value> evaluate) {
    Binding definition = waiting.get(variable);
    if (definition == null) {
      throw Fault.CIRCULAR.at(use, variable.name());
    }
    if (definition.value() instanceof Expr.Extern extern && extern.method() == null) {
      throw Fault.EXTERN.at(use, variable.name());
    }
    definition.pattern().binders().forEach(each -> waiting.put(each, null));
    bind(definition.pattern(), evaluate.apply(definition.value(), this));
  }
}
