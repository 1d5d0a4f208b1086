package fan.plan;

/** What a run that counts tells of a place in the program. */
public enum Counted {
  /** A loop's trips, an array's length, or 1 if a filter keeps its element and else 0. */
  AMOUNT,
  /** A choice, with 1 if its condition held and else 0. */
  CONDITION,
  /** A call of a procedure, with the length of the array that it recurs on. */
  CALL,
  /** The same, for a call from outside of any of the procedures that it recurs through. */
  ENTRY,
  /** A call that a procedure makes of itself. */
  OWN_CALL;

  /**
   * A place told of it so many times, with this sum of amounts.
   *
   * @param greatest the sum if each had been as great as the greatest among its neighbours
   * @param misses how often a branch predictor was wrong about whether the amount would be 0
   */
  public record Totals(double times, double sum, double greatest, double misses) {
    public static final Totals NONE = new Totals(0, 0, 0, 0);

    public Totals plus(Totals other) {
      return new Totals(
          times + other.times, sum + other.sum, greatest + other.greatest, misses + other.misses);
    }
  }
}
