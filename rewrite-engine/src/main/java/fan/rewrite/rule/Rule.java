package fan.rewrite.rule;

import fan.language.tree.Expr;
import fan.language.tree.Scope;
import java.util.List;
import java.util.Optional;

/**
 * One direction of a rewrite rule. Most are read from a {@code .rules} file; the few that a pattern
 * cannot say implement this themselves. A rule is safe to share between threads.
 */
public interface Rule {
  /** What scripts call it. Both directions of a rule have one name. */
  String name();

  String family();

  /** What it is for, in one line. */
  String purpose();

  /** The rule as it is written, in this direction. */
  Boxes boxes();

  /** The terms that it wants to be shown. */
  List<Template> patterns();

  /** What it makes of a term that one of its patterns matches: nothing, if it has no bearing. */
  Optional<Proposal> propose(Site site);

  /**
   * Terms that it applies to, with free names as variables. It is verified on instances of them.
   */
  default List<String> examples() {
    return List.of(boxes().from());
  }

  default Direction direction() {
    return Direction.FORWARDS;
  }

  /**
   * Whether it enables no other rule, as writing {@code delay} does not. The search applies such
   * rules last, and so need not try them in every order.
   */
  default boolean isFinishing() {
    return false;
  }

  /** Whether the search tries it. */
  default boolean isSearched() {
    return true;
  }

  /** Whether a user is told of its match here. A script may apply it anyway. */
  default boolean isSuggestedAt(Expr node, Scope scope) {
    return true;
  }

  /** The name, and {@code backwards} if it is: how a script calls this direction. */
  default String title() {
    return direction() == Direction.FORWARDS ? name() : name() + " backwards";
  }
}
