package fan.language.check;

import fan.language.source.Span;
import java.util.List;
import java.util.stream.Stream;

/** The type of {@code projK}, which takes a tuple of any width, or an array of such. */
record Projection(int component, OpenType operand, OpenType result, Span span) implements Goal {
  /** Wider than any tuple that anyone writes. */
  static final int MOST_COMPONENTS = 999;

  @Override
  public boolean attempt(Solver solver) {
    OpenType tuple = tuple();
    if (tuple instanceof Unknown && tuple.mayBe(Form.TUPLE)) {
      return false;
    }
    String name = "`proj" + (component + 1) + "`";
    if (!(tuple instanceof OpenType.Tuple(List<OpenType> parts)) || parts.size() <= component) {
      solver.typeError(
          span,
          "%s needs a tuple of at least %d components, or an array of them, but is given %s"
              .formatted(name, Math.max(2, component + 1), TypeWords.describe(operand)));
      return true;
    }
    OpenType actual =
        operand.known() instanceof OpenType.Array array
            ? new OpenType.Array(array.index(), parts.get(component))
            : parts.get(component);
    if (!Unifier.unify(result, actual)) {
      solver.typeError(
          span,
          "%s gives %s here, but %s is needed"
              .formatted(name, TypeWords.describe(actual), TypeWords.describe(result)));
    }
    return true;
  }

  private OpenType tuple() {
    return (operand.known() instanceof OpenType.Array array ? array.element() : operand).known();
  }

  @Override
  public void guess() {
    List<OpenType> parts = Stream.generate(Unknown::any).limit(Math.max(2, component + 1)).toList();
    Unifier.unify(tuple(), new OpenType.Tuple(parts));
  }

  @Override
  public List<OpenType> types() {
    return List.of(operand);
  }

  /** The widest first, since its guess suits the others. */
  @Override
  public int guessOrder() {
    return 1 + MOST_COMPONENTS - component;
  }
}
