package fan.language.source;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Something to tell the user: what, how to mend it, and where, if it has a place. */
public record Diagnostic(
    Severity severity, @Nullable Span span, String message, List<Diagnostic> notes) {

  /** Only an error stops the work. */
  public enum Severity {
    ERROR,
    NOTE
  }

  private static final int CONTEXT_WIDTH = 100;

  public Diagnostic {
    notes = List.copyOf(notes);
  }

  public static Diagnostic error(@Nullable Span span, String message) {
    return new Diagnostic(Severity.ERROR, span, message, List.of());
  }

  public static Diagnostic note(@Nullable Span span, String message) {
    return new Diagnostic(Severity.NOTE, span, message, List.of());
  }

  public Diagnostic withNote(@Nullable Span place, String text) {
    List<Diagnostic> more = new ArrayList<>(notes);
    more.add(note(place, text));
    return new Diagnostic(severity, span, message, more);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }

  /** {@code FILE:LINE:COLUMN: error: message}, the line with the place marked, then the notes. */
  public String render() {
    StringBuilder out = new StringBuilder(span == null ? "" : span + ": ");
    out.append(severity.name().toLowerCase(Locale.ROOT)).append(": ").append(message);
    if (span != null) {
      out.append('\n').append(markedLine(span));
    }
    notes.forEach(note -> out.append('\n').append(note.render()));
    return out.toString();
  }

  private static String markedLine(Span span) {
    int[] line = span.source().line(span.line()).replace('\t', ' ').codePoints().toArray();
    int column = Math.min(span.column() - 1, line.length);
    int from = Math.max(0, column - CONTEXT_WIDTH);
    int to = Math.min(line.length, column + CONTEXT_WIDTH);
    int length = span.source().text().codePointCount(span.start(), span.end());
    return "    "
        + new String(line, from, to - from)
        + "\n    "
        + " ".repeat(column - from)
        + "^".repeat(Math.max(1, Math.min(length, to - column)));
  }
}
