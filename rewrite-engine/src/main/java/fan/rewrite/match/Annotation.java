package fan.rewrite.match;

import fan.language.tree.Expr;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.rewrite.match.Automaton.State;
import fan.rewrite.rule.Label;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Runs the automaton over one program. The result for an equation or definition is taken over from
 * the program before, unless it or the state of a name that it reads has changed.
 */
final class Annotation {
  /** A node, or a use of a name, and its state. */
  record Mark(Expr node, State state) {}

  /** What the automaton found in one named value: {@code hits} has the outermost first. */
  record Summary(State state, List<Mark> hits, List<Mark> names) {}

  private final Automaton automaton;
  private final Layout layout;
  private final IdentityHashMap<Expr, Summary> remembered;
  private final IdentityHashMap<Expr, Summary> summaries = new IdentityHashMap<>();

  Annotation(Automaton automaton, Layout layout, IdentityHashMap<Expr, Summary> remembered) {
    this.automaton = automaton;
    this.layout = layout;
    this.remembered = remembered;
  }

  IdentityHashMap<Expr, Summary> summaries() {
    return summaries;
  }

  Summary of(Expr value) {
    Summary summary = summaries.get(value);
    if (summary != null) {
      return summary;
    }
    // A definition that reads itself sees nothing behind its own name.
    summaries.put(value, new Summary(automaton.start(), List.of(), List.of()));
    summary = remembered.get(value);
    if (summary == null || !stillHolds(summary)) {
      List<Mark> hits = new ArrayList<>();
      List<Mark> names = new ArrayList<>();
      summary = new Summary(visit(value, hits, names), hits, names);
    }
    summaries.put(value, summary);
    return summary;
  }

  private boolean stillHolds(Summary summary) {
    for (Mark name : summary.names()) {
      if (!behind((Expr.Variable) name.node()).equals(name.state())) {
        return false;
      }
    }
    return true;
  }

  private State behind(Expr.Variable use) {
    Expr value = layout.lookThrough(use);
    return value == null || Terms.contractOf(value) != null ? automaton.start() : of(value).state();
  }

  private State visit(Expr node, List<Mark> hits, List<Mark> names) {
    if (node instanceof Expr.Variable use) {
      State state = behind(use);
      names.add(new Mark(use, state));
      return state;
    }
    int position = hits.size();
    List<State> children = new ArrayList<>();
    for (Expr child : Trees.children(node)) {
      children.add(visit(child, hits, names));
    }
    if (node instanceof Expr.Let) {
      return children.getLast();
    }
    Label label =
        node instanceof Expr.Lambda lambda
            ? Automaton.function(lambda.parameters().size())
            : Label.of(node);
    State state = automaton.next(label, children);
    if (!state.goals().isEmpty()) {
      hits.add(position, new Mark(node, state));
    }
    return Terms.isCall(node, Skeleton.DELAY)
        ? automaton.either(state, children.getFirst())
        : state;
  }
}
