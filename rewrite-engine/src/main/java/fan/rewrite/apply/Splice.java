package fan.rewrite.apply;

import fan.language.source.Comments;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Trees;
import fan.rewrite.term.Place;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Collects changes at places of a program, and rebuilds only the nodes above them. */
final class Splice {
  /** What is to happen at one place. */
  private static final class Draft {
    final NavigableMap<Integer, Place> changedChildren = new TreeMap<>();
    final List<Binding> before = new ArrayList<>();
    final List<Binding> definitions = new ArrayList<>();
    Comments comments = Comments.NONE;
    @Nullable Expr replacement;
    boolean removed;
  }

  private final Map<Place, Draft> drafts = new HashMap<>();

  void replace(Place place, Expr term) {
    draft(place).replacement = term;
  }

  /** Before an equation or a body; around any other statement, as a {@code let}. */
  void insertBefore(Place statement, List<Binding> bindings) {
    draft(statement).before.addAll(bindings);
  }

  /** At the end of the {@code where} of the program that a place is in, or else of the file. */
  void define(Place place, List<Binding> bindings) {
    draft(place.unit().above()).definitions.addAll(bindings);
  }

  void remove(Place value) {
    draft(value).removed = true;
  }

  /**
   * Adds comments to those of a binding, or to the last one inserted before it if it is removed.
   */
  void comment(Place value, Comments comments) {
    draft(value).comments = draft(value).comments.and(comments);
  }

  private Draft draft(Place place) {
    Draft draft = drafts.get(place);
    if (draft == null) {
      draft = new Draft();
      drafts.put(place, draft);
      if (place.parent() != null) {
        draft(place.above()).changedChildren.put(place.index(), place);
      }
    }
    return draft;
  }

  Expr rebuild(Place place) {
    Draft draft = draft(place);
    Expr term = draft.replacement == null ? withNewChildren(place, draft) : draft.replacement;
    return draft.before.isEmpty() || place.isInSequence() ? term : Terms.let(draft.before, term);
  }

  private Expr withNewChildren(Place place, Draft draft) {
    if (draft.changedChildren.isEmpty() && draft.definitions.isEmpty()) {
      return place.node();
    }
    if (place.node() instanceof Expr.Let let) {
      return rebuild(let, draft, place.holdsUnits());
    }
    List<Expr> children = new ArrayList<>(Trees.children(place.node()));
    draft.changedChildren.forEach((index, child) -> children.set(index, rebuild(child)));
    return Trees.withChildren(place.node(), children);
  }

  private Expr rebuild(Expr.Let let, Draft draft, boolean mayBeEmpty) {
    List<Binding> bindings = new ArrayList<>(let.bindings());
    Expr body = let.body();
    for (Place child : draft.changedChildren.descendingMap().values()) {
      Draft change = draft(child);
      Binding old = child.binding();
      List<Binding> here = new ArrayList<>(child.isInSequence() ? change.before : List.of());
      if (old == null) {
        body = rebuild(child);
      } else {
        bindings.remove(child.index());
        here.addAll(change.removed ? List.of() : List.of(old.withValue(rebuild(child))));
      }
      if (!here.isEmpty() && !change.comments.equals(Comments.NONE)) {
        here.add(commented(here.removeLast(), change.comments));
      }
      bindings.addAll(child.index(), here);
    }
    bindings.addAll(draft.definitions);
    return bindings.isEmpty() && !mayBeEmpty ? body : new Expr.Let(bindings, body, let.span());
  }

  private static Binding commented(Binding binding, Comments earlier) {
    return new Binding(
        binding.kind(),
        binding.pattern(),
        binding.value(),
        earlier.and(binding.comments()),
        binding.span());
  }
}
