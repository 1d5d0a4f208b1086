package fan.rewrite.match;

import fan.rewrite.rule.Label;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.Template;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Hoffmann and O'Donnell's bottom-up automaton ("Pattern matching in trees", 1982; section 7.2 of
 * the FAN paper). A state is the set of subpatterns that match a node, and follows from the node's
 * label and its children's states. The table grows as states are met, so only those that occur are
 * ever built.
 */
final class Automaton {
  /** One whole pattern of a rule. */
  record Goal(Rule rule, Template pattern) {}

  /** A set of subpatterns. There is one object for each set. */
  static final class State {
    private final BitSet subpatterns;
    private final List<Goal> goals;

    private State(BitSet subpatterns, List<Goal> goals) {
      this.subpatterns = subpatterns;
      this.goals = goals;
    }

    /** The whole patterns among them, in the order of the rules. */
    List<Goal> goals() {
      return goals;
    }
  }

  private record Subpattern(Label label, List<Integer> children) {}

  private record Input(Label label, List<State> children) {}

  private record Numbered(int subpattern, Goal goal) {}

  /** The number of the subpattern that matches anything. */
  private static final int ANYTHING = 0;

  private final Map<Subpattern, Integer> numbers = new HashMap<>();
  private final Map<Label, List<Subpattern>> byLabel = new HashMap<>();
  private final List<Numbered> goals = new ArrayList<>();
  private final Map<BitSet, State> states = new ConcurrentHashMap<>();
  private final Map<Input, State> table = new ConcurrentHashMap<>();
  private final State start;

  Automaton(List<Rule> rules) {
    for (Rule rule : rules) {
      rule.patterns().forEach(p -> goals.add(new Numbered(number(p), new Goal(rule, p))));
    }
    start = state(new BitSet());
  }

  static Label function(int parameters) {
    return new Label("\\" + parameters, 1);
  }

  private int number(Template template) {
    return switch (template) {
      case Template.Hole _, Template.Parameter _ -> ANYTHING;
      case Template.Node node -> number(node.label(), node.children());
      case Template.Function f -> number(function(f.parameters().size()), List.of(f.body()));
    };
  }

  private int number(Label label, List<Template> children) {
    Subpattern subpattern = new Subpattern(label, children.stream().map(this::number).toList());
    Integer known = numbers.putIfAbsent(subpattern, numbers.size() + 1);
    if (known != null) {
      return known;
    }
    byLabel.computeIfAbsent(label, _ -> new ArrayList<>()).add(subpattern);
    return numbers.size();
  }

  /** The state of a node that only a pattern variable matches. */
  State start() {
    return start;
  }

  State next(Label label, List<State> children) {
    return byLabel.containsKey(label)
        ? table.computeIfAbsent(new Input(label, children), this::transition)
        : start;
  }

  /** The state of a node that may be read in two ways. */
  State either(State first, State second) {
    BitSet both = (BitSet) first.subpatterns.clone();
    both.or(second.subpatterns);
    return state(both);
  }

  private State transition(Input input) {
    BitSet matched = new BitSet();
    for (Subpattern candidate : byLabel.getOrDefault(input.label(), List.of())) {
      boolean all = true;
      for (int at = 0; at < candidate.children().size(); at++) {
        all &= input.children().get(at).subpatterns.get(candidate.children().get(at));
      }
      matched.set(numbers.getOrDefault(candidate, ANYTHING), all);
    }
    return state(matched);
  }

  private State state(BitSet subpatterns) {
    subpatterns.set(ANYTHING);
    return states.computeIfAbsent(
        subpatterns,
        set ->
            new State(
                set,
                goals.stream().filter(g -> set.get(g.subpattern())).map(Numbered::goal).toList()));
  }
}
