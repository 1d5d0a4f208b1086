package fan.core.chart;

import java.util.Arrays;
import java.util.Locale;

/** HTML or SVG in the making. Every string that is filled in is escaped, so text stays text. */
public final class Markup {
  private static final String STYLE =
      """
      :root { color-scheme: light dark; --accent: #2470cc; }
      body { font: 15px/1.5 system-ui, sans-serif; max-width: 860px; margin: 2em auto; padding: 0 1em; }
      pre { background: #8881; padding: 1em; overflow-x: auto; border-radius: 6px; }
      table { border-collapse: collapse; margin: 1em 0; width: 100%; }
      th, td { text-align: right; padding: .2em .6em; border-bottom: 1px solid #8884; }
      th:first-child, td:first-child { text-align: left; }
      svg text { font-size: 12px; fill: CanvasText; }
      polyline { fill: none; stroke: currentColor; stroke-width: 2; }
      .grid { stroke: #8884; }
      h2 { margin: 1.4em 0 0; } h2 + p { margin-top: 0; opacity: .75; }
      .running { color: #2da44e; } .runnable { color: #e3a008; } .fetching { color: #54aeff; }
      .blocked { color: #e5534b; } .overhead { color: #a371f7; } .idle { color: #8883; }
      .accent { color: var(--accent); } .guide { color: #888; } .ink { color: CanvasText; }
      polygon { fill: currentColor; } polyline.grid { stroke-width: 1; }
      polyline.guide, polyline.dashed { stroke-dasharray: 5 4; stroke-width: 1; }
      .spot { fill: transparent; } .spot:hover { fill: #8882; }
      """;

  private final StringBuilder text = new StringBuilder();

  /** The start of a page that needs no other file, with some styles beyond the common ones. */
  public static Markup page(String title, String style) {
    return new Markup()
        .add("<!doctype html><html lang='en'><meta charset='utf-8'>")
        .add("<meta name='viewport' content='width=device-width'>")
        .add("<title>%s</title><style>%s</style>", title, STYLE + style)
        .add("<h1>%s</h1>", title);
  }

  public Markup add(String template, Object... values) {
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
