package fan.language.check;

import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Pattern;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;

/** Names the parameters of a lambda that the user did not write, in case it must be printed. */
final class ParameterNames {
  private static final int LETTERS = 26;

  private final Span span;
  private final boolean alone;
  private int used;

  private ParameterNames(Span span, boolean alone) {
    this.span = span;
    this.alone = alone;
  }

  /** A variable for each type; the tuple at position {@code opened}, if any, is taken apart. */
  static List<Pattern> patterns(List<Type> types, int opened, Span span) {
    ParameterNames names = new ParameterNames(span, types.size() == 1 && opened < 0);
    List<Pattern> patterns = new ArrayList<>();
    for (Type type : types) {
      patterns.add(
          patterns.size() == opened
              ? new Pattern.Tuple(
                  ((Type.Tuple) type).components().stream().map(names::next).toList())
              : names.next(type));
    }
    return patterns;
  }

  private Pattern next(Type type) {
    String hint = alone ? "v" : Character.toString('a' + used++ % LETTERS);
    return new Pattern.Name(Binder.generated(hint, type, span));
  }
}
