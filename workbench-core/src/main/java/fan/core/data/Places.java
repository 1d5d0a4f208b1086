package fan.core.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import fan.language.source.Source;
import fan.language.source.Span;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;

/** Points an error at a place in data, which is read as a stream and so has no {@link Source}. */
final class Places {
  private Places() {}

  /** Reads one line, counted from 1, again. The lines before it stand in the source as blanks. */
  static Source lineOf(String name, InputStream data, int line) throws IOException {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(data, UTF_8))) {
      String text = lines.lines().skip(line - 1L).findFirst().orElse("");
      return new Source(name, "\n".repeat(line - 1) + text);
    }
  }

  /** A stretch of that line, from a column that is counted from 0. */
  static Span in(Source source, int line, int column, int length) {
    int end = source.text().length();
    int start = Math.min(end, line - 1 + column);
    return new Span(source, start, Math.min(end, start + length));
  }
}
