package fan.rewrite;

import fan.language.tree.Program;
import fan.rewrite.rule.Rule;

/**
 * One rule applied at one place, and the program that came out.
 *
 * @param at the equation or definition that the match was in
 * @param ordinal which of the rule's matches there it was, from 1
 */
public record Step(Rule rule, String at, int ordinal, Program program) {

  /** The line of a script that takes this step again. */
  public String line() {
    return rule.title() + " at " + at + (ordinal == 1 ? "" : " #" + ordinal);
  }
}
