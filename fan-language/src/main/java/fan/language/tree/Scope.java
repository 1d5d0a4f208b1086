package fan.language.tree;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known around a term: the bindings of its free variables, and the user's assumptions. */
public interface Scope {

  /** Null for a parameter, an input or a size. */
  @Nullable Binding bindingOf(Binder variable);

  List<Assumption> assumptions();

  /** The value of a variable that a binding names whole, not through a tuple pattern. */
  default @Nullable Expr valueOf(Binder variable) {
    Binding binding = bindingOf(variable);
    return binding != null && binding.pattern() instanceof Pattern.Name ? binding.value() : null;
  }

  /** This scope and the bindings inside a term that is not yet part of its program. */
  default Scope including(Expr term) {
    return new Table(bindingsIn(term), assumptions(), this);
  }

  /** All bindings inside a term. Binders are unique, so one table serves every place in it. */
  static Scope of(Expr term, List<Assumption> assumptions) {
    return new Table(bindingsIn(term), assumptions, null);
  }

  private static Map<Binder, Binding> bindingsIn(Expr term) {
    Map<Binder, Binding> bindings = new HashMap<>();
    Trees.forEach(
        term,
        node -> {
          if (node instanceof Expr.Let let) {
            for (Binding binding : let.bindings()) {
              binding.pattern().binders().forEach(binder -> bindings.put(binder, binding));
            }
          }
        });
    return bindings;
  }

  /** Bindings in a map, in front of an outer scope. */
  record Table(Map<Binder, Binding> bindings, List<Assumption> assumptions, @Nullable Scope outer)
      implements Scope {
    @Override
    public @Nullable Binding bindingOf(Binder variable) {
      Binding binding = bindings.get(variable);
      return binding != null || outer == null ? binding : outer.bindingOf(variable);
    }
  }
}
