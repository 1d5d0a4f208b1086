package fan.rewrite.rule;

/** Which side of a rule, as it is written, is the pattern. */
public enum Direction {
  FORWARDS,
  BACKWARDS
}
