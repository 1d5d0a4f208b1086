package fan.language.source;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fault in the user's program, rules, script or data, as opposed to one in the workbench. */
public final class FanException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int MOST_ELEMENTS_NAMED = 3;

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

  /**
   * The same error, with a note of the element that a skeleton was working on. Add the innermost
   * first: those far out, as in a deep recursion, are left out.
   */
  public FanException inElement(Span skeleton, List<? extends Number> index) {
    Diagnostic error = diagnostics.getFirst();
    if (error.notes().size() >= MOST_ELEMENTS_NAMED) {
      return this;
    }
    String text = index.stream().map(Number::toString).collect(joining(", "));
    String element = index.size() == 1 ? text : "(" + text + ")";
    return new FanException(List.of(error.withNote(skeleton, "at element " + element + " here")));
  }

  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  @Override
  public String getMessage() {
    return diagnostics.stream().map(Diagnostic::render).collect(joining("\n"));
  }
}
