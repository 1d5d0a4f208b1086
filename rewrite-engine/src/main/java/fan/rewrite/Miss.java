package fan.rewrite;

import fan.language.source.Spelling;
import fan.language.tree.Trees;
import fan.rewrite.match.NearMiss;
import fan.rewrite.rule.Rule;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import java.util.List;
import java.util.Optional;

/** Explains why a rule did not apply where it was asked to, and says what was nearest. */
record Miss(Rewriter rewriter, Layout layout, Rule rule, Location location) {
  private static final int MOST_NAMED = 3;

  String explain() {
    String name = location.name();
    List<String> names = layout.units().stream().flatMap(u -> u.unitNames().stream()).toList();
    if (name != null && !names.contains(name)) {
      String hint = Spelling.hint(name, names);
      return "there is no equation or definition `%s`%s".formatted(name, hint) + elsewhere();
    }
    List<Match> blocked = rewriter.candidates(layout, rule, location);
    if (!blocked.isEmpty()) {
      Match first = blocked.getFirst();
      return "%s matches at %s but may not apply: %s"
              .formatted(rule.title(), first.at(), first.obstacle().orElseThrow())
          + elsewhere();
    }
    int count = rewriter.matches(layout, location::covers, rule::equals).size();
    if (count > 0) {
      return "%s has no match #%d at %s, only %d"
          .formatted(rule.title(), location.ordinal(), name, count);
    }
    return rule.title()
        + (name == null ? " matches nowhere" : " does not match at " + name)
        + nearest()
        + elsewhere();
  }

  private String nearest() {
    List<Place> units =
        layout.units().stream()
            .filter(unit -> unit.unitNames().stream().anyMatch(location::covers))
            .toList();
    Optional<NearMiss> found = NearMiss.nearest(rule.patterns(), units, layout);
    if (found.isEmpty() || found.get().obstacle().isEmpty()) {
      List<String> conditions = rule.boxes().conditions();
      return "; it looks for `%s`".formatted(rule.boxes().from())
          + (conditions.isEmpty() ? "" : " (" + String.join(", ", conditions) + ")");
    }
    NearMiss near = found.get();
    String at = layout.placeOf(near.node()).unitNames().getFirst();
    List<String> others =
        rewriter.matches(layout, at::equals, _ -> true).stream()
            .filter(match -> Trees.same(match.node(), near.node()) && match.applies())
            .filter(match -> match.rule().isSuggestedAt(match.node(), layout))
            .map(match -> match.rule().title())
            .limit(MOST_NAMED)
            .toList();
    return (location.name() == null ? "; at " + at + ", " : ": ")
        + near.obstacle()
        + (others.isEmpty()
            ? ""
            : "; "
                + String.join(", ", others)
                + (others.size() == 1 ? " matches" : " match")
                + " here");
  }

  private String elsewhere() {
    List<String> places =
        rewriter.matches(layout, _ -> true, rule::equals).stream()
            .filter(Match::applies)
            .map(match -> match.at() + (match.ordinal() == 1 ? "" : " #" + match.ordinal()))
            .limit(MOST_NAMED)
            .toList();
    return places.isEmpty() ? "" : "; " + rule.title() + " applies at " + String.join(", ", places);
  }
}
