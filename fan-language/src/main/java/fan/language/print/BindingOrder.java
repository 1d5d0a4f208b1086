package fan.language.print;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts bindings in an order that can be written. In the tree a local function is in scope
 * everywhere; in the text it stands after what it reads and before its readers.
 */
final class BindingOrder {
  private final List<Binding> bindings;
  private final Map<Binder, Integer> positions = new HashMap<>();
  private final boolean[] placed;
  private final List<Binding> ordered = new ArrayList<>();

  private BindingOrder(List<Binding> bindings) {
    this.bindings = bindings;
    this.placed = new boolean[bindings.size()];
    for (int at = 0; at < bindings.size(); at++) {
      for (Binder binder : bindings.get(at).pattern().binders()) {
        positions.put(binder, at);
      }
    }
  }

  static List<Binding> of(List<Binding> bindings) {
    if (bindings.stream().noneMatch(Binding::isLazy)) {
      return bindings;
    }
    BindingOrder order = new BindingOrder(bindings);
    for (int at = 0; at < bindings.size(); at++) {
      if (!bindings.get(at).isLazy() || order.needs(at).isEmpty()) {
        order.place(at);
      }
    }
    for (int at = 0; at < bindings.size(); at++) {
      order.place(at);
    }
    return order.ordered;
  }

  private void place(int at) {
    if (!placed[at]) {
      placed[at] = true;
      needs(at).forEach(this::place);
      ordered.add(bindings.get(at));
    }
  }

  private List<Integer> needs(int at) {
    return Trees.freeVariables(bindings.get(at).value()).stream()
        .map(variable -> positions.getOrDefault(variable, at))
        .filter(other -> other != at && !placed[other])
        .toList();
  }
}
