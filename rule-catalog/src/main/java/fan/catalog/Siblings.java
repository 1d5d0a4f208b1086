package fan.catalog;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Trees;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the skeletons that could be computed together with one: they come after it, are evaluated
 * whenever it is, and need neither its result nor each other's.
 */
final class Siblings {
  /** How many equations ahead to look, which keeps matching linear in the program's length. */
  private static final int REACH = 48;

  private final Layout layout;
  private final Place first;
  private final Predicate<Expr.Call> wanted;
  private final int most;
  private final List<Expr.Call> found = new ArrayList<>();
  private final Set<Binder> results = new HashSet<>();

  private Siblings(Layout layout, Place first, Predicate<Expr.Call> wanted, int most) {
    this.layout = layout;
    this.first = first;
    this.wanted = wanted;
    this.most = most;
  }

  /** The skeleton at a place and then its siblings, at most so many in all. */
  static List<Expr.Call> of(Place place, Layout layout, Predicate<Expr.Call> wanted, int most) {
    Siblings siblings = new Siblings(layout, place, wanted, most);
    Place statement = place.statement();
    if (statement.isInSequence() && statement.above().node() instanceof Expr.Let let) {
      siblings.scan(let, statement.index());
    } else {
      siblings.visit(statement.node());
    }
    return siblings.found;
  }

  private void scan(Expr.Let let, int from) {
    List<Binding> bindings = let.bindings();
    for (int at = from; at < Math.min(bindings.size(), from + REACH) && found.size() < most; at++) {
      Binding binding = bindings.get(at);
      int before = found.size();
      if (!binding.isLazy()) {
        visit(binding.value());
      }
      if (found.size() > before || Terms.reads(binding.value(), results::contains)) {
        results.addAll(binding.pattern().binders());
      }
    }
    if (bindings.size() < from + REACH) {
      visit(let.body());
    }
  }

  private void visit(Expr node) {
    if (node instanceof Expr.Call call && joins(call)) {
      found.add(call);
    } else if (!(node instanceof Expr.Let || node instanceof Expr.Lambda)) {
      for (Expr child : Trees.children(node)) {
        if (!(child instanceof Expr.Variable) && layout.placeOf(child).isStrict()) {
          visit(child);
        }
      }
    }
  }

  private boolean joins(Expr.Call call) {
    return found.isEmpty()
        ? Trees.same(call, first.node())
        : found.size() < most && wanted.test(call) && !Terms.reads(call, results::contains);
  }
}
