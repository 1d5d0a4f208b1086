package fan.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.core.data.Inputs;
import fan.core.data.JsonText;
import fan.core.run.Runner;
import fan.cost.machine.Machines;
import fan.language.check.Checker;
import fan.language.print.Printer;
import fan.language.testing.Answers;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import fan.rewrite.rule.Direction;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class WorkbenchTest {
  private static final Target LAPTOP = new Target(Machines.named("laptop"), Map.of());

  @TempDir Path cache;

  private static Program reducing(String expression) {
    return Checker.program("p (in x : Array n Int, out r : Int) r = " + expression + ";");
  }

  @Test
  void aSuggestionWithAnUnknownLawCostsWhatAssumingItGives() {
    String text =
        """
        extern f : Int -> Int -> Int;
        %s
        p (in x : Array n Int, out r, s : Int)
          r = reduce f (sort x);
          s = reduce f x;
        """;
    Workbench workbench = Workbench.open(cache);
    Suggestion unknown =
        workbench.suggest(Checker.program(text.formatted("")), LAPTOP).stream()
            .filter(each -> each.match().status().equals("unknown"))
            .findFirst()
            .orElseThrow();
    Program assumed =
        Checker.program(text.formatted("assume associative f; assume commutative f;"));
    Program taken =
        workbench.apply(assumed, unknown.match().rule().name(), Direction.FORWARDS, "r").program();

    assertThat(unknown.after())
        .isEqualTo(workbench.cost(taken, LAPTOP).total().value())
        .isLessThan(workbench.cost(unknown.match().result(), LAPTOP).total().value());
  }

  @Test
  void aSearchIsRememberedForItsTargetAlone() {
    Program program = Checker.program(Cases.program("stats").text());
    Optimized first = Workbench.open(cache).optimize(program, LAPTOP);
    Optimized again = Workbench.open(cache).optimize(program, LAPTOP);
    assertThat(first.cached()).isFalse();
    assertThat(again.cached()).isTrue();
    assertThat(again.reason()).isEqualTo(first.reason());
    assertThat(Printer.print(again.program())).isEqualTo(Printer.print(first.program()));
    Target small = new Target(LAPTOP.machine(), Map.of("n", 10L));
    assertThat(Workbench.open(cache).optimize(program, small).cached()).isFalse();
  }

  @Test
  void aDamagedOrUnwritableCacheOnlyMeansSearchingAgain() throws IOException {
    Program program = Checker.program(Cases.program("stats").text());
    Optimized first = Workbench.open(cache).optimize(program, LAPTOP);
    File saved = cache.resolve("searches").toFile().listFiles()[0];
    for (String damage : new String[] {"", first.steps().getFirst().line(), "nonsense\n-- done"}) {
      Files.writeString(saved.toPath(), damage);
      Optimized again = Workbench.open(cache).optimize(program, LAPTOP);
      assertThat(again.cached()).isFalse();
      assertThat(again.after()).isEqualTo(first.after());
    }
    assertThat(Workbench.open(saved.toPath()).optimize(program, LAPTOP).after())
        .isEqualTo(first.after());
  }

  @ParameterizedTest
  @EnumSource
  void aRewrittenRunThatFailsIsRepeatedAsWritten(Runner.Engine engine) {
    Program original = reducing("x[0] - x[1] + x[2]");
    Runner runner = Workbench.open(cache).runner(original, reducing("x[0] + x[2] - x[1]"), engine);
    String inputs = "{\"x\": [%d, %<d, %<d]}".formatted(Long.MAX_VALUE);
    assertThat(JsonText.of(runner.run(Answers.inputs(original, inputs), 1)))
        .isEqualTo("[" + Long.MAX_VALUE + "]");
  }

  @Test
  void aComparisonFindsADifferenceOrANewFailure() {
    Workbench workbench = Workbench.open(cache);
    Program sum = reducing("fold (+) 0 x");
    Inputs none = new Inputs(sum.header());
    assertThat(workbench.compare(sum, reducing("fold (+) 0 (reverse x)"), none).agreed())
        .isEqualTo(40);
    assertThatThrownBy(() -> workbench.compare(sum, reducing("fold (-) 0 x"), none))
        .hasMessageContaining("differs: for x = [");
    assertThatThrownBy(() -> workbench.compare(sum, reducing("reduce (+) x"), none))
        .hasMessageContaining("for x = [] it fails");
    Program failing = reducing("x[n]");
    assertThatThrownBy(() -> workbench.compare(failing, failing, none))
        .hasMessageContaining("nothing to compare");
  }

  @Test
  void measuringTakesSizesThatAreQuickToRun() {
    Workbench workbench = Workbench.open(cache);
    Program quadratic = Checker.program(Cases.program("nbody").text());
    Target taken =
        new Measurement(workbench, quadratic, new Inputs(quadratic.header()), LAPTOP).target();
    assertThat(workbench.cost(quadratic, taken).total().value()).isBetween(0.02, 0.2);
  }
}
