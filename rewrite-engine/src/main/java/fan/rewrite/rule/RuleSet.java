package fan.rewrite.rule;

import fan.language.source.FanException;
import fan.language.source.Span;
import fan.language.source.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rules in the order that they are listed and tried, each direction on its own. */
public final class RuleSet {
  /** The words of scripts, which cannot be the names of rules. */
  public static final Set<String> SCRIPT_WORDS =
      Set.of("try", "repeat", "or", "then", "at", "backwards", "optimize", "strategy", "using");

  private final Map<String, Rule> byTitle = new LinkedHashMap<>();

  public RuleSet(List<? extends Rule> rules) {
    for (Rule rule : rules) {
      if (byTitle.putIfAbsent(rule.title(), rule) != null) {
        throw new FanException(
            null, "there is already a rule named `" + rule.name() + "`; give yours another name");
      }
    }
  }

  public RuleSet plus(List<? extends Rule> more) {
    return new RuleSet(Stream.concat(all().stream(), more.stream()).toList());
  }

  public List<Rule> all() {
    return List.copyOf(byTitle.values());
  }

  /** The rule that a user names at this place, or an error that helps to find it. */
  public Rule named(String name, Direction direction, @Nullable Span place) {
    if (Using.isNamedBy(name) && direction == Direction.FORWARDS) {
      return Using.parse(name, place);
    }
    Rule forwards = byTitle.get(name);
    if (forwards == null) {
      String hint = Spelling.hint(name, all().stream().map(Rule::name).toList());
      throw new FanException(
          place,
          "there is no rule named `"
              + name
              + "`"
              + (hint.isEmpty() ? "; `fan rules` lists them" : hint));
    }
    Rule rule = direction == Direction.FORWARDS ? forwards : byTitle.get(name + " backwards");
    if (rule == null) {
      throw new FanException(
          place, name + " goes one way only; a rule goes backwards if its file says `both ways`");
    }
    return rule;
  }
}
