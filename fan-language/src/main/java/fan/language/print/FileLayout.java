package fan.language.print;

import static fan.language.print.Doc.fill;
import static fan.language.print.Doc.gap;
import static fan.language.print.Doc.text;
import static java.util.stream.Collectors.joining;

import fan.language.source.Comments;
import fan.language.source.Source;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import java.util.ArrayList;
import java.util.List;

/** Lays out declarations, each with its comments and the blank lines that its writer left. */
final class FileLayout {
  private static final int WIDTH = 100;
  private static final int STEP = 2;

  private final StringBuilder out = new StringBuilder();
  private final boolean asWritten;
  private boolean startsSection = true;

  private FileLayout(boolean asWritten) {
    this.asWritten = asWritten;
  }

  /**
   * @param asWritten whether each declaration is still what its span holds, so that an equation
   *     with comments inside it can keep its own lines
   */
  static String of(List<Declaration> declarations, List<String> closing, boolean asWritten) {
    FileLayout layout = new FileLayout(asWritten);
    boolean afterProgram = false;
    for (Declaration declaration : declarations) {
      boolean program = declaration instanceof Declaration.Program;
      if (program || afterProgram) {
        layout.blankLine();
      }
      layout.declaration(declaration, 0);
      afterProgram = program;
    }
    if (!closing.isEmpty()) {
      layout.blankLine();
      closing.forEach(comment -> layout.line(0, comment));
    }
    return layout.out.toString();
  }

  private void declaration(Declaration declaration, int margin) {
    linesAbove(declaration).forEach(comment -> line(margin, comment));
    List<String> beside = declaration.comments().beside();
    String text;
    if (asWritten && declaration instanceof Declaration.Equation && hasInnerComment(declaration)) {
      text = ownLines(declaration.span(), margin) + ";";
      beside = beside.subList(innerComments(declaration.span()), beside.size());
    } else {
      text = head(declaration).render(margin, WIDTH);
    }
    if (beside.size() > 1) {
      beside.forEach(comment -> line(margin, comment));
    }
    line(margin, beside.size() == 1 ? text + "  " + beside.getFirst() : text);
    if (declaration instanceof Declaration.Program program) {
      section(program.body(), margin + STEP);
      if (!program.where().isEmpty()) {
        line(margin + STEP, "where");
        section(program.where(), margin + 2 * STEP);
      }
    }
  }

  private void section(List<? extends Declaration> declarations, int margin) {
    startsSection = true;
    declarations.forEach(declaration -> declaration(declaration, margin));
  }

  private static Doc head(Declaration declaration) {
    return switch (declaration) {
      case Declaration.Equation equation -> Doc.of(TermLayout.equation(equation), text(";"));
      case Declaration.Program program -> header(program);
      case Declaration.Import imported -> text("import \"" + imported.path() + "\";");
      case Declaration.Extern extern -> {
        Term cost = extern.cost();
        Term.Name method = extern.method();
        yield text(
            "extern %s : %s%s%s;"
                .formatted(
                    extern.name().text(),
                    TermLayout.type(extern.type()),
                    cost == null ? "" : " cost " + TermLayout.oneLine(TermLayout.term(cost)),
                    method == null ? "" : " = \"" + method.text() + "\""));
      }
      case Declaration.Assume assume ->
          text(
              assume.functions().stream()
                  .map(function -> " " + TermLayout.oneLine(TermLayout.term(function)))
                  .collect(joining("", "assume " + assume.law().text(), ";")));
    };
  }

  private static Doc header(Declaration.Program program) {
    Doc outputs = ports("out ", program.outputs(), ")");
    Doc both =
        program.inputs().isEmpty()
            ? outputs
            : Doc.group(ports("in ", program.inputs(), ","), gap(), outputs);
    return Doc.of(text(program.name().text() + " ("), Doc.aligned(both));
  }

  private static Doc ports(String direction, List<Declaration.Ports> groups, String end) {
    List<Doc> parts = new ArrayList<>();
    for (Declaration.Ports group : groups) {
      String names = group.names().stream().map(Target.Name::text).collect(joining(", "));
      String after = parts.size() + 1 < groups.size() ? "," : end;
      parts.add(text(names + " : " + TermLayout.type(group.type()) + after));
    }
    return Doc.of(text(direction), Doc.aligned(Doc.join(fill(), parts)));
  }

  /** The comments above a declaration, with the blank lines among them if its source has them. */
  private static List<String> linesAbove(Declaration declaration) {
    Comments comments = declaration.comments();
    Span span = declaration.span();
    Source source = span.source();
    if (!startsLine(span)) {
      return comments.above();
    }
    List<String> lines = new ArrayList<>();
    for (int number = span.line() - 1; number >= 1; number--) {
      String line = source.line(number).strip();
      if (!line.isEmpty() && !line.startsWith("--")) {
        break;
      }
      lines.add(line);
    }
    List<String> found = lines.reversed().stream().filter(line -> !line.isEmpty()).toList();
    return found.equals(comments.above()) ? lines.reversed() : comments.above();
  }

  private static boolean startsLine(Span span) {
    String text = span.source().text();
    int at = span.start() - 1;
    while (at >= 0 && (text.charAt(at) == ' ' || text.charAt(at) == '\t')) {
      at--;
    }
    return at < 0 || text.charAt(at) == '\n';
  }

  private static boolean hasInnerComment(Declaration declaration) {
    return innerComments(declaration.span()) > 0;
  }

  private static int innerComments(Span span) {
    return (int) span.text().lines().filter(line -> line.contains("--")).count();
  }

  /** The text of a span, moved as a block to start at the margin. */
  private static String ownLines(Span span, int margin) {
    int shift = margin - (span.column() - 1);
    List<String> lines = span.text().lines().toList();
    StringBuilder moved = new StringBuilder(lines.getFirst().stripTrailing());
    for (String line : lines.subList(1, lines.size())) {
      int indent = line.length() - line.stripLeading().length();
      String spaces = " ".repeat(Math.max(indent + shift, margin + STEP));
      moved.append('\n').append(line.isBlank() ? "" : spaces + line.strip());
    }
    return moved.toString();
  }

  private void line(int margin, String text) {
    if (text.isEmpty()) {
      blankLine();
    } else {
      out.repeat(' ', margin).append(text).append('\n');
      startsSection = false;
    }
  }

  private void blankLine() {
    if (!startsSection) {
      out.append('\n');
      startsSection = true;
    }
  }
}
