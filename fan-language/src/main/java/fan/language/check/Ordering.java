package fan.language.check;

import fan.language.source.Span;
import java.util.List;

/** The elements of a {@code sort} are scalars, or tuples of what can be sorted. */
record Ordering(OpenType element, Span span) implements Goal {

  @Override
  public boolean attempt(Solver solver) {
    if (element.known() instanceof OpenType.Tuple tuple) {
      tuple.components().forEach(component -> solver.post(new Ordering(component, span)));
    } else if (element.mayBe(Form.TUPLE)) {
      return false;
    } else if (!Unifier.unify(element, Unknown.of(Kind.SCALAR))) {
      solver.typeError(span, "`sort` orders scalars and tuples of them, and cannot order arrays");
    }
    return true;
  }

  @Override
  public void guess() {
    if (!Unifier.unify(element, Unknown.of(Kind.SCALAR))) {
      Unifier.unify(element, OpenType.Tuple.INDEX_PAIR);
    }
  }

  @Override
  public List<OpenType> types() {
    return List.of(element);
  }

  @Override
  public int guessOrder() {
    return Integer.MAX_VALUE;
  }
}
