package fan.catalog;

import fan.language.tree.Expr;
import fan.rewrite.file.Snippet;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Site;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Cancels a projection against a {@code pair} of any number of arrays. */
final class ProjectPair extends CodedRule {
  ProjectPair() {
    super(
        "project-pair",
        Merge.FAMILY,
        "A projection of paired arrays is one of those arrays",
        example("proj1 (pair (a, b))", "a"),
        projectionsOf("pair arrays"));
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr.Project project = (Expr.Project) site.node();
    Expr arrays = site.operand("arrays");
    Expr chosen =
        arrays instanceof Expr.Tuple tuple
            ? tuple.components().get(project.component())
            : new Expr.Project(project.component(), arrays, project.span());
    return rewrite(
        () -> List.of(Snippet.of("a", "").replacing(project, Map.of("a", chosen), project.type())));
  }
}
