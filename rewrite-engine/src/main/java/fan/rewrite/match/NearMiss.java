package fan.rewrite.match;

import fan.language.tree.Expr;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.rewrite.rule.Label;
import fan.rewrite.rule.Template;
import fan.rewrite.term.Equivalence;
import fan.rewrite.term.Layout;
import fan.rewrite.term.Place;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A node where a pattern begins to match.
 *
 * @param agreement how many of the pattern's nodes are found there
 * @param obstacle the first difference, in words; empty if it lies in the operands alone
 */
public record NearMiss(Expr node, int agreement, String obstacle) {

  /** The first node where most of a pattern matches. */
  public static Optional<NearMiss> nearest(
      List<Template> patterns, List<Place> units, Layout layout) {
    List<NearMiss> misses = new ArrayList<>();
    for (Place unit : units) {
      Trees.forEach(
          unit.node(),
          node -> {
            for (Template pattern : patterns) {
              if (pattern instanceof Template.Node root && root.label().equals(Label.of(node))) {
                misses.add(compare(root, node, layout));
              }
            }
          });
    }
    return misses.stream().min(Comparator.comparingInt(miss -> -miss.agreement()));
  }

  private static NearMiss compare(Template.Node pattern, Expr node, Layout layout) {
    int agreement = 1;
    String obstacle = "";
    for (int at = 0; at < pattern.children().size(); at++) {
      if (pattern.children().get(at) instanceof Template.Node wanted) {
        Expr child = behind(Trees.children(node).get(at), layout);
        NearMiss below =
            wanted.label().equals(Label.of(child))
                ? compare(wanted, child, layout)
                : differs(wanted.label(), Trees.children(node).get(at), child, layout);
        agreement += below.agreement();
        obstacle = obstacle.isEmpty() ? below.obstacle() : obstacle;
      }
    }
    return new NearMiss(node, agreement, obstacle);
  }

  private static NearMiss differs(Label wanted, Expr written, Expr found, Layout layout) {
    Label label = Label.of(found);
    if (Trees.children(found).stream().anyMatch(c -> wanted.equals(Label.of(behind(c, layout))))) {
      return new NearMiss(found, 1, "a `" + label.spelling() + "` is in the way");
    }
    if (!(written instanceof Expr.Variable use)) {
      String there = label.equals(Label.OTHER) ? "" : " a `" + label.spelling() + "` stands where";
      return new NearMiss(found, 0, (there + " it needs a `" + wanted.spelling() + "`").strip());
    }
    String what = "`" + use.binder().name() + "`";
    return new NearMiss(
        found,
        0,
        wanted.equals(Label.of(Equivalence.resolve(found, layout)))
            ? what + " is computed outside this function, and would be computed at every call"
            : what + " is not a `" + wanted.spelling() + "`");
  }

  private static Expr behind(Expr term, Layout layout) {
    Expr inner =
        switch (term) {
          case Expr.Variable use -> layout.lookThrough(use);
          case Expr.Let let -> let.body();
          default -> Terms.isCall(term, Skeleton.DELAY) ? Trees.children(term).getFirst() : null;
        };
    return inner == null ? term : behind(inner, layout);
  }
}
