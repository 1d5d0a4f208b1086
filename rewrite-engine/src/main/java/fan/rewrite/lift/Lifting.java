package fan.rewrite.lift;

import fan.language.laws.Claim;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Law;
import fan.language.tree.Pattern;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.language.tree.Type;
import fan.rewrite.file.Templates;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Condition;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.Site;
import fan.rewrite.rule.Template;
import fan.rewrite.term.Equivalence;
import fan.rewrite.term.Simplifier;
import fan.rewrite.term.Terms;
import java.util.List;
import java.util.Optional;

/**
 * The rule that gives a skeleton an associative operator in place of one that is not, so that it
 * can run in parallel. The new operator is found by algebra, and both its law and its agreement
 * with the old one go to the prover.
 */
public final class Lifting implements Rule {
  private static final List<String> CALLS =
      List.of(
          "reduce op a",
          "fold op z a",
          "scanL op a",
          "scanR op a",
          "scanFrom op z a",
          "histogram op z k a");

  private final List<Template> patterns = CALLS.stream().map(Templates::of).toList();

  private Lifting() {}

  public static List<Rule> rules() {
    return List.of(new Lifting());
  }

  @Override
  public String name() {
    return "LIFT";
  }

  @Override
  public String family() {
    return "Lifting";
  }

  @Override
  public String purpose() {
    return "An operator that is not associative becomes one that is, on more components if need be";
  }

  @Override
  public Boxes boxes() {
    return new Boxes(
        "fold op z a",
        "proj1 (fold lifted (start z) (map step a))",
        List.of("associative lifted"),
        List.of());
  }

  @Override
  public List<Template> patterns() {
    return patterns;
  }

  @Override
  public List<String> examples() {
    return CALLS;
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr.Call call = (Expr.Call) site.node();
    Builder build = new Builder(call.span(), site.layout());
    Identities identities = new Identities(site.laws(), build);
    if (identities.isAssociative(site.operand("op"))) {
      return Optional.empty();
    }
    Expr.Lambda written = asLambda(site.operand("op"), build);
    Expr.Lambda operator = call.skeleton() == Skeleton.SCAN_RIGHT ? flipped(written) : written;
    try {
      Lifted lifted =
          Factoring.lift(operator, identities)
              .orElseGet(() -> Recurrence.lift(operator, identities));
      LiftedCall result = new LiftedCall(site, operator.parameters().getLast(), lifted, build);
      Claim claim = new Claim(Law.ASSOCIATIVE, result.operator());
      Condition associative = new Condition(claim, site.layout(), site.laws(), result::lawText);
      return Optional.of(
          new Proposal.Rewrite(List.of(associative), () -> List.of(result.replacement())));
    } catch (Unliftable e) {
      return Optional.of(new Proposal.Refusal("the operator cannot be lifted: " + e.getMessage()));
    }
  }

  /** A copy with two parameters and no {@code _}, under the user's names where it has them. */
  private static Expr.Lambda asLambda(Expr operator, Builder build) {
    Expr function = Equivalence.resolve(operator, build.scope());
    if (function instanceof Expr.Apply partial) {
      Expr head = Substitution.copy(Equivalence.resolve(partial.function(), build.scope()));
      function = Simplifier.simplify(new Expr.Apply(head, partial.arguments(), partial.span()));
    }
    if (Substitution.copy(function) instanceof Expr.Lambda lambda
        && lambda.parameters().size() == 2) {
      List<Pattern> parameters =
          lambda.parameters().stream().map(p -> Terms.withoutWildcards(p, build.span())).toList();
      return new Expr.Lambda(parameters, lambda.body(), lambda.span());
    }
    Type.Function type = (Type.Function) operator.type();
    Binder first = Binder.named("acc", type.parameter(), build.span());
    Binder second = Binder.named("v", ((Type.Function) type.result()).parameter(), build.span());
    Expr body =
        new Expr.Apply(
            Substitution.copy(operator),
            List.of(build.use(first), build.use(second)),
            build.span());
    return new Expr.Lambda(
        List.of(new Pattern.Name(first), new Pattern.Name(second)), body, build.span());
  }

  static Expr.Lambda flipped(Expr.Lambda operator) {
    return new Expr.Lambda(operator.parameters().reversed(), operator.body(), operator.span());
  }
}
