package fan.catalog;

import fan.language.tree.Expr;
import fan.rewrite.file.Snippet;
import fan.rewrite.rule.Proposal;
import fan.rewrite.rule.Site;
import java.util.List;
import java.util.Optional;

/** Moves a projection, of any component, into the map before it. */
final class ProjectMap extends CodedRule {
  ProjectMap() {
    super(
        "project-map",
        Merge.FAMILY,
        "A map computes only the component that is read",
        example("proj1 (map f a)", "map (\\x -> proj1 (f x)) a"),
        projectionsOf("map f a"));
  }

  @Override
  public Optional<Proposal> propose(Site site) {
    Expr.Project project = (Expr.Project) site.node();
    String text = "map (\\x -> proj%d (f x)) a".formatted(project.component() + 1);
    return rewrite(
        () -> List.of(Snippet.of(text, "").replacing(project, site.operands(), project.type())));
  }
}
