package fan.rewrite.rule;

import java.util.List;
import java.util.function.Supplier;

/** A rule's answer to a term that its pattern matches. */
public sealed interface Proposal {

  /** The rule does not apply here, whatever the operators' laws, for a reason fit to show. */
  record Refusal(String reason) implements Proposal {}

  /**
   * The rule applies if every condition holds.
   *
   * @param replacements the one for the matched node first; asked for at most once
   */
  record Rewrite(List<Condition> conditions, Supplier<List<Replacement>> replacements)
      implements Proposal {
    public Rewrite {
      conditions = List.copyOf(conditions);
    }
  }
}
