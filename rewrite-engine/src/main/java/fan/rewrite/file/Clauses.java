package fan.rewrite.file;

import fan.language.source.Diagnostics;
import fan.language.source.Source;
import fan.language.source.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Cuts a rule file into its rules, and each rule into its clauses. A clause starts at a line that
 * begins with its word, and goes on over the lines that are indented deeper than that one.
 */
final class Clauses {
  static final String BOTH_WAYS = "both ways";

  private static final Pattern LINE_START =
      Pattern.compile(
          "^(?<indent>\\h*)(?!--)(?<word>(?:rule|family|from|to|if|where|both ways)(?![\\w'#])|\\S)",
          Pattern.MULTILINE | Pattern.UNICODE_CHARACTER_CLASS);
  private static final Pattern COMMENT_OR_MARK = Pattern.compile("--.*|[,()\\[\\]]");
  private static final List<String> ENTRY_WORDS = List.of("rule", "family");
  private static final List<String> CLAUSE_WORDS = List.of("from", "to", "if", "where", BOTH_WAYS);

  /** A rule or the name of a family: what follows its word, and what follows each clause's word. */
  record Entry(Span keyword, Span heading, Map<String, Span> clauses) {
    boolean isFamily() {
      return keyword.text().equals("family");
    }
  }

  private Clauses() {}

  static List<Entry> of(Source source, Diagnostics diagnostics) {
    List<Span> words = leadingWords(source);
    List<Entry> entries = new ArrayList<>();
    for (int at = 0; at < words.size(); at++) {
      Span word = words.get(at);
      int end = at + 1 < words.size() ? words.get(at + 1).start() : source.text().length();
      Span rest = new Span(source, word.end(), end);
      if (ENTRY_WORDS.contains(word.text())) {
        entries.add(new Entry(word, rest, new HashMap<>()));
      } else if (entries.isEmpty() || entries.getLast().isFamily()) {
        diagnostics.error(word, "start a rule first, as `rule NAME \"What it is for\"`");
      } else if (!CLAUSE_WORDS.contains(word.text())) {
        diagnostics.error(
            word, "a line of a rule starts with `from`, `to`, `if`, `both ways` or `where`");
      } else if (entries.getLast().clauses().putIfAbsent(word.text(), rest) != null) {
        diagnostics.error(
            word,
            "a rule has one `%s`; indent a line to go on with the one above"
                .formatted(word.text()));
      } else if (word.text().equals(BOTH_WAYS) && !rest.text().replaceAll("--.*", "").isBlank()) {
        diagnostics.error(word, "nothing follows `both ways`");
      }
    }
    return entries;
  }

  /** What begins each line that does not go on with the one above. */
  private static List<Span> leadingWords(Source source) {
    List<Span> words = new ArrayList<>();
    int clauseIndent = Integer.MAX_VALUE;
    for (MatchResult line : LINE_START.matcher(source.text()).results().toList()) {
      Span word = new Span(source, line.start("word"), line.end("word"));
      int indent = line.group("indent").length();
      boolean known = ENTRY_WORDS.contains(word.text()) || CLAUSE_WORDS.contains(word.text());
      boolean defining = !words.isEmpty() && words.getLast().text().equals("where");
      if (indent <= clauseIndent && (known || !(defining || word.text().equals("\"")))) {
        words.add(word);
        clauseIndent = ENTRY_WORDS.contains(word.text()) ? Integer.MAX_VALUE : indent;
      }
    }
    return words;
  }

  /** The parts of a clause between the commas that stand outside brackets. */
  static List<Span> betweenCommas(Span clause) {
    List<Span> parts = new ArrayList<>();
    int start = clause.start();
    int depth = 0;
    for (MatchResult mark : COMMENT_OR_MARK.matcher(clause.text()).results().toList()) {
      depth += "([".contains(mark.group()) ? 1 : ")]".contains(mark.group()) ? -1 : 0;
      if (depth == 0 && mark.group().equals(",")) {
        parts.add(new Span(clause.source(), start, clause.start() + mark.start()));
        start = clause.start() + mark.end();
      }
    }
    parts.add(new Span(clause.source(), start, clause.end()));
    return parts;
  }
}
