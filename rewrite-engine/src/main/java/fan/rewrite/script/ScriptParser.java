package fan.rewrite.script;

import fan.language.source.Diagnostics;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.source.Span;
import fan.rewrite.Location;
import fan.rewrite.rule.Direction;
import fan.rewrite.rule.RuleSet;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads a script. A line ends at a line break outside brackets.
 *
 * <pre>
 * line     = "strategy" NAME "=" sequence | sequence
 * sequence = choice { "then" choice }
 * choice   = step { "or" step }
 * step     = ("try" | "repeat") choice | "optimize" | target [ "at" NAME [ "#" NUMBER ] ]
 * target   = RULE [ "backwards" ] | STRATEGY | "using" ... | "(" sequence ")"
 * </pre>
 */
final class ScriptParser {
  private static final Pattern TOKEN = Pattern.compile("(?U)--.*|\\n|[()=]|(?:(?!--)[^\\s()=])+");
  private static final Pattern ORDINAL = Pattern.compile("#[1-9][0-9]{0,8}");

  private final RuleSet rules;
  private final Map<String, Strategy> named;
  private final Deque<Span> words;
  private Span last;

  private ScriptParser(RuleSet rules, Map<String, Strategy> named, List<Span> line) {
    this.rules = rules;
    this.named = named;
    this.words = new ArrayDeque<>(line);
    this.last = line.getFirst();
  }

  static Strategy parse(Source source, RuleSet rules) {
    Diagnostics diagnostics = new Diagnostics();
    Map<String, Strategy> named = new HashMap<>();
    List<Strategy> steps = new ArrayList<>();
    for (List<Span> line : lines(source)) {
      try {
        new ScriptParser(rules, named, line).line(steps);
      } catch (FanException e) {
        e.diagnostics().forEach(diagnostics::add);
      }
    }
    diagnostics.throwIfErrors();
    return new Strategy.Sequence(steps);
  }

  private static List<List<Span>> lines(Source source) {
    List<List<Span>> lines = new ArrayList<>(List.of(new ArrayList<>()));
    int depth = 0;
    for (MatchResult token : TOKEN.matcher(source.text()).results().toList()) {
      String text = token.group();
      depth += text.equals("(") ? 1 : text.equals(")") ? -1 : 0;
      if (text.equals("\n") && depth <= 0) {
        depth = 0;
        lines.add(new ArrayList<>());
      } else if (!text.equals("\n") && !text.startsWith("--")) {
        lines.getLast().add(new Span(source, token.start(), token.end()));
      }
    }
    lines.removeIf(List::isEmpty);
    return lines;
  }

  private void line(List<Strategy> steps) {
    if (!accept("strategy")) {
      steps.add(toEnd());
      return;
    }
    Span name = name("a name for the strategy");
    if (named.containsKey(name.text())
        || RuleSet.SCRIPT_WORDS.contains(name.text())
        || rules.all().stream().anyMatch(rule -> rule.name().equals(name.text()))) {
      throw new FanException(name, "the name `" + name.text() + "` is taken; choose another");
    }
    expect("=");
    try {
      named.put(name.text(), toEnd());
    } finally {
      // Its uses are no further mistakes.
      named.putIfAbsent(name.text(), new Strategy.Sequence(List.of()));
    }
  }

  private Strategy toEnd() {
    Strategy strategy = sequence();
    if (!words.isEmpty()) {
      throw new FanException(
          words.getFirst(),
          "`%s` cannot follow this step; write one step a line, or join steps with `then` or `or`"
              .formatted(words.getFirst().text()));
    }
    return strategy;
  }

  private Strategy sequence() {
    return joined("then", this::choice, Strategy.Sequence::new);
  }

  private Strategy choice() {
    return joined("or", this::step, Strategy.Choice::new);
  }

  private Strategy joined(
      String word, Supplier<Strategy> part, Function<List<Strategy>, Strategy> whole) {
    List<Strategy> parts = new ArrayList<>();
    do {
      parts.add(part.get());
    } while (accept(word));
    return parts.size() == 1 ? parts.getFirst() : whole.apply(parts);
  }

  private Strategy step() {
    if (accept("try")) {
      return new Strategy.Try(choice());
    }
    if (accept("repeat")) {
      Span word = last;
      return new Strategy.Repeat(choice(), word);
    }
    if (accept("optimize")) {
      return new Strategy.Optimize();
    }
    if (accept("(")) {
      Strategy inner = sequence();
      expect(")");
      return accept("at") ? new Strategy.At(location(), inner) : inner;
    }
    Span name = name("a rule");
    if (name.text().equals("using")) {
      name = restOfStrategy(name);
    }
    boolean backwards = accept("backwards");
    Location location = accept("at") ? location() : null;
    Strategy target = target(name, backwards || accept("backwards"));
    return location == null ? target : new Strategy.At(location, target);
  }

  /** It ends where a step may, outside any brackets of its own. */
  private Span restOfStrategy(Span using) {
    for (int depth = 0;
        !words.isEmpty()
            && (depth > 0
                || !List.of("at", "then", "or", ")").contains(words.getFirst().text())); ) {
      last = words.removeFirst();
      depth += last.text().equals("(") ? 1 : last.text().equals(")") ? -1 : 0;
    }
    return using.to(last);
  }

  private Strategy target(Span name, boolean backwards) {
    Strategy strategy = named.get(name.text());
    if (strategy != null && backwards) {
      throw new FanException(name, "only a rule can go backwards, and this is a strategy");
    }
    Direction direction = backwards ? Direction.BACKWARDS : Direction.FORWARDS;
    return strategy != null
        ? strategy
        : new Strategy.Apply(rules.named(name.text(), direction, name), name);
  }

  private Location location() {
    String name = name("the name of an equation").text();
    if (words.isEmpty() || !words.getFirst().text().startsWith("#")) {
      return new Location(name, Location.FIRST_THAT_APPLIES);
    }
    last = words.removeFirst();
    if (!ORDINAL.matcher(last.text()).matches()) {
      throw new FanException(last, "matches are counted from one, as in `#2`");
    }
    return new Location(name, Integer.parseInt(last.text().substring(1)));
  }

  private Span name(String what) {
    if (words.isEmpty() || "()=".contains(words.getFirst().text())) {
      throw missing(what);
    }
    last = words.removeFirst();
    return last;
  }

  private void expect(String word) {
    if (!accept(word)) {
      throw missing("`" + word + "`");
    }
  }

  private FanException missing(String what) {
    return words.isEmpty()
        ? new FanException(last, what + " must follow `" + last.text() + "`")
        : new FanException(
            words.getFirst(), what + " must come here, not `" + words.getFirst().text() + "`");
  }

  private boolean accept(String word) {
    boolean found = !words.isEmpty() && words.getFirst().text().equals(word);
    if (found) {
      last = words.removeFirst();
    }
    return found;
  }
}
