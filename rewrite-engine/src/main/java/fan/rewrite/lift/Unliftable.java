package fan.rewrite.lift;

/** Ends one attempt at lifting, with a reason fit to show. */
final class Unliftable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unliftable(String reason) {
    super(reason, null, false, false);
  }

  static Unliftable notAffine() {
    return new Unliftable(
        "its step is not affine in the accumulator over (+, *), (max, +), (min, +) or (or, and)");
  }
}
