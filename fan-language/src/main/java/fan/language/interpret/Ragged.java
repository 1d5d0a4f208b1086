package fan.language.interpret;

import fan.language.data.Fault;
import fan.language.source.FanException;
import fan.language.source.Span;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Elements that differ in shape, as only those in a {@code divide} or a {@code combine} may. */
final class Ragged extends AbstractList<Value> {
  /** The first two sizes that were found to differ. */
  record Clash(List<Integer> first, List<Integer> other) {
    FanException at(Span place) {
      return Fault.RAGGED.at(place, Arrangements.describe(first), Arrangements.describe(other));
    }
  }

  private final List<Value> elements;
  private final Clash clash;

  Ragged(List<Value> elements, Clash clash) {
    this.elements = elements;
    this.clash = clash;
  }

  /** Null if the two have one shape. */
  static @Nullable Clash clash(Value first, Value other) {
    if (first instanceof Value.Tuple(List<Value> components)) {
      Clash found = null;
      for (int i = 0; i < components.size() && found == null; i++) {
        found = clash(components.get(i), other.component(i));
      }
      return found;
    }
    if (!(first instanceof Value.Array a && other instanceof Value.Array b)) {
      return null;
    }
    if (!a.sizes().equals(b.sizes())) {
      return new Clash(a.sizes(), b.sizes());
    }
    return a.count() == 0 ? null : clash(a.elements().getFirst(), b.elements().getFirst());
  }

  /** The value, if it holds no ragged array. */
  static Value refuse(Value value, Span place) {
    if (value instanceof Value.Tuple(List<Value> components)) {
      components.forEach(component -> refuse(component, place));
    } else if (value instanceof Value.Array(_, Ragged ragged)) {
      throw ragged.clash.at(place);
    }
    return value;
  }

  @Override
  public Value get(int index) {
    return elements.get(index);
  }

  @Override
  public int size() {
    return elements.size();
  }
}
