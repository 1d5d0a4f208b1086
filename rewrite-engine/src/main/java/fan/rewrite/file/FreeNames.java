package fan.rewrite.file;

import fan.language.source.FanException;
import fan.language.source.Spelling;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.rewrite.rule.Direction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks that a rule's result and conditions use only names that a match gives a meaning. */
final class FreeNames {
  private final Set<String> known;
  private final Direction direction;

  FreeNames(List<String> variables, List<Declaration> where, Direction direction) {
    this.known = new HashSet<>(variables);
    this.direction = direction;
    List<Declaration.Equation> helpers = new ArrayList<>();
    for (Declaration declaration : where) {
      if (!(declaration instanceof Declaration.Equation helper)) {
        throw new FanException(
            declaration.span(), "a rule's `where` holds only definitions; laws go after `if`");
      }
      helpers.add(helper);
      helper.target().names().forEach(name -> known.add(name.text()));
    }
    helpers.forEach(helper -> check(helper.value(), with(known, helper.parameters())));
  }

  void check(Term term) {
    check(term, known);
  }

  private void check(Term term, Set<String> scope) {
    switch (term) {
      case Term.Name name -> check(name, scope);
      case Term.Lambda lambda -> check(lambda.body(), with(scope, lambda.parameters()));
      case Term.Let(Declaration.Equation equation, Term body, _) -> {
        Set<String> inner = with(scope, List.of(equation.target()));
        check(equation.value(), with(inner, equation.parameters()));
        check(body, inner);
      }
      default -> parts(term).forEach(part -> check(part, scope));
    }
  }

  private void check(Term.Name name, Set<String> scope) {
    String text = name.text();
    if (!scope.contains(text) && !text.equals(".") && !Templates.isBuiltIn(text)) {
      throw new FanException(
          name.span(),
          direction == Direction.FORWARDS
              ? "`%s` is neither in `from` nor in `where`%s"
                  .formatted(text, Spelling.hint(text, scope))
              : "`%s` is not in `to`, so the rule cannot go backwards".formatted(text));
    }
  }

  private static List<Term> parts(Term term) {
    return switch (term) {
      case Term.Tuple tuple -> tuple.components();
      case Term.Elements elements -> elements.elements();
      case Term.Index index -> List.of(index.array(), index.index());
      case Term.Infix infix -> List.of(infix.operator(), infix.left(), infix.right());
      case Term.Negate negate -> List.of(negate.operand());
      case Term.Section section -> List.of(section.operator(), section.operand());
      case Term.If choice -> List.of(choice.condition(), choice.whenTrue(), choice.whenFalse());
      case Term.Apply apply -> {
        List<Term> all = new ArrayList<>(apply.arguments());
        all.addFirst(apply.function());
        yield all;
      }
      default -> List.of();
    };
  }

  private static Set<String> with(Set<String> scope, List<Target> targets) {
    Set<String> wider = new HashSet<>(scope);
    targets.forEach(target -> target.names().forEach(name -> wider.add(name.text())));
    return wider;
  }
}
