package fan.language.check;

import fan.language.source.Span;
import fan.language.tree.Expr;
import fan.language.tree.ExternSizes;
import java.util.OptionalDouble;
import java.util.function.Supplier;

/** A term with its type, and the way to build its tree once all types are settled. */
record Typed(OpenType type, Span span, Supplier<Piece> builder) {

  static Typed of(OpenType type, Span span, Supplier<Expr> builder) {
    return new Typed(type, span, () -> new Piece.Plain(builder.get()));
  }

  /** A value of which only the type is known, such as a term that has an error in it. */
  static Typed opaque(OpenType type, Span span) {
    return of(
        type,
        span,
        () ->
            new Expr.Extern(
                "?", type.close(), OptionalDouble.empty(), null, ExternSizes.NONE, span));
  }

  /** Call this or {@link #expr} once only, since the tree binds variables. */
  Piece piece() {
    return builder.get();
  }

  Expr expr() {
    return piece().expr();
  }
}
