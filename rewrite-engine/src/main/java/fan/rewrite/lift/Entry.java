package fan.rewrite.lift;

import fan.language.tree.Expr;

/**
 * A coefficient or a constant term that may be missing: (max, +) has no zero among the Ints, and a
 * Real zero would turn an infinity into NaN.
 *
 * @param value counts only where {@code present} is true
 */
record Entry(Expr present, Expr value) {
  boolean isAlways() {
    return Builder.is(present, true);
  }

  boolean isNever() {
    return Builder.is(present, false);
  }
}
