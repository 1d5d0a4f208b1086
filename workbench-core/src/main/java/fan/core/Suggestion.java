package fan.core;

import fan.rewrite.Match;

/**
 * A match, with the whole program's predicted cost. For one that may not apply, {@code after} is
 * what it would cost if it did; for one that has no result, it is the same as {@code before}.
 */
public record Suggestion(Match match, double before, double after) {
  public double gain() {
    return before - after;
  }
}
