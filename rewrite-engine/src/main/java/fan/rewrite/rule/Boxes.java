package fan.rewrite.rule;

import java.util.List;

/**
 * The paper's four boxes, as FAN text: a rule as it is written, or filled in for one match.
 *
 * @param where one definition each
 */
public record Boxes(String from, String to, List<String> conditions, List<String> where) {
  public Boxes {
    conditions = List.copyOf(conditions);
    where = List.copyOf(where);
  }
}
