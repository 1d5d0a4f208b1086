package fan.language.laws;

/** What is known of a claim. */
public sealed interface Verdict {
  /** Whether a rewrite or a parallel run may rely on the claim. */
  default boolean holds() {
    return this instanceof Proved || this instanceof Assumed;
  }

  /** The word for it in reports. */
  default String word() {
    return switch (this) {
      case Proved _ -> "proved";
      case Assumed _ -> "assumed";
      case Unknown _ -> "unknown";
      case Refuted _ -> "refuted";
    };
  }

  /** True for all values; {@code method} says how that was shown. */
  record Proved(String method) implements Verdict {}

  /** Stated by the user, or proved from what the user stated. */
  record Assumed() implements Verdict {}

  /** Neither proved nor refuted. */
  record Unknown(String reason) implements Verdict {}

  /** False, for small operands that the interpreter has confirmed, told in a line. */
  record Refuted(String counterexample) implements Verdict {}
}
