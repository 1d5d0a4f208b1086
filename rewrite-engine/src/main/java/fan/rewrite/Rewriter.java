package fan.rewrite;

import fan.language.laws.Laws;
import fan.language.source.FanException;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.Skeleton;
import fan.rewrite.match.Matcher;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.RuleSet;
import fan.rewrite.rule.Site;
import fan.rewrite.rule.Using;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds and applies the rules of one set. It is safe to share between threads. */
public final class Rewriter {
  private record Counter(Rule rule, String name) {}

  private final Matcher matcher;
  private final Laws laws;

  public Rewriter(RuleSet rules, Laws laws) {
    this.matcher = new Matcher(rules.all());
    this.laws = laws;
  }

  /** Every match, whether or not it may apply: in the equations in turn, then in definitions. */
  public List<Match> matches(Program program) {
    return matches(new Layout(program), _ -> true, _ -> true);
  }

  /** The matches of some of the rules, in the equations and definitions of some names. */
  public List<Match> matches(Layout layout, Predicate<String> names, Predicate<Rule> rules) {
    List<Place> units =
        layout.units().stream().filter(unit -> unit.unitNames().stream().anyMatch(names)).toList();
    List<Match> matches = new ArrayList<>();
    Map<Counter, Integer> counts = new HashMap<>();
    for (Matcher.Found found : matcher.find(layout, units, rules)) {
      Site site = new Site(layout, found.node(), found.operands(), laws);
      Optional<Proposal> proposal =
          isOrdered(site.place()) ? Optional.empty() : found.rule().propose(site);
      if (proposal.isPresent()) {
        List<Integer> ordinals =
            site.place().unitNames().stream()
                .map(name -> counts.merge(new Counter(found.rule(), name), 1, Integer::sum))
                .toList();
        matches.add(new Match(layout, found, proposal.get(), ordinals.getFirst()));
      }
    }
    return matches;
  }

  /** An estimate is of one skeleton's elements, which a rewrite under it might change. */
  private static boolean isOrdered(Place place) {
    Place above = place.parent();
    return above != null
        && !(above.node() instanceof Expr.Lambda)
        && (Terms.isCall(above.node(), Skeleton.USING_LARGEST_FIRST)
            ? !isStrategy(place.node())
            : isOrdered(above));
  }

  private static boolean isStrategy(Expr node) {
    return node instanceof Expr.Call call && call.skeleton().role() == Skeleton.Role.STRATEGY;
  }

  /** One that also knows a rule that a script made up. */
  private Rewriter with(Rule rule) {
    return rule instanceof Using ? new Rewriter(new RuleSet(List.of(rule)), laws) : this;
  }

  /** Applies a rule at the first place where it may, under that name if one is given. */
  public Step apply(Program program, Rule rule, @Nullable String at) {
    Location location = new Location(at, Location.FIRST_THAT_APPLIES);
    return attempt(program, rule, location)
        .orElseThrow(() -> new FanException(null, whyNot(program, rule, location)));
  }

  /** The step, if the rule may apply there. */
  public Optional<Step> attempt(Program program, Rule rule, Location location) {
    return with(rule).candidates(new Layout(program), rule, location).stream()
        .filter(Match::applies)
        .findFirst()
        .map(Match::step);
  }

  /** The result of a match, after assuming its unknown laws if an {@code assume} can state them. */
  public Program outcomeOf(Match match) {
    if (!match.status().equals("unknown")) {
      return match.result();
    }
    try {
      return attempt(match.assuming(), match.rule(), new Location(match.at(), match.ordinal()))
          .map(Step::program)
          .orElseGet(match::result);
    } catch (FanException _) {
      return match.result();
    }
  }

  /** Why an attempt came to nothing, and what was nearest. */
  public String whyNot(Program program, Rule rule, Location location) {
    return new Miss(with(rule), new Layout(program), rule, location).explain();
  }

  List<Match> candidates(Layout layout, Rule rule, Location location) {
    List<Match> matches = matches(layout, location::covers, rule::equals);
    return location.ordinal() == Location.FIRST_THAT_APPLIES
        ? matches
        : matches.stream().skip(location.ordinal() - 1L).limit(1).toList();
  }
}
