package fan.language.source;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects what a stage finds, so that one check reports every error. */
public final class Diagnostics {
  private record Finding(@Nullable Span span, String message) {}

  private static final Comparator<Span> BY_PLACE =
      Comparator.comparing((Span span) -> span.source().name()).thenComparingInt(Span::start);

  private final Map<Finding, Diagnostic> found = new LinkedHashMap<>();

  public void error(Span span, String message) {
    add(Diagnostic.error(span, message));
  }

  /** A function is checked at each use, so a finding that repeats is kept once. */
  public void add(Diagnostic diagnostic) {
    found.putIfAbsent(new Finding(diagnostic.span(), diagnostic.message()), diagnostic);
  }

  public boolean hasErrors() {
    return found.values().stream().anyMatch(Diagnostic::isError);
  }

  /** Everything found, in the order of the text. */
  public List<Diagnostic> all() {
    return found.values().stream()
        .sorted(Comparator.comparing(Diagnostic::span, Comparator.nullsFirst(BY_PLACE)))
        .toList();
  }

  public void throwIfErrors() {
    if (hasErrors()) {
      throw new FanException(all());
    }
  }
}
