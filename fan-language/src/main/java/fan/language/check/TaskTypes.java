package fan.language.check;

import fan.language.syntax.Term;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/** Finds what the estimate of a {@code using largestFirst} is given: an element, or a problem. */
final class TaskTypes {
  /** Those that make tasks come before a plain {@code map}. */
  private static final List<List<String>> PREFERENCE =
      List.of(List.of("farm", "divcon"), List.of("map", "map#"));

  private final IdentityHashMap<Term, OpenType> lastArguments = new IdentityHashMap<>();

  void note(Term.Apply call, OpenType lastArgument, Environment scope) {
    if (call.function() instanceof Term.Name name
        && call.arguments().size() == (name.text().equals("divcon") ? 5 : 2)
        && PREFERENCE.stream().anyMatch(names -> names.contains(name.text()))
        && scope.find(name.text()) == null) {
      lastArguments.put(call, lastArgument);
    }
  }

  /** That of the outermost such skeleton in a term that has just been typed, if it has any. */
  OpenType typeIn(Term governed) {
    for (List<String> names : PREFERENCE) {
      for (Deque<Term> open = new ArrayDeque<>(List.of(governed)); !open.isEmpty(); ) {
        Term term = open.remove();
        OpenType last = lastArguments.get(term);
        if (last != null
            && term instanceof Term.Apply(Term.Name name, _, _)
            && names.contains(name.text())) {
          return name.text().equals("divcon") ? last : elementOf(last);
        }
        open.addAll(operandsOf(term));
      }
    }
    return Unknown.data();
  }

  private static OpenType elementOf(OpenType array) {
    OpenType element = Unknown.data();
    Unifier.unify(array, new OpenType.Array(Unknown.of(Kind.INDEX), element));
    return element;
  }

  private static List<Term> operandsOf(Term term) {
    return switch (term) {
      case Term.Apply apply -> apply.arguments().reversed();
      case Term.Infix infix -> List.of(infix.left(), infix.right());
      case Term.Tuple tuple -> tuple.components();
      case Term.Let let -> List.of(let.body(), let.equation().value());
      case Term.If choice -> List.of(choice.whenTrue(), choice.whenFalse());
      default -> List.of();
    };
  }
}
