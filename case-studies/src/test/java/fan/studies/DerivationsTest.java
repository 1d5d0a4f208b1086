package fan.studies;

import static org.assertj.core.api.Assertions.assertThat;

import fan.core.Entry;
import fan.core.Optimized;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.data.Inputs;
import fan.cost.Estimate;
import fan.cost.machine.Machines;
import fan.language.print.Printer;
import fan.language.source.Source;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import fan.rewrite.Step;
import fan.rewrite.rule.Rule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The catalog and the search at work, on the examples and the benchmarks. */
class DerivationsTest {
  private static final Workbench WORKBENCH = Workbench.open();
  private static final Target LAPTOP = new Target(Machines.named("laptop"), Map.of());

  static List<Path> examples() throws IOException {
    return scriptsIn("examples");
  }

  private static List<Path> scriptsIn(String folder) throws IOException {
    try (Stream<Path> files = Files.list(Path.of(folder))) {
      return files.filter(file -> file.toString().endsWith(".script")).sorted().toList();
    }
  }

  private static Program programOf(Path script) {
    return load(Path.of(script.toString().replace(".script", ".fan")));
  }

  private static Program load(Path file) {
    return WORKBENCH.load(Source.read(file), Entry.DEFAULT);
  }

  private static List<Step> stepsOf(Path script, Program program) {
    return WORKBENCH.script(program, Source.read(script), () -> LAPTOP);
  }

  private static Optimized optimized(String benchmark, Target target) {
    return WORKBENCH.search(load(Cases.program(benchmark).path()), target);
  }

  private static List<Estimate.Charge> passesOf(Program program) {
    return WORKBENCH.cost(program, LAPTOP).charges().stream()
        .filter(Estimate.Charge::isPass)
        .toList();
  }

  @ParameterizedTest
  @MethodSource("examples")
  void anExampleKeepsItsAnswersUnderItsScriptAndUnderTheSearch(Path script) {
    Program original = programOf(script);
    Program scripted = Workbench.after(original, stepsOf(script, original));
    Optimized found = WORKBENCH.search(original, LAPTOP);
    assertThat(found.after()).isLessThanOrEqualTo(found.before());
    for (Program rewritten : List.of(scripted, found.program())) {
      assertThat(WORKBENCH.compare(original, rewritten, new Inputs(original.header())).agreed())
          .isPositive();
    }
  }

  @Test
  void everyRuleFiresInAnExampleOrABenchmark() throws IOException {
    List<Step> steps = new ArrayList<>(optimized("poly", LAPTOP).steps());
    steps.addAll(optimized("histogram", LAPTOP).steps());
    for (Path script :
        Stream.concat(examples().stream(), scriptsIn("programs").stream()).toList()) {
      steps.addAll(stepsOf(script, programOf(script)));
    }
    assertThat(steps.stream().map(step -> step.rule().title()))
        .containsAll(WORKBENCH.rules().stream().map(Rule::title).toList());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "blackscholes, 1",
    "dot, 1",
    "ema, 1",
    "histogram, 1",
    "mandelbrot, 1",
    "matmul, 1",
    "mss, 1",
    "mss-alg1, 1",
    "nbody, 1",
    "poly, 1",
    "stats, 2",
    "heat, 1",
    "life, 1"
  })
  void theSearchLeavesFewPassesAndAllInParallel(String benchmark, int passes) {
    assertThat(passesOf(optimized(benchmark, LAPTOP).program()))
        .hasSize(passes)
        .noneMatch(Estimate.Charge::inOrder);
  }

  @Test
  void polyBecomesHornersRuleAtEachPoint() {
    assertThat(Printer.print(optimized("poly", LAPTOP).program()))
        .contains("zs = map (\\y -> reduce (\\acc c -> acc * y + c) (reverse as) * y) ys;");
  }

  @Test
  void theMachineAndTheSizesDecide() {
    Target few = new Target(Machines.PAPER, Map.of("n", 64L));
    Target many = new Target(Machines.PAPER, Map.of("n", 1_000_000L));
    assertThat(optimized("mss-alg2", few).steps()).extracting(Step::line).contains("SAR-ARA at r");
    assertThat(optimized("mss-alg2", many).steps())
        .extracting(Step::line)
        .doesNotContain("SAR-ARA at r");
  }
}
