package fan.core.measure;

import static org.assertj.core.api.Assertions.assertThat;

import fan.core.Measured;
import fan.core.run.Times;
import fan.language.check.Checker;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.rewrite.Step;
import fan.rewrite.file.RuleFile;
import fan.rewrite.rule.Rule;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportsTest {
  private static final Program PROGRAM =
      Checker.program("-- <script>alert(1)</script>\np (in x : Array n Int, out r : Int) r = n;");
  private static final Rule RULE =
      RuleFile.read(
              new Source(
                  "a.rules", "rule same \"<b>bold</b>\"\n  from reverse (reverse a)\n  to a\n"))
          .getFirst();
  private static final List<Series.Version> VERSIONS =
      Series.Version.along(PROGRAM, List.of(new Step(RULE, "r", 1, PROGRAM)));

  private static Series at(long size, double seconds) {
    Measured measured =
        new Measured(2 * seconds, new Times(seconds, seconds, seconds, 7), 1, List.of());
    return new Series(
        Map.of("n", size), 2, List.of(new Series.Row(VERSIONS.getLast(), measured, 1, 1)));
  }

  @Test
  void theTableHasARowForEachVersion() {
    assertThat(SeriesCsv.of(List.of(at(10, 0.25), at(100, 0.5))).lines())
        .hasSize(3)
        .endsWith("100,2,same at r,1.0,0.5,0.5,0.5,7,1.0,1.0,1.0");
  }

  @Test
  void thePageHasItsChartsAndKeepsTextAsText() {
    assertThat(SeriesPage.of(VERSIONS, List.of(at(10, 0.25), at(100, 0.5))))
        .contains("<polyline", "<rect", "250 ms", "&lt;script&gt;", "&lt;b&gt;")
        .doesNotContain("<script", "<b>", "http", "NaN");
  }
}
