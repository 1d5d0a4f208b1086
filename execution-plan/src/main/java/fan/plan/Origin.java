package fan.plan;

import fan.language.source.Span;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import org.jspecify.annotations.Nullable;

/**
 * Where a step comes from.
 *
 * @param equation the entry's equation on whose behalf it runs; null for the header's checks
 */
public record Origin(Expr expr, @Nullable Binding equation) {
  public Span span() {
    return expr.span();
  }
}
