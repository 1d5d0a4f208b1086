package fan.language.check;

import fan.language.source.Span;
import java.util.List;

/** {@code transpose} keeps the type, but one dimension is enough only for an array of arrays. */
record Transposition(OpenType index, OpenType element, Span span) implements Goal {

  @Override
  public boolean attempt(Solver solver) {
    if (index.known() instanceof Unknown) {
      return false;
    }
    if (index.mayBe(Form.INT) && !Unifier.unify(element, OpenType.vector(Unknown.data()))) {
      solver.typeError(
          span,
          "`transpose` needs a two-dimensional array or an array of arrays, but is given "
              + TypeWords.describe(new OpenType.Array(index, element)));
    }
    return true;
  }

  @Override
  public void guess() {
    Unifier.unify(index, OpenType.Tuple.INDEX_PAIR);
  }

  @Override
  public List<OpenType> types() {
    return List.of(index);
  }

  @Override
  public int guessOrder() {
    return 2 + Projection.MOST_COMPONENTS;
  }
}
