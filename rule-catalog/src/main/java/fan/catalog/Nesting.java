package fan.catalog;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Skeleton;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells passes from the code inside their element functions, which the runtime fuses anyway. */
final class Nesting {
  private final Layout layout;
  private final Set<Binder> visited = new HashSet<>();

  private Nesting(Layout layout) {
    this.layout = layout;
  }

  /** Whether a place is evaluated only on behalf of the elements of some pass. */
  static boolean isInElementFunction(Place place, Layout layout) {
    return new Nesting(layout).isNested(place);
  }

  private boolean isNested(Place place) {
    if (place.parent() == null) {
      return false;
    }
    Binding binding = place.binding();
    if (binding != null && !place.node().type().isData()) {
      List<Binder> names = binding.pattern().binders();
      return names.stream()
          .filter(visited::add)
          .flatMap(name -> layout.readersOf(name).stream())
          .allMatch(this::isNested);
    }
    boolean elementFunction =
        place.above().node() instanceof Expr.Call call
            && call.skeleton().role() != Skeleton.Role.LOOPING
            && !place.node().type().isData();
    return elementFunction || isNested(place.above());
  }
}
