package fan.catalog;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Substitution;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Replacement;
import fan.rewrite.rule.Site;
import fan.rewrite.term.Equivalence;
import fan.rewrite.term.Terms;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Computes a skeleton once where the program writes it twice. */
final class Share extends CodedRule {
  Share() {
    super(
        "share",
        Merge.FAMILY,
        "A skeleton that is written twice is computed once",
        example("u = f (sort a); v = g (sort a)", "t = sort a; u = f t; v = g t"),
        PASSES);
  }

  @Override
  public List<String> examples() {
    return List.of("(f (sort a), g (sort a))", "let u = map f a in (reduce op u, map f a)");
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr.Call first = (Expr.Call) site.node();
    List<Expr.Call> twins =
        Siblings.of(
            site.place(),
            site.layout(),
            other ->
                other.skeleton() == first.skeleton()
                    && Equivalence.same(first, other, site.layout()),
            2);
    return twins.size() < 2 ? Optional.empty() : rewrite(() -> share(site, twins.getLast()));
  }

  private static List<Replacement> share(Site site, Expr second) {
    Expr first = site.node();
    Binding equation = site.place().binding();
    if (equation != null && equation.pattern() instanceof Pattern.Name(Binder name)) {
      return List.of(new Replacement(second, new Expr.Variable(name, second.span()), Map.of()));
    }
    Binder name = Binder.named("t", first.type(), first.span());
    Expr named =
        Terms.let(
            List.of(Binding.equation(name, Substitution.copy(first))),
            new Expr.Variable(name, first.span()));
    return List.of(
        new Replacement(first, named, Map.of()),
        new Replacement(second, new Expr.Variable(name, second.span()), Map.of()));
  }
}
