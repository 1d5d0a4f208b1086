package fan.cli.report;

import fan.core.data.JsonText;
import fan.cost.Estimate;
import fan.language.source.Diagnostic;
import fan.language.source.Span;
import fan.rewrite.Step;
import java.io.PrintWriter;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON object in the making, whose fields keep their order. */
public final class Fields extends AbstractMap<String, @Nullable Object> {
  private static final double EVERY_WHOLE_DOUBLE = 0x1p53;

  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();

  public Fields with(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  /** A whole cost is written {@code 1309}, not {@code 1309.0}. */
  public Fields withNumber(String name, double value) {
    boolean whole = value == Math.rint(value) && Math.abs(value) <= EVERY_WHOLE_DOUBLE;
    return whole ? with(name, (long) value) : with(name, value);
  }

  public Fields withPlace(@Nullable Span span) {
    return span == null
        ? this
        : with("file", span.source().name())
            .with("line", span.line())
            .with("column", span.column());
  }

  /** The machine and the values that a prediction rests on, and the names that nobody gave. */
  public Fields withBasis(Estimate estimate) {
    Fields values = new Fields();
    estimate.values().forEach(each -> values.withNumber(each.symbol().name(), each.value()));
    return with("machine", estimate.machine().name())
        .with("unit", estimate.machine().predictsSeconds() ? "seconds" : "operations")
        .with("values", values)
        .with("taken", estimate.taken().stream().map(each -> each.symbol().name()).toList());
  }

  public Fields withSteps(List<Step> steps) {
    return with("steps", steps.stream().map(step -> new Fields().withStep(step)).toList());
  }

  /** No step stands for the program as it was written. */
  public Fields withStep(@Nullable Step step) {
    return step == null
        ? with("rule", null)
        : with("rule", step.rule().name()).with("at", step.at()).with("step", step.line());
  }

  public Fields withDiagnostics(List<Diagnostic> diagnostics) {
    return with("diagnostics", diagnostics.stream().map(Fields::of).toList());
  }

  private static Fields of(Diagnostic diagnostic) {
    return new Fields()
        .with("severity", diagnostic.severity().name().toLowerCase(Locale.ROOT))
        .withPlace(diagnostic.span())
        .with("message", diagnostic.message())
        .with("notes", diagnostic.notes().stream().map(Fields::of).toList());
  }

  public void print(PrintWriter out) {
    JsonText.write(this, out);
    out.println();
  }

  @Override
  public Set<Map.Entry<String, @Nullable Object>> entrySet() {
    return fields.entrySet();
  }
}
