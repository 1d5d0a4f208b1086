package fan.studies;

import static org.assertj.core.api.Assertions.assertThat;

import fan.core.Entry;
import fan.core.Gallery;
import fan.core.Optimized;
import fan.core.Study;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.data.Inputs;
import fan.core.data.JsonText;
import fan.core.run.Runner;
import fan.cost.machine.Machines;
import fan.language.data.Data;
import fan.language.print.Printer;
import fan.language.source.Source;
import fan.language.testing.Answers;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CaseStudiesTest {
  private static final Workbench WORKBENCH = Workbench.open();
  private static final Target PAPER = new Target(Machines.PAPER, Map.of());

  static Stream<String> names() {
    return Gallery.studies().stream().map(Study::name);
  }

  private static Study study(String name) {
    return Gallery.studies().stream()
        .filter(each -> each.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static Program load(Source source) {
    return WORKBENCH.load(source, Entry.DEFAULT);
  }

  private static Program derived(Study study, Program original) {
    return Workbench.after(original, WORKBENCH.script(original, study.script(), () -> PAPER));
  }

  @Test
  void theGalleryHasEveryProgram() {
    assertThat(Gallery.studies().stream().map(study -> study.program().name()))
        .containsExactlyInAnyOrderElementsOf(
            Cases.programs().stream().map(each -> each.path().getFileName().toString()).toList());
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          inner-product | {"a": [1, 2, 3], "b": [4, 5, 6]}  | 32.0
          pol-eval1     | {"ys": [1, 2, 3], "as": [2, 0, 1]} | [3.0, 12.0, 33.0]
          mss-alg1      | {"x": [2, -4, 2, -1, 6, -3]}      | 7
          mss-alg2      | {"x": [2, -4, 2, -1, 6, -3]}      | 7
          game-of-life  | {"x": [[true, true, false, false], [true, false, false, false], [false, false, false, false], [false, false, false, false]]} \
          | [[true, true, false, false], [true, true, false, false], [false, false, false, false], [false, false, false, false]]
          """)
  void aScriptGivesItsTextAndKeepsTheResult(String name, String inputs, String result) {
    Program original = load(study(name).program());
    Program derived = derived(study(name), original);
    assertThat(Path.of("derived", name + ".fan")).hasContent(Printer.print(derived));
    for (Program version : List.of(original, derived)) {
      for (Runner.Engine engine : Runner.Engine.values()) {
        List<Data> outputs =
            WORKBENCH.runner(version, version, engine).run(Answers.inputs(version, inputs), 2);
        assertThat(JsonText.of(outputs.getFirst())).isEqualTo(result);
      }
    }
  }

  @Test
  void bothSegmentSumsBecomeThePapersThirdAlgorithm() {
    Program third = load(Source.read(Cases.conformance("paper/mss-alg3").path()));
    for (String name : List.of("mss-alg1", "mss-alg2")) {
      assertThat(derived(study(name), load(study(name).program())).key()).isEqualTo(third.key());
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("names")
  void theSearchKeepsAStudysAnswers(String name) {
    Program original = load(study(name).program());
    Target target = new Target(Machines.named("laptop"), study(name).sizes());
    WORKBENCH.checkNames(original, target);
    Optimized found = WORKBENCH.search(original, target);
    assertThat(found.after()).isLessThanOrEqualTo(found.before());
    Inputs none = new Inputs(original.header());
    assertThat(WORKBENCH.compare(original, found.program(), none).agreed()).isGreaterThan(5);
  }

  @Test
  void theBenchmarksLongProgramHasItsLengthAndRuns() {
    Program program = load(LongProgram.of(30));
    assertThat(program.body().bindings()).hasSize(33);
    assertThat(WORKBENCH.compare(program, program, new Inputs(program.header())).agreed())
        .isGreaterThan(30);
  }
}
