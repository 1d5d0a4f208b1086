package fan.language.check;

import fan.language.source.Span;
import java.util.List;
import java.util.stream.Stream;

/** The type of {@code pair}, from a tuple of any number of arrays to an array of tuples. */
record Pairing(OpenType arrays, OpenType index, OpenType element, Span span) implements Goal {

  @Override
  public boolean attempt(Solver solver) {
    OpenType known = arrays.known() instanceof Unknown ? element.known() : arrays.known();
    if (!(known instanceof OpenType.Tuple tuple)) {
      return false;
    }
    List<OpenType> parts = Stream.generate(Unknown::data).limit(tuple.components().size()).toList();
    List<OpenType> each = parts.stream().<OpenType>map(e -> new OpenType.Array(index, e)).toList();
    if (!Unifier.unify(arrays, new OpenType.Tuple(each))) {
      solver.typeError(
          span,
          "`pair` needs arrays of one shape, but is given "
              + TypeWords.describe(arrays)
              + "; `copy n v` makes an array of a single value");
    } else {
      solver.expect(element, new OpenType.Tuple(parts), "the reader of this `pair`", span);
    }
    return true;
  }

  @Override
  public void guess() {
    Unifier.unify(element, OpenType.tuple(Unknown.data(), Unknown.data()));
  }

  @Override
  public List<OpenType> types() {
    return List.of(arrays, element);
  }

  @Override
  public int guessOrder() {
    return 2 + Projection.MOST_COMPONENTS;
  }
}
