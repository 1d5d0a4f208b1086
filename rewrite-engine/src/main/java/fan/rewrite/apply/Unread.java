package fan.rewrite.apply;

import fan.language.tree.Assumption;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Trees;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds the bindings that lose their last reader to a rewrite, by counting what it changes. */
final class Unread {
  private final Layout layout;
  private final Place site;
  private final IdentityHashMap<Expr, Expr> replaced = new IdentityHashMap<>();
  private final Map<Binder, Integer> gained = new HashMap<>();
  private final Deque<Binder> doubtful = new ArrayDeque<>();
  private final Set<Place> unread = new LinkedHashSet<>();

  private Unread(Layout layout, Place site) {
    this.layout = layout;
    this.site = site;
  }

  /** The places of their values. */
  static Set<Place> after(List<Patch> patches, Layout layout) {
    Unread search = new Unread(layout, patches.getFirst().place());
    for (Patch patch : patches) {
      search.count(patch.place().node(), -1);
      search.count(patch.term(), 1);
      patch.definitions().forEach(binding -> search.count(binding.value(), 1));
      patch.equations().forEach(binding -> search.count(binding.value(), 1));
    }
    patches.forEach(patch -> search.replaced.put(patch.place().node(), patch.term()));
    while (!search.doubtful.isEmpty()) {
      search.judge(search.doubtful.remove());
    }
    return search.unread;
  }

  private void count(Expr node, int change) {
    Expr term = replaced.getOrDefault(node, node);
    if (term instanceof Expr.Variable use) {
      gained.merge(use.binder(), change, Integer::sum);
      if (change < 0) {
        doubtful.add(use.binder());
      }
    }
    Trees.children(term).forEach(child -> count(child, change));
  }

  private void judge(Binder variable) {
    Place value = layout.valuePlaceOf(variable);
    if (value == null || site.isInside(value) || unread.contains(value) || isGone(value)) {
      return;
    }
    Binding binding = Objects.requireNonNull(value.binding());
    if (binding.pattern().binders().stream().noneMatch(name -> isNeeded(name, value))) {
      unread.add(value);
      count(value.node(), -1);
    }
  }

  /** Whether it went with a term around it, whose uses are already counted. */
  private boolean isGone(Place value) {
    for (Place outer = value.parent(); outer != null; outer = outer.parent()) {
      if (unread.contains(outer) || replaced.containsKey(outer.node())) {
        return true;
      }
    }
    return false;
  }

  private boolean isNeeded(Binder name, Place value) {
    List<Place> readers = layout.readersOf(name);
    int change = gained.getOrDefault(name, 0);
    if (name.type().isData()) {
      return readers.size() + change > 0;
    }
    Assumption.Subject subject = Assumption.Defined.of(name);
    return readers.stream()
            .filter(use -> !use.isInside(value))
            .skip(Math.max(0, -change))
            .findAny()
            .isPresent()
        || change > 0
        || layout.assumptions().stream().anyMatch(each -> each.subjects().contains(subject));
  }
}
