package fan.plan.lower;

/** How a plan stands to the program that the user wrote, which decides what its kernel checks. */
public enum Fidelity {
  /** Scalar, on one thread, and with the interpreter's errors. */
  WRITTEN_ORDER,
  /** It fails when a regrouped operator meets Reals on which its laws do not hold. */
  REGROUPED,
  /** It also fails when any Real total is not finite, as the rules took Reals for real numbers. */
  REWRITTEN,
  /**
   * As {@link #REGROUPED}, and it tells of trips, calls, lengths, conditions and what filters keep.
   */
  COUNTED,
  /** Scalar, on one thread, and with the counting and the marks of a probe. */
  PROBED;

  Setting setting() {
    return Setting.of(
        this == WRITTEN_ORDER || this == PROBED ? Setting.Spread.NOTHING : Setting.Spread.THREADS);
  }
}
