package fan.language.check;

import fan.language.source.Span;
import fan.language.syntax.Term;
import fan.language.tree.Expr;
import fan.language.tree.Type;
import java.math.BigInteger;

/**
 * Types numbers. A minus directly before one is part of it, so that the least Int can be written.
 */
final class Literals {
  private Literals() {}

  static Typed whole(Term.Whole number, boolean negated, Solver solver, Span span) {
    BigInteger value = negated ? number.value().negate() : number.value();
    String text = (negated ? "-" : "") + number.text();
    boolean onlyWordHolds = value.bitLength() == Long.SIZE && !negated;
    OpenType type =
        Unknown.of(onlyWordHolds ? Kind.NUMBER.preferring(Type.Scalar.WORD) : Kind.NUMBER);
    return Typed.of(
        type,
        span,
        () -> {
          Type.Scalar scalar = (Type.Scalar) type.close();
          if (scalar == Type.Scalar.REAL) {
            return real(number.value().doubleValue(), negated, number.text(), solver, span);
          }
          int bits =
              scalar == Type.Scalar.WORD ? number.value().bitLength() : value.bitLength() + 1;
          if (bits > Long.SIZE) {
            solver.error(
                span,
                "overflow: this number does not fit in the 64 bits of %s; write `%s.0` for a Real"
                    .formatted(TypeWords.describe(new OpenType.Scalar(scalar)), value));
          }
          return new Expr.Literal(scalar, value.longValue(), text, span);
        });
  }

  static Typed decimal(Term.Decimal number, boolean negated, Solver solver, Span span) {
    Expr literal = real(number.value(), negated, number.text(), solver, span);
    return Typed.of(OpenType.of(Type.Scalar.REAL), span, () -> literal);
  }

  private static Expr real(
      double magnitude, boolean negated, String text, Solver solver, Span span) {
    if (Double.isInfinite(magnitude)) {
      solver.error(span, "this number is too large for a Real, which ends near 1.8e308");
    }
    long bits = Double.doubleToRawLongBits(negated ? -magnitude : magnitude);
    return new Expr.Literal(Type.Scalar.REAL, bits, (negated ? "-" : "") + text, span);
  }
}
