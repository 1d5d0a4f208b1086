package fan.rewrite.term;

import fan.language.tree.Assumption;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.Scope;
import fan.language.tree.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where everything in one program is: each node's place, and each variable's binding and readers.
 * It is built in one walk, so that the work for a match can stay local.
 */
public final class Layout implements Scope {
  private final Program program;
  private final IdentityHashMap<Expr, Place> places = new IdentityHashMap<>();
  private final Map<Binder, Place> values = new HashMap<>();
  private final Map<Binder, List<Place>> readers = new HashMap<>();
  private final Set<Binder> staticVariables = new HashSet<>();
  private final Set<String> names = new HashSet<>();
  private final List<Place> units = new ArrayList<>();
  private final Extents extents = new Extents(this);
  private int skeletonCount;

  public Layout(Program program) {
    this.program = program;
    visit(new Place(program.root(), null, 0));
    Expr body = program.body();
    units.sort(Comparator.comparingInt(unit -> rank(unit, body)));
  }

  private void visit(Place place) {
    Expr node = place.node();
    places.put(node, place);
    Binding binding = place.binding();
    if (binding != null) {
      record(binding, place);
    }
    if (node instanceof Expr.Call) {
      skeletonCount++;
    } else if (node instanceof Expr.Variable variable) {
      readers.computeIfAbsent(variable.binder(), _ -> new ArrayList<>(2)).add(place);
    } else if (node instanceof Expr.Contract contract) {
      List<Binder> given = new ArrayList<>(contract.header().inputSizes());
      contract.header().inputs().forEach(input -> given.add(input.binder()));
      staticVariables.addAll(given);
      given.forEach(binder -> names.add(binder.name()));
      contract.header().outputSizes().forEach(size -> names.add(size.name()));
      extents.declare(contract.header());
    }
    List<Expr> children = Trees.children(node);
    for (int index = 0; index < children.size(); index++) {
      visit(new Place(children.get(index), place, index));
    }
  }

  private void record(Binding binding, Place value) {
    boolean outermost = value.above().holdsUnits();
    for (Binder binder : binding.pattern().binders()) {
      values.put(binder, value);
      if (outermost) {
        names.add(binder.name());
      }
      if (outermost && binding.kind() == Binding.Kind.DEFINITION) {
        staticVariables.add(binder);
      }
    }
    if (outermost && Terms.contractOf(binding.value()) == null) {
      units.add(value);
    }
  }

  private static int rank(Place unit, Expr body) {
    boolean entry = Trees.same(unit.above().node(), body);
    return (entry ? 0 : 2) + (unit.unitBinding().kind() == Binding.Kind.DEFINITION ? 1 : 0);
  }

  public Program program() {
    return program;
  }

  /**
   * The values of all equations and definitions outside expressions, programs apart: the entry's
   * equations, its {@code where}, and then the rest.
   */
  public List<Place> units() {
    return units;
  }

  public int skeletonCount() {
    return skeletonCount;
  }

  public boolean contains(Expr node) {
    return places.containsKey(node);
  }

  public Place placeOf(Expr node) {
    Place place = places.get(node);
    if (place == null) {
      throw new IllegalArgumentException("the node at " + node.span() + " is not in the program");
    }
    return place;
  }

  /** The place of the value that a variable is bound to, or is a component of. */
  public @Nullable Place valuePlaceOf(Binder variable) {
    return values.get(variable);
  }

  /** The uses of a variable, in the order of the tree. */
  public List<Place> readersOf(Binder variable) {
    return readers.getOrDefault(variable, List.of());
  }

  /** Whether a {@code where} may read it: an input, a size or another definition. */
  public boolean isStatic(Binder variable) {
    return staticVariables.contains(variable);
  }

  /** Whether an input, a size, an equation or a definition has this name. */
  public boolean hasName(String name) {
    return names.contains(name);
  }

  public Extents extents() {
    return extents;
  }

  /**
   * What a pattern sees behind a name. Data is not seen from inside another function than its own,
   * since a rewrite there would repeat its work at every call.
   */
  public @Nullable Expr lookThrough(Expr.Variable use) {
    Expr value = valueOf(use.binder());
    if (value == null) {
      return null;
    }
    if (!use.type().isData()) {
      return value instanceof Expr.Lambda || value instanceof Expr.Variable ? value : null;
    }
    return contains(use) && placeOf(use).sharesFunctionWith(placeOf(value)) ? value : null;
  }

  /** Whether it is a function or a lazy value whose definition reaches itself. */
  public boolean isRecursive(Binder variable) {
    Set<Binder> reached = new HashSet<>();
    List<Binder> pending = new ArrayList<>(List.of(variable));
    while (!pending.isEmpty() && !reached.contains(variable)) {
      Binding binding = bindingOf(pending.removeLast());
      if (binding != null && binding.isLazy()) {
        Trees.freeVariables(binding.value()).stream().filter(reached::add).forEach(pending::add);
      }
    }
    return reached.contains(variable);
  }

  @Override
  public @Nullable Binding bindingOf(Binder variable) {
    Place value = values.get(variable);
    return value == null ? null : value.binding();
  }

  @Override
  public List<Assumption> assumptions() {
    return program.assumptions();
  }
}
