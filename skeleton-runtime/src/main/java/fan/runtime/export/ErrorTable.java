package fan.runtime.export;

import static java.util.stream.Collectors.joining;

import fan.language.source.Span;
import fan.runtime.Generated;
import fan.runtime.emit.JavaSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.LongStream;

/** The part of an exported class that turns a failed check into the words of {@code fan run}. */
@SuppressWarnings("InlineFormatString") // The templates would swamp the methods.
final class ErrorTable {
  /** A string in a class file holds 64 KB, and so does a method. */
  private static final int LINES_IN_A_STRING = 40;

  /** A site words its error from numbers. These stand in for them, and are then found again. */
  private static final long FIRST_STAND_IN = -7_000_000_000_000_000_001L;

  private static final String CODE =
      """
      /** The program met an error. The message gives its place in the FAN source, and the cause. */
      public static final class RunException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private RunException(String message) {
          super(message);
        }
      }

      private static RunException explain(Halt halt) {
        String[] site = site(halt.site);
        String words = halt.words == null ? site[1] : halt.words;
        for (int i = 0; i < halt.details.length; i++) {
          words = words.replace("{" + i + "}", Long.toString(halt.details[i]));
          words = words.replace("{u" + i + "}", Long.toUnsignedString(halt.details[i]));
        }
        StringBuilder message = new StringBuilder(site[0] + ": error: " + words);
        for (Trail.Element element : halt.elements.stream().limit(3).toList()) {
          List<Integer> at = element.index();
          message.append("\\n" + site(element.site())[0] + ": note: at element ");
          message.append(at.size() == 1 ? at.get(0) : "(" + at.get(0) + ", " + at.get(1) + ")");
        }
        return new RunException(message.toString());
      }

      /** The place and the words of a numbered check. The program as a whole is number -1. */
      private static String[] site(int number) {
        String table = String.join("",
            %s);
        return table.split("\\n")[number + 1].split("\\t", 2);
      }
      """;

  private ErrorTable() {}

  static String text(Generated inOrder) {
    JavaSource source = inOrder.source();
    List<String> lines = new ArrayList<>(List.of(place(inOrder.entry()) + "\t\n"));
    for (int site = 0; site < source.sites().size(); site++) {
      lines.add(place(source.sites().get(site).span()) + "\t" + wording(source, site) + "\n");
    }
    return CODE.formatted(
        lines.stream()
            .map(JavaText::string)
            .gather(Gatherers.windowFixed(LINES_IN_A_STRING))
            .map(literals -> String.join("\n          + ", literals))
            .collect(joining(",\n      ")));
  }

  private static String wording(JavaSource source, int site) {
    int count = source.details().get(site);
    if (count < 0) {
      return "";
    }
    long[] standIns = LongStream.range(0, count).map(i -> FIRST_STAND_IN - i).toArray();
    String words =
        source.sites().get(site).error().apply(standIns).diagnostics().getFirst().message();
    for (int i = 0; i < count; i++) {
      words = words.replace(Long.toString(standIns[i]), "{" + i + "}");
      words = words.replace(Long.toUnsignedString(standIns[i]), "{u" + i + "}");
    }
    return words.replace('\n', ' ');
  }

  /** Without the file's folder, which says nothing to whoever is given the class. */
  static String place(Span span) {
    return fileName(span) + ":" + span.line() + ":" + span.column();
  }

  static String fileName(Span span) {
    return span.source().name().replaceAll("(?s).*[/\\\\]", "").replaceAll("\\p{Cc}", "?");
  }
}
