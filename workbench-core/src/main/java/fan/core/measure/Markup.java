package fan.core.measure;

import java.util.Arrays;
import java.util.Locale;

/** HTML or SVG in the making. Every string that is filled in is escaped, so text stays text. */
final class Markup {
  private final StringBuilder text = new StringBuilder();

  Markup add(String template, Object... values) {
    Object[] escaped =
        Arrays.stream(values)
            .map(value -> value instanceof String words ? escape(words) : value)
            .toArray();
    text.append(String.format(Locale.ROOT, template, escaped)).append('\n');
    return this;
  }

  private static String escape(String words) {
    return words
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
