package fan.language.print;

import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the labels that a piece of syntax uses and does not bind. */
final class Uses extends ScopeWalk {
  private final Set<String> used = new HashSet<>();
  private final Set<String> bound = new HashSet<>();

  private Uses() {}

  static Set<String> in(Term term) {
    Uses uses = new Uses();
    uses.term(term);
    return uses.free();
  }

  static Set<String> in(Declaration declaration) {
    Uses uses = new Uses();
    uses.withContent(declaration);
    return uses.free();
  }

  /** Those of the definitions that some labels lead to, directly or through others, in order. */
  static <D extends Declaration> List<D> reached(List<D> definitions, Collection<String> labels) {
    Map<String, Integer> positions = new HashMap<>();
    for (int at = 0; at < definitions.size(); at++) {
      for (Target.Name name : Symbols.namesOf(definitions.get(at))) {
        positions.put(name.text(), at);
      }
    }
    Set<Integer> found = new HashSet<>();
    Deque<String> pending = new ArrayDeque<>(labels);
    while (!pending.isEmpty()) {
      Integer at = positions.get(pending.pop());
      if (at != null && found.add(at)) {
        pending.addAll(in(definitions.get(at)));
      }
    }
    return found.stream().sorted().map(definitions::get).toList();
  }

  private Set<String> free() {
    used.removeIf(bound::contains);
    return used;
  }

  @Override
  String bind(Target.Name name) {
    bound.add(name.text());
    return name.text();
  }

  @Override
  String use(Term.Name name) {
    used.add(name.text());
    return name.text();
  }

  @Override
  boolean keeps(Declaration declaration) {
    return !(declaration instanceof Declaration.Assume);
  }
}
