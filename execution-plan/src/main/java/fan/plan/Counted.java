package fan.plan;

/** What a run that counts tells of a place in the program. */
public enum Counted {
  /** A loop's trips, an array's length, or 1 if a filter keeps its element and else 0. */
  AMOUNT,
  /** A call of a procedure, with the length of the array that it recurs on. */
  CALL,
  /** The same, for a call from outside of any of the procedures that it recurs through. */
  ENTRY,
  /** A call that a procedure makes of itself. */
  OWN_CALL
}
