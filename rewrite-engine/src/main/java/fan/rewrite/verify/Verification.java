package fan.rewrite.verify;

/** What trying a rule on random instances showed. Passing is evidence, and not a proof. */
public sealed interface Verification {
  /** The word for it in reports. */
  default String word() {
    return switch (this) {
      case Passed _ -> "verified";
      case Failed _ -> "failed";
      case Untested _ -> "untested";
    };
  }

  /** What there is to say beside the word, in a line. */
  default String detail() {
    return switch (this) {
      case Passed(int instances, int runs) -> runs + " runs of " + instances + " instances";
      case Failed(String counterexample) -> counterexample;
      case Untested(String reason) -> reason;
    };
  }

  /** The rule applied to so many programs, and kept the answer of so many runs. */
  record Passed(int instances, int runs) implements Verification {}

  /** The rule changes an answer, or adds a failure. */
  record Failed(String counterexample) implements Verification {}

  /** Nothing was compared, so nothing is known. */
  record Untested(String reason) implements Verification {}
}
