package fan.rewrite.script;

import fan.language.source.Span;
import fan.rewrite.Location;
import fan.rewrite.rule.Rule;
import java.util.List;

/** What a script, or a part of one, says to do. It either takes some steps or fails. */
sealed interface Strategy {

  /** One rule, once. */
  record Apply(Rule rule, Span span) implements Strategy {}

  /** The search. It never fails. */
  record Optimize() implements Strategy {}

  /** The rules inside, where they name no place of their own, apply only here. */
  record At(Location location, Strategy inner) implements Strategy {}

  /** Each in turn. If one fails, the whole does, and none of its steps is kept. */
  record Sequence(List<Strategy> parts) implements Strategy {}

  /** The first that does not fail. */
  record Choice(List<Strategy> alternatives) implements Strategy {}

  /** Does nothing where the inner one fails. */
  record Try(Strategy inner) implements Strategy {}

  /** Until the inner one fails or does nothing. */
  record Repeat(Strategy inner, Span span) implements Strategy {}
}
