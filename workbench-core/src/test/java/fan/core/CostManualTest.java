package fan.core;

import static org.assertj.core.api.Assertions.assertThat;

import fan.cost.Gain;
import fan.cost.machine.Machines;
import fan.cost.machine.Parameter;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.rewrite.rule.Direction;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keeps the manual's derived costs the same as the model's. */
class CostManualTest {
  private static final String MANUAL = Source.read(Path.of("../docs/cost-model.md")).text();
  private static final Workbench WORKBENCH = Workbench.open();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SR-ARA  | Int | reduce max (scanL (+) x)
          AR-RA   | Int | reduce max (proj1 xy)
          SAR-ARA | Int | reduce max (proj1 (scanL op2 xy))
          CS-CM   | Array n Int | scanL (*) (copy n c)
          M#M-M#  | Array n Int | map abs (map# (+) x)
          M#AM-M# | Array n Int | map (*) (pair (y, map# (+) x))
          """)
  void theRulesRowIsCurrent(String rule, String output, String example) {
    String text =
        """
        f (in x, y : Array n Int, xy : Array n (Int, Int), c : Int, out r : %s)
          r = %s;
          where op2 (a1, b1) (a2, b2) = (max (a1 + b2) a2, b1 + b2);
        """
            .formatted(output, example);
    Program before = WORKBENCH.load(new Source("example.fan", text), Entry.DEFAULT);
    Program after = WORKBENCH.apply(before, rule, Direction.FORWARDS, null).program();
    Gain gain = WORKBENCH.gain(before, after, new Target(Machines.PAPER, Map.of("n", 8000L)));
    assertThat(MANUAL)
        .contains("| `%s` | `%s` |".formatted(rule, example))
        .contains(
            "| derived | `%s` | `%s` | `%s` |"
                .formatted(gain.before().formula(), gain.after().formula(), gain.improvesIf())
                .replace("n/p", "m"));
  }

  @Test
  void everyParameterIsExplained() {
    for (Parameter parameter : Parameter.values()) {
      assertThat(MANUAL)
          .contains("| `%s` | %s |".formatted(parameter.spelling(), parameter.meaning()));
    }
  }
}
