package fan.rewrite.lift;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * The fewest components that hold a family's maps. An entry that is missing, or is one constant, in
 * the step and in every composition of steps needs none. The accumulator's scalars come first.
 */
final class Packing {
  private final Family family;
  private final Builder build;
  private final List<Entry> step = new ArrayList<>();
  private final boolean[] valueVaries;
  private final boolean[] presenceVaries;

  Packing(Family family, Builder build) {
    this.family = family;
    this.build = build;
    this.valueVaries = new boolean[family.slots().size()];
    this.presenceVaries = new boolean[valueVaries.length];
    for (Family.Slot slot : family.slots()) {
      int at = step.size();
      step.add(slot.entry());
      valueVaries[at] = !(slot.entry().value() instanceof Expr.Literal);
      presenceVaries[at] = !(slot.entry().present() instanceof Expr.Literal);
      if (at < family.values()) {
        admit(at, new Entry(build.truth(true), anything(slot.entry().value().type())));
      }
    }
    boolean widened;
    do {
      widened = false;
      List<Entry> both = family.compose().apply(anyMap(), anyMap());
      for (int at = 0; at < both.size(); at++) {
        widened |= admit(at, both.get(at));
      }
    } while (widened);
  }

  /** Makes room for an entry, and says whether that changed anything. */
  private boolean admit(int at, Entry entry) {
    Entry known = step.get(at);
    if (known.isNever() && !presenceVaries[at] && !entry.isNever()) {
      Expr zero = family.slots().get(at).zero();
      if (zero != null) {
        step.set(at, new Entry(build.truth(true), zero));
        admit(at, entry);
        return true;
      }
    }
    boolean presence = !presenceVaries[at] && !build.same(known.present(), entry.present());
    boolean value =
        !valueVaries[at] && !entry.isNever() && !build.same(known.value(), entry.value());
    presenceVaries[at] |= presence;
    valueVaries[at] |= value;
    return presence || value;
  }

  private List<Entry> anyMap() {
    return unpack(ofStep().stream().map(component -> anything(component.type())).toList());
  }

  private Expr anything(Type type) {
    return build.use(Binder.generated("any", type, build.span()));
  }

  int values() {
    return family.values();
  }

  boolean grows() {
    return family.grows() && ofStep().size() > values();
  }

  /** The components for one element. */
  List<Expr> ofStep() {
    return pack(step);
  }

  /** The components for a first accumulator. The rest never reach a result, so they are zero. */
  List<Expr> ofStart(List<Expr> accumulator) {
    return pack(
        Affine.each(
            step.size(),
            at ->
                at < values()
                    ? new Entry(build.truth(true), accumulator.get(at))
                    : new Entry(build.truth(false), zeroLike(step.get(at).value()))));
  }

  /** Whether an element's own components can also serve as those of a first accumulator. */
  boolean stepHasAllValues() {
    return step.subList(0, values()).stream().allMatch(Entry::isAlways);
  }

  /** A missing entry holds zero, or two groupings could differ in what nothing reads. */
  List<Expr> compose(List<Expr> first, List<Expr> second) {
    List<Entry> both = family.compose().apply(unpack(first), unpack(second));
    return pack(
        both.stream()
            .map(e ->
                new Entry(e.present(), build.choose(e.present(), e.value(), zeroLike(e.value()))))
            .toList());
  }

  private Expr zeroLike(Expr value) {
    return build.literal((Type.Scalar) value.type(), 0);
  }

  private List<Expr> pack(List<Entry> map) {
    List<Expr> components = new ArrayList<>();
    for (int at = 0; at < map.size(); at++) {
      if (valueVaries[at]) {
        components.add(map.get(at).value());
      }
    }
    for (int at = 0; at < map.size(); at++) {
      if (presenceVaries[at]) {
        components.add(map.get(at).present());
      }
    }
    return components;
  }

  private List<Entry> unpack(List<Expr> components) {
    Iterator<Expr> next = components.iterator();
    List<Expr> values =
        Affine.each(step.size(), at -> valueVaries[at] ? next.next() : step.get(at).value());
    return Affine.each(
        step.size(),
        at -> new Entry(presenceVaries[at] ? next.next() : step.get(at).present(), values.get(at)));
  }
}
