package fan.rewrite.apply;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.Trees;
import fan.rewrite.rule.Replacement;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Carries out a rule's replacements. The new program shares every node that did not change. */
public final class Edit {
  private final Layout layout;
  private final List<Patch> patches;
  private final Set<Place> removed;

  public Edit(Layout layout, List<Replacement> replacements) {
    this.layout = layout;
    List<Place> targets = replacements.stream().map(r -> layout.placeOf(r.target())).toList();
    Operands operands = new Operands(layout, targets);
    List<Patch> unnamed = new ArrayList<>();
    List<Expr> terms = replacements.stream().map(operands::fill).toList();
    for (int at = 0; at < terms.size(); at++) {
      List<Expr> later = terms.subList(at + 1, terms.size());
      unnamed.add(Helpers.patch(layout, targets.get(at), terms.get(at), later));
    }
    unnamed.addAll(operands.shared());
    removed = Unread.after(unnamed, layout);
    unnamed.stream().filter(Patch::leavesNothing).map(Patch::place).forEach(removed::add);
    Map<Binder, Binder> names = freshNames(unnamed);
    patches = names.isEmpty() ? unnamed : unnamed.stream().map(p -> p.rename(names)).toList();
  }

  /** What takes the place of each replaced node, the matched one first. */
  public List<Patch> patches() {
    return patches;
  }

  private Map<Binder, Binder> freshNames(List<Patch> unnamed) {
    List<Binder> wanting = new ArrayList<>();
    for (Patch patch : unnamed) {
      Place statement = patch.place().statement();
      patch.definitions().forEach(binding -> wanting.addAll(binding.pattern().binders()));
      if (statement.isInSequence() && statement.above().holdsUnits()) {
        patch.equations().forEach(binding -> wanting.addAll(binding.pattern().binders()));
      }
    }
    wanting.removeIf(binder -> layout.bindingOf(binder) != null);
    Map<Binder, Binder> names = new HashMap<>();
    if (!wanting.isEmpty()) {
      FreshNames fresh = new FreshNames(layout, freedNames(unnamed));
      wanting.forEach(binder -> names.put(binder, fresh.like(binder)));
    }
    return names;
  }

  private Set<String> freedNames(List<Patch> unnamed) {
    Place body = unnamed.getFirst().place().unit().above();
    Set<String> freed = new HashSet<>();
    for (Place value : removed) {
      if (value.above().equals(body) && unnamed.stream().noneMatch(p -> p.place().equals(value))) {
        freed.addAll(value.unitNames());
      }
    }
    return freed;
  }

  public Program result() {
    Splice splice = new Splice();
    for (Patch patch : patches) {
      Place statement = patch.place().statement();
      splice.replace(patch.place(), patch.term());
      splice.define(patch.place(), patch.definitions());
      for (Place later : neededEarly(patch.equations(), statement)) {
        splice.remove(later);
        splice.insertBefore(statement, List.of(bindingAt(later)));
      }
      splice.insertBefore(statement, patch.equations());
    }
    Place heir = patches.getFirst().place().unit();
    for (Place value : removed.stream().sorted(Comparator.comparingInt(Place::index)).toList()) {
      splice.remove(value);
      splice.comment(heir, bindingAt(value).comments());
    }
    Program program = layout.program();
    return program.withRoot((Expr.Let) splice.rebuild(layout.placeOf(program.root())));
  }

  /** The equations after a statement that new ones before it read, as when siblings are merged. */
  private Set<Place> neededEarly(List<Binding> equations, Place statement) {
    Set<Place> needed = new TreeSet<>(Comparator.comparingInt(Place::index));
    List<Binding> readers = new ArrayList<>(equations);
    while (!readers.isEmpty()) {
      for (Binder variable : Trees.freeVariables(readers.removeLast().value())) {
        Place value = layout.valuePlaceOf(variable);
        if (value != null
            && statement.isInSequence()
            && value.above().equals(statement.above())
            && value.index() > statement.index()
            && bindingAt(value).kind() != Binding.Kind.DEFINITION
            && needed.add(value)) {
          readers.add(bindingAt(value));
        }
      }
    }
    return needed;
  }

  private static Binding bindingAt(Place value) {
    return Objects.requireNonNull(value.binding());
  }
}
