package fan.rewrite.file;

import fan.language.laws.Claim;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Scope;
import fan.language.tree.Substitution;
import fan.language.tree.Type;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Condition;
import fan.rewrite.rule.Direction;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Rule;
import fan.rewrite.rule.Site;
import fan.rewrite.rule.Template;
import fan.rewrite.term.Simplifier;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One direction of a rule from a {@code .rules} file. */
public final class PatternRule implements Rule {
  private final RuleText text;
  private final Direction direction;
  private final Template pattern;
  private final List<String> variables;
  private final Snippet result;
  private final IdentityHashMap<Term, Snippet> conditionTerms = new IdentityHashMap<>();

  PatternRule(RuleText text, Direction direction) {
    this.text = text;
    this.direction = direction;
    Templates templates = new Templates(text.where());
    this.pattern = templates.root(from());
    this.variables = templates.variables();
    this.result = new Snippet(to(), text.where());
    FreeNames names = new FreeNames(variables, text.where(), direction);
    names.check(to());
    for (Requirement requirement : requirements()) {
      requirement.operands().forEach(names::check);
      requirement.operands().forEach(t -> conditionTerms.put(t, new Snippet(t, text.where())));
    }
  }

  @Override
  public String name() {
    return text.name().text();
  }

  @Override
  public String family() {
    return text.family();
  }

  @Override
  public String purpose() {
    return text.purpose();
  }

  @Override
  public Direction direction() {
    return direction;
  }

  /** The side that is the pattern, in this direction. */
  public Term from() {
    return direction == Direction.FORWARDS ? text.from() : text.to();
  }

  public Term to() {
    return direction == Direction.FORWARDS ? text.to() : text.from();
  }

  public List<Declaration> helpers() {
    return text.where();
  }

  public List<String> variables() {
    return variables;
  }

  public List<Requirement> requirements() {
    return text.requirements();
  }

  @Override
  public Boxes boxes() {
    return text.boxes(from(), to());
  }

  @Override
  public List<Template> patterns() {
    return List.of(pattern);
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    return Optional.of(
        switch (result.typed(site.operands(), site.node().type())) {
          case Snippet.Mistyped(String problem) ->
              new Proposal.Refusal("its result has no type here: " + problem);
          case Snippet.Typed typed -> propose(site, typed);
        });
  }

  private Proposal propose(Site site, Snippet.Typed typed) {
    List<Condition> conditions = new ArrayList<>();
    for (Requirement requirement : requirements()) {
      List<Expr> terms = new ArrayList<>();
      Scope scope = site.layout();
      for (Term operand : requirement.operands()) {
        Expr term = operandOf(requirement, operand, site, typed);
        if (term == null) {
          return new Proposal.Refusal("`" + requirement.text() + "` has no type here");
        }
        scope = site.layout().contains(term) ? scope : scope.including(term);
        boolean helper = term instanceof Expr.Let && !site.layout().contains(term);
        terms.add(helper && requirement.law().isPresent() ? ((Expr.Let) term).body() : term);
      }
      Optional<Property> failed =
          requirement.property().filter(p -> !p.holds(terms, site.layout()));
      if (failed.isPresent()) {
        return new Proposal.Refusal(failed.get().objection(terms));
      }
      Scope known = scope;
      requirement
          .law()
          .ifPresent(
              law -> conditions.add(new Condition(new Claim(law, terms), known, site.laws())));
    }
    return new Proposal.Rewrite(
        conditions, () -> List.of(typed.replacing(site.node(), site.operands())));
  }

  private @Nullable Expr operandOf(
      Requirement requirement, Term operand, Site site, Snippet.Typed typed) {
    Expr matched = variable(operand, site);
    if (matched != null) {
      return matched;
    }
    Snippet snippet = conditionTerms.get(operand);
    Type expected = typeOf(requirement, operand, site, typed);
    return snippet != null && snippet.typed(site.operands(), expected) instanceof Snippet.Typed own
        ? Simplifier.simplify(Substitution.replace(own.term(), own.byPlaceholder(site.operands())))
        : null;
  }

  /** A helper has the type that the result uses it at, and the operators of a law have one type. */
  private static @Nullable Type typeOf(
      Requirement requirement, Term operand, Site site, Snippet.Typed typed) {
    if (operand instanceof Term.Name name && typed.term() instanceof Expr.Let let) {
      Optional<Binder> helper =
          let.bindings().stream()
              .flatMap(binding -> binding.pattern().binders().stream())
              .filter(binder -> binder.name().equals(name.text()))
              .findFirst();
      if (helper.isPresent()) {
        return helper.get().type();
      }
    }
    for (Term other : requirement.operands()) {
      Expr matched = variable(other, site);
      if (matched != null && requirement.law().isPresent()) {
        return matched.type();
      }
    }
    return null;
  }

  private static @Nullable Expr variable(Term term, Site site) {
    return term instanceof Term.Name name ? site.operands().get(name.text()) : null;
  }
}
