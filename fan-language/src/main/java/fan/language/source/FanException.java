package fan.language.source;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fault in the user's program, rules, script or data, as opposed to one in the workbench. */
public final class FanException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient List<Diagnostic> diagnostics;

  public FanException(List<Diagnostic> diagnostics) {
    this.diagnostics = List.copyOf(diagnostics);
  }

  public FanException(@Nullable Span span, String message) {
    this(List.of(Diagnostic.error(span, message)));
  }

  public FanException(String message, Throwable cause) {
    super(cause);
    this.diagnostics = List.of(Diagnostic.error(null, message));
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  @Override
  public String getMessage() {
    return diagnostics.stream().map(Diagnostic::render).collect(joining("\n"));
  }
}
