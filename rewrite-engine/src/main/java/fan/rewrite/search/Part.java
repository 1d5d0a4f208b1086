package fan.rewrite.search;

import fan.language.tree.Binder;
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
 * The equations and definitions that one exploration may rewrite, and any that it makes.
 *
 * @param others the names of the rest
 */
record Part(Set<String> names, Set<String> others) {
  private static final int MOST_UNITS = 6;
  private static final int MOST_UNITS_IN_WHOLE = 8;

  /** The first unit that is not settled, and the nearest that it reads or is read by. */
  static Part next(Layout layout, Set<String> settled) {
    List<Place> units = layout.units();
    long withSkeletons =
        units.stream()
            .filter(unit -> Terms.anyNode(unit.node(), Expr.Call.class::isInstance))
            .count();
    List<Place> open =
        units.stream().filter(unit -> !settled.containsAll(unit.unitNames())).toList();
    List<Place> chosen =
        open.isEmpty() || withSkeletons <= MOST_UNITS_IN_WHOLE
            ? open
            : around(open.getFirst(), layout, settled);
    Set<String> names = new HashSet<>();
    chosen.forEach(unit -> names.addAll(unit.unitNames()));
    Set<String> others = new HashSet<>();
    units.forEach(unit -> others.addAll(unit.unitNames()));
    others.removeAll(names);
    return new Part(names, others);
  }

  static List<String> namesIn(Layout layout) {
    return layout.units().stream().flatMap(unit -> unit.unitNames().stream()).toList();
  }

  private static List<Place> around(Place seed, Layout layout, Set<String> settled) {
    List<Place> chosen = new ArrayList<>(List.of(seed));
    for (int at = 0; at < chosen.size(); at++) {
      if (settled.containsAll(chosen.get(at).unitNames())) {
        continue;
      }
      for (Place neighbour : neighbours(chosen.get(at), layout)) {
        if (chosen.size() < MOST_UNITS && !chosen.contains(neighbour)) {
          chosen.add(neighbour);
        }
      }
    }
    return chosen;
  }

  private static List<Place> neighbours(Place unit, Layout layout) {
    List<Place> found = new ArrayList<>(readersOf(unit, layout));
    found.addAll(producersOf(unit, layout, _ -> true));
    return found;
  }

  /** Where some of the variables that a unit reads come from. */
  static List<Place> producersOf(Place unit, Layout layout, Predicate<Binder> wanted) {
    List<Place> found = new ArrayList<>();
    for (Binder variable : Trees.freeVariables(unit.node())) {
      Place producer = wanted.test(variable) ? layout.valuePlaceOf(variable) : null;
      if (producer != null && Terms.contractOf(producer.node()) == null) {
        found.add(producer);
      }
    }
    return found;
  }

  /** The equations and definitions that read what a unit binds. */
  static List<Place> readersOf(Place unit, Layout layout) {
    return unit.unitBinding().pattern().binders().stream()
        .flatMap(name -> layout.readersOf(name).stream())
        .map(Place::unit)
        .filter(reader -> reader.binding() != null)
        .toList();
  }

  boolean isEmpty() {
    return names.isEmpty();
  }

  boolean isWhole() {
    return others.isEmpty();
  }

  boolean covers(String name) {
    return !others.contains(name);
  }
}
