package fan.catalog;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.print.Printer;
import fan.language.source.FanException;
import fan.language.testing.RandomPrograms.Sample;
import fan.language.tree.Program;
import fan.rewrite.rule.Rule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Before-and-after texts. A case is {@code ===} and a script line, a program, and then {@code ---
 * gives} and the printed result, or {@code --- fails} and why the rule must not fire.
 */
class RuleCasesTest {
  private static final Path FOLDER = Path.of("src", "test", "resources", "cases");
  private static final Pattern CASE =
      Pattern.compile(
          "^=== ([^\\n]*)\\n(.*?)^--- (gives|fails)\\n(.*?)\\s*(?=^=== |\\z)",
          Pattern.MULTILINE | Pattern.DOTALL);
  private static final int[][] SIZES = {{0, 0}, {0, 2}, {3, 0}, {1, 1}, {4, 3}, {6, 2}};

  record Case(String script, String program, boolean fires, String expected) {
    Optional<Program> result(Program before) {
      try {
        return Optional.of(Rewrites.run(script, before).getLast().program());
      } catch (FanException _) {
        return Optional.empty();
      }
    }

    String actual() {
      Program before = Checker.program(program);
      try {
        return Printer.print(Rewrites.run(script, before).getLast().program()).strip();
      } catch (FanException e) {
        return e.diagnostics().getFirst().message();
      }
    }

    String updated() {
      return "=== %s\n%s--- %s\n%s\n"
          .formatted(script, program, fires ? "gives" : "fails", actual());
    }

    @Override
    public String toString() {
      return script;
    }
  }

  static List<Case> cases() throws IOException {
    return files().stream().flatMap(RuleCasesTest::casesIn).toList();
  }

  private static List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(FOLDER)) {
      return files.sorted().toList();
    }
  }

  private static Stream<Case> casesIn(Path file) {
    try {
      return CASE.matcher(Files.readString(file))
          .results()
          .map(m -> new Case(m.group(1), m.group(2), m.group(3).equals("gives"), m.group(4)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @BeforeAll
  static void updateIfAsked() throws IOException {
    for (Path file : Rewrites.UPDATING ? files() : List.<Path>of()) {
      Files.writeString(file, casesIn(file).map(Case::updated).collect(joining("\n")));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void givesItsTextAndKeepsEveryAnswer(Case example) {
    Program before = Checker.program(example.program());
    Optional<Program> after = example.result(before);
    assertThat(example.actual()).isEqualTo(example.expected());
    assertThat(after.isPresent()).as("fires: " + example.expected()).isEqualTo(example.fires());
    if (after.isPresent()) {
      assertThat(answersKept(before, after.get())).isPositive();
    }
  }

  private static int answersKept(Program before, Program after) {
    int compared = 0;
    for (int[] sizes : SIZES) {
      Sample sample = new Sample(sizes[0], "", before, List.of()).withSizes(sizes[0], sizes[1]);
      if (sample
          .answer()
          .filter(a -> Rewrites.assertGives(a, after, sample.inputs()))
          .isPresent()) {
        compared++;
      }
    }
    return compared;
  }

  @Test
  void everyRuleHasACaseThatFiresAndOneThatMustNot() throws IOException {
    List<Case> cases = cases();
    for (Rule rule : Catalog.rules().all()) {
      assertThat(cases.stream().filter(each -> callsLast(each, rule)).map(Case::fires))
          .as(rule.title())
          .contains(true, false);
    }
  }

  private static boolean callsLast(Case example, Rule rule) {
    String last = example.script().replaceAll(".* then | at .*| --.*", "").strip();
    return last.equals(rule.title());
  }
}
