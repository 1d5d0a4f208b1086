package fan.ui.model;

import fan.cost.Estimate;
import fan.cost.formula.Quantity;
import fan.language.source.Diagnostic;
import fan.language.source.Source;
import fan.language.source.Span;
import fan.language.tree.Program;
import java.util.List;
import javafx.scene.control.IndexRange;
import org.jspecify.annotations.Nullable;

/**
 * What the workbench makes of one text.
 *
 * @param program null if the text has errors
 * @param estimate null as well while the machine is being measured
 */
public record Reading(
    Source source,
    @Nullable Program program,
    List<Diagnostic> diagnostics,
    @Nullable Estimate estimate) {

  public static final Reading NONE = new Reading(new Source("", ""), null, List.of(), null);

  Reading with(Estimate costs) {
    return new Reading(source, program, diagnostics, costs);
  }

  public List<Diagnostic> errors() {
    return diagnostics.stream().filter(Diagnostic::isError).toList();
  }

  /** Where a span is in this text, unless it is in another file. */
  public @Nullable IndexRange placeOf(@Nullable Span span) {
    return span != null && span.source().equals(source)
        ? new IndexRange(span.start(), span.end())
        : null;
  }

  /** A cost's part of the whole, from 0 to 1. */
  public double shareOf(Quantity cost) {
    return estimate == null || estimate.total().value() == 0
        ? 0
        : cost.value() / estimate.total().value();
  }

  /** A reading equals only itself, since comparing two would walk both programs. */
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }
}
