package fan.rewrite.match;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.rewrite.rule.Rule;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Finds where the patterns of some rules match. It is safe to share between threads. */
public final class Matcher {
  /**
   * A node that one of a rule's patterns matches.
   *
   * @param operands what the pattern's variables stand for
   * @param lookedThrough the names of the data behind which parts of the pattern were found
   */
  public record Found(
      Rule rule, Expr node, Map<String, Expr> operands, Set<Binder> lookedThrough) {}

  private final Automaton automaton;
  private volatile IdentityHashMap<Expr, Annotation.Summary> remembered = new IdentityHashMap<>();

  public Matcher(List<Rule> rules) {
    automaton = new Automaton(rules);
  }

  /** The matches in these units in turn: outer nodes first, and at one node in the rules' order. */
  public List<Found> find(Layout layout, List<Place> units, Predicate<Rule> wanted) {
    Annotation annotation = new Annotation(automaton, layout, remembered);
    List<Found> found = new ArrayList<>();
    for (Place unit : units) {
      for (Annotation.Mark hit : annotation.of(unit.node()).hits()) {
        for (Automaton.Goal goal : hit.state().goals()) {
          if (wanted.test(goal.rule())) {
            Unifier.bind(goal.pattern(), hit.node(), layout)
                .map(bound ->
                    new Found(goal.rule(), hit.node(), bound.operands(), bound.lookedThrough()))
                .ifPresent(found::add);
          }
        }
      }
    }
    remembered = annotation.summaries();
    return found;
  }
}
