package fan.catalog;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Scope;
import fan.language.tree.Skeleton;
import fan.rewrite.rule.Direction;
import fan.rewrite.rule.ForwardingRule;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.Site;
import fan.rewrite.term.Terms;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A rule whose gain depends on how unevenly work is spread. No formula shows that, so the search
 * leaves it to the user. For a plain map it is suggested only if the work can be uneven at all.
 */
record Choice(Rule rule) implements ForwardingRule {
  @Override
  public boolean isSearched() {
    return false;
  }

  @Override
  public boolean isSuggestedAt(Expr node, Scope scope) {
    return !(node instanceof Expr.Call map && map.skeleton() == Skeleton.MAP)
        || isUneven(map.arguments().getFirst(), scope, new HashSet<>(), new HashSet<>());
  }

  /** Whether it loops on a test, recurs or calls Java, itself or in a function that it names. */
  private static boolean isUneven(Expr function, Scope scope, Set<Binder> open, Set<Binder> even) {
    return Terms.anyNode(
        function,
        node ->
            switch (node) {
              case Expr.Extern _ -> true;
              case Expr.Call call ->
                  List.of(Skeleton.LOOP_WHILE, Skeleton.LOOP_REPEAT, Skeleton.DIVCON)
                      .contains(call.skeleton());
              case Expr.Variable(Binder name, _)
                  when !name.type().isData() && !even.contains(name) -> {
                Expr value = scope.valueOf(name);
                boolean uneven =
                    !open.add(name) || (value != null && isUneven(value, scope, open, even));
                even.add(name);
                yield uneven;
              }
              default -> false;
            });
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    return rule.propose(site);
  }

  @Override
  public List<String> examples() {
    return rule.examples();
  }

  @Override
  public Direction direction() {
    return rule.direction();
  }
}
