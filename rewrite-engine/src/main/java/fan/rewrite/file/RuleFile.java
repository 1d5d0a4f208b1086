package fan.rewrite.file;

import fan.language.parse.Parser;
import fan.language.source.Diagnostics;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.rewrite.rule.Direction;
import fan.rewrite.rule.RuleSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a {@code .rules} file, and reports every error in it. */
public final class RuleFile {
  private static final String DEFAULT_FAMILY = "Your own";
  private static final Pattern HEADING =
      Pattern.compile("(?U)\\s*(?<name>[^\\s\"]+)?\\s*(?:\"(?<text>[^\"\\n]*)\")?(?:\\s|--.*)*");
  private static final Pattern RULE_NAME = Pattern.compile("[\\p{L}][\\p{L}\\p{N}_#.'-]*");

  private final Diagnostics diagnostics = new Diagnostics();
  private final List<PatternRule> rules = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private String family = DEFAULT_FAMILY;

  private RuleFile() {}

  /** Each rule, followed by its backward direction if it goes both ways. */
  public static List<PatternRule> read(Source source) {
    RuleFile file = new RuleFile();
    for (Clauses.Entry entry : Clauses.of(source, file.diagnostics)) {
      try {
        file.add(entry);
      } catch (FanException e) {
        e.diagnostics().forEach(file.diagnostics::add);
      }
    }
    file.diagnostics.throwIfErrors();
    return List.copyOf(file.rules);
  }

  private void add(Clauses.Entry entry) {
    Span heading = entry.heading();
    Matcher parts = HEADING.matcher(heading.text());
    boolean wellFormed = parts.matches();
    if (entry.isFamily()) {
      if (!wellFormed || parts.group("name") != null || parts.group("text") == null) {
        throw new FanException(entry.keyword(), "write it as `family \"Its name\"`");
      }
      family = parts.group("text");
      return;
    }
    if (!wellFormed || parts.group("name") == null) {
      throw new FanException(entry.keyword(), "start a rule as `rule NAME \"What it is for\"`");
    }
    Span name =
        new Span(
            heading.source(),
            heading.start() + parts.start("name"),
            heading.start() + parts.end("name"));
    checkName(name);
    String purpose = parts.group("text") == null ? "" : parts.group("text");
    add(name, purpose, entry.clauses());
  }

  private void checkName(Span name) {
    String text = name.text();
    if (!RULE_NAME.matcher(text).matches()
        || text.contains("--")
        || RuleSet.SCRIPT_WORDS.contains(text)) {
      throw new FanException(
          name,
          "a script could not name this rule; use letters, digits, `-` and `#`, and no word of scripts");
    }
    if (!names.add(text)) {
      throw new FanException(name, "there is already a rule named `" + text + "` in this file");
    }
  }

  private void add(Span name, String purpose, Map<String, Span> clauses) {
    Diagnostics own = new Diagnostics();
    Term from = Parser.parseTerm(required("from", clauses, name), own);
    Term to = Parser.parseTerm(required("to", clauses, name), own);
    List<Term> conditions = conditions(clauses.get("if"), own);
    Span definitions = clauses.get("where");
    List<Declaration> where =
        definitions == null ? List.of() : Parser.parseDefinitions(definitions, own);
    own.throwIfErrors();
    List<Requirement> requirements = conditions.stream().map(Requirement::of).toList();
    RuleText text = new RuleText(name, family, purpose, from, to, requirements, where);
    rules.add(new PatternRule(text, Direction.FORWARDS));
    if (clauses.containsKey(Clauses.BOTH_WAYS)) {
      rules.add(new PatternRule(text, Direction.BACKWARDS));
    }
  }

  private static Span required(String word, Map<String, Span> clauses, Span name) {
    Span clause = clauses.get(word);
    if (clause == null) {
      throw new FanException(name, "this rule needs a line that starts with `" + word + "`");
    }
    return clause;
  }

  private static List<Term> conditions(@Nullable Span clause, Diagnostics diagnostics) {
    return clause == null
        ? List.of()
        : Clauses.betweenCommas(clause).stream()
            .map(s -> Parser.parseTerm(s, diagnostics))
            .toList();
  }
}
