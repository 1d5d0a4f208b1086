package fan.core;

import fan.language.tree.Program;
import fan.rewrite.Match;

/**
 * A match, with the whole program's predicted cost before and after it.
 *
 * @param result what taking it gives, with an {@code assume} for each law that is unknown. For a
 *     refuted match it is only a preview, and for a refused one the program as it is
 */
public record Suggestion(Match match, Program result, double before, double after) {
  public double gain() {
    return before - after;
  }
}
