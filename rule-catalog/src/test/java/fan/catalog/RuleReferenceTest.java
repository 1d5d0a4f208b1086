package fan.catalog;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Direction;
import fan.rewrite.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Generates the manual's rule reference from the catalog, and checks that the page is current. */
class RuleReferenceTest {
  private static final Path PAGE = Path.of("..", "docs", "rules.md");

  @Test
  void thePageIsCurrent() throws IOException {
    if (Rewrites.UPDATING) {
      Files.writeString(PAGE, page());
    }
    assertThat(Files.readString(PAGE))
        .as("run this test with -Dfan.update=true")
        .isEqualToNormalizingNewlines(page());
  }

  private static String page() {
    List<Rule> all = Catalog.rules().all();
    List<Rule> forwards = all.stream().filter(r -> r.direction() == Direction.FORWARDS).toList();
    Map<String, List<Rule>> families =
        forwards.stream().collect(groupingBy(Rule::family, LinkedHashMap::new, toList()));
    StringBuilder page = new StringBuilder(opening(forwards.size(), all.size() - forwards.size()));
    families.forEach((family, rules) -> {
      page.append("\n## ").append(family).append('\n');
      for (Rule rule : rules) {
        long directions = all.stream().filter(each -> each.name().equals(rule.name())).count();
        page.append(entry(rule, directions > 1));
      }
    });
    return page.toString();
  }

  private static String opening(int rules, int reversible) {
    return """
    # The rules

    <!-- Generated from the catalog by RuleReferenceTest, when it is run with -Dfan.update=true. -->

    The catalog has %d rules, of which %d also go backwards. [scripts.md](scripts.md) explains the
    notation and the conditions, and how to write your own. For a rule that is written in Java, the
    boxes show a typical case. Each rule is at work in a program of `case-studies/programs` or
    `case-studies/examples`.
    """
        .formatted(rules, reversible);
  }

  private static String entry(Rule rule, boolean bothWays) {
    Boxes boxes = rule.boxes();
    StringBuilder text =
        new StringBuilder("\n**`%s`**: %s.\n\n```\n".formatted(rule.name(), rule.purpose()));
    text.append("from ").append(boxes.from()).append("\nto   ").append(boxes.to()).append('\n');
    if (!boxes.conditions().isEmpty()) {
      text.append("if   ").append(String.join(", ", boxes.conditions())).append('\n');
    }
    text.append(bothWays ? "both ways\n" : "").append(boxes.where().isEmpty() ? "" : "where\n");
    boxes.where().forEach(helper -> text.append("  ").append(helper).append('\n'));
    return text.append("```\n").toString();
  }
}
