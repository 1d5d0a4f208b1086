package fan.catalog;

import fan.language.tree.Expr;
import fan.language.tree.Notation;
import fan.language.tree.Pattern;
import fan.language.tree.Skeleton;
import fan.language.tree.Substitution;
import fan.rewrite.file.Snippet;
import fan.rewrite.file.Templates;
import fan.rewrite.match.Unifier;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Replacement;
import fan.rewrite.rule.Site;
import fan.rewrite.rule.Template;
import fan.rewrite.term.Equivalence;
import fan.rewrite.term.Simplifier;
import fan.rewrite.term.Terms;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Narrows a reduce or a scan over tuples to the components that the one that is read depends on.
 */
final class DropComponents extends CodedRule {
  private static final Template SCAN_LEFT = Templates.of("scanL op a");

  DropComponents() {
    super(
        "drop-components",
        Merge.FAMILY,
        "A reduce or a scan leaves out the components that its result does not depend on",
        example(
            "proj1 (reduce (\\(a1, b1) (a2, b2) -> (f a1 a2, g b1 b2)) a)", "reduce f (proj1 a)"),
        projectionsOf("reduce op a", "scanL op a"));
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr.Project project = (Expr.Project) site.node();
    if (!(Equivalence.resolve(site.operand("op"), site.layout()) instanceof Expr.Lambda op)
        || !op.parameters().stream().allMatch(Pattern.Tuple.class::isInstance)
        || op.parameters().size() != 2) {
      return Optional.empty();
    }
    List<Integer> kept = neededFor(project.component(), op);
    return kept.size() == componentsOf(op, 0).size()
        ? Optional.empty()
        : rewrite(() -> List.of(narrowed(site, project, op, kept)));
  }

  private static List<Integer> neededFor(int component, Expr.Lambda op) {
    List<Integer> needed = new ArrayList<>(List.of(component));
    for (int at = 0; at < needed.size(); at++) {
      Expr value = select(op.body(), List.of(needed.get(at)));
      IntStream.range(0, componentsOf(op, 0).size())
          .filter(other -> !needed.contains(other) && reads(value, op, other))
          .forEachOrdered(needed::add);
    }
    return needed.stream().sorted().toList();
  }

  private static boolean reads(Expr value, Expr.Lambda op, int component) {
    return Terms.reads(
        value,
        name ->
            componentsOf(op, 0).get(component).binders().contains(name)
                || componentsOf(op, 1).get(component).binders().contains(name));
  }

  private static List<Pattern> componentsOf(Expr.Lambda op, int parameter) {
    return ((Pattern.Tuple) op.parameters().get(parameter)).components();
  }

  /** Some components of a tuple, without the work that only the others need. */
  private static Expr select(Expr tuple, List<Integer> components) {
    return switch (tuple) {
      case Expr.Let let -> Terms.letNeeded(let.bindings(), select(let.body(), components));
      case Expr.If e ->
          new Expr.If(
              e.condition(),
              select(e.whenTrue(), components),
              select(e.whenFalse(), components),
              e.span());
      default -> {
        List<Expr> parts =
            components.stream()
                .map(at -> new Expr.Project(at, Substitution.copy(tuple), tuple.span()))
                .map(Simplifier::simplify)
                .toList();
        yield parts.size() == 1 ? parts.getFirst() : new Expr.Tuple(parts, tuple.span());
      }
    };
  }

  private static Replacement narrowed(
      Site site, Expr.Project project, Expr.Lambda op, List<Integer> kept) {
    List<Pattern> parameters = new ArrayList<>();
    for (int parameter = 0; parameter < 2; parameter++) {
      List<Pattern> parts = kept.stream().map(componentsOf(op, parameter)::get).toList();
      parameters.add(parts.size() == 1 ? parts.getFirst() : new Pattern.Tuple(parts));
    }
    Map<String, Expr> operands = new LinkedHashMap<>();
    operands.put(
        "op", Simplifier.function(parameters, select(op.body(), kept), Notation.PLAIN, op.span()));
    operands.put("a", site.operand("a"));
    List<String> components = new ArrayList<>();
    for (int at : kept) {
      if (site.operand("a") instanceof Expr.Call call
          && call.skeleton() == Skeleton.PAIR
          && call.arguments().getFirst() instanceof Expr.Tuple paired) {
        operands.put("a" + (at + 1), paired.components().get(at));
        components.add("a" + (at + 1));
      } else {
        components.add("proj" + (at + 1) + " a");
      }
    }
    boolean scan = Unifier.bind(SCAN_LEFT, project.operand(), site.layout()).isPresent();
    String skeleton = scan ? "scanL" : "reduce";
    String arrays = String.join(", ", components);
    String text =
        kept.size() == 1
            ? "%s op (%s)".formatted(skeleton, arrays)
            : "proj%d (%s op (pair (%s)))"
                .formatted(kept.indexOf(project.component()) + 1, skeleton, arrays);
    return Snippet.of(text, "").replacing(project, operands, project.type());
  }
}
