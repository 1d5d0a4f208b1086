package fan.language.tree;

import fan.language.source.Comments;
import fan.language.source.Span;

/** A pattern and its value, in an {@link Expr.Let}. A function's value is a lambda. */
public record Binding(Kind kind, Pattern pattern, Expr value, Comments comments, Span span) {

  /** When the value is computed, and where it is written. */
  public enum Kind {
    /** Computed in its turn, and seen by what follows: a body's equation, or a {@code let}. */
    EQUATION,
    /** A function among the equations. It may be recursive, and reads the equations before it. */
    LOCAL_FUNCTION,
    /** At file level or in {@code where}: computed when first needed, and reads no equation. */
    DEFINITION
  }

  public static Binding equation(Binder binder, Expr value) {
    return new Binding(Kind.EQUATION, new Pattern.Name(binder), value, Comments.NONE, value.span());
  }

  /** Whether it is computed when first needed, at most once, and may refer to itself. */
  public boolean isLazy() {
    return kind != Kind.EQUATION;
  }

  public Binding withValue(Expr changed) {
    return new Binding(kind, pattern, changed, comments, span);
  }
}
