package fan.rewrite.file;

import fan.language.print.Formatter;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.rewrite.rule.Boxes;
import java.util.List;

/** A rule as its file has it. */
record RuleText(
    Span name,
    String family,
    String purpose,
    Term from,
    Term to,
    List<Requirement> requirements,
    List<Declaration> where) {

  Boxes boxes(Term pattern, Term result) {
    return new Boxes(
        Formatter.format(pattern),
        Formatter.format(result),
        requirements.stream().map(Requirement::text).toList(),
        where.stream().map(helper -> oneLine(helper.span())).toList());
  }

  private static String oneLine(Span span) {
    return span.text().replaceAll("--.*", "").replaceAll("\\s+", " ").replaceFirst(" ?;? ?$", ";");
  }
}
