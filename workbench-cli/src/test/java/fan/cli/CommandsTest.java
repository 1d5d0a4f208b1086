package fan.cli;

import static fan.cli.Call.fan;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.testing.Cases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What scripts rely on: each command's output, and its exit status. */
class CommandsTest {
  private static final String PAPER = "--machine paper --size n=8e3 --set p=8 --set ts=100,tw=2";
  private static final Path PLAIN_MSS = Cases.program("mss-alg1").path();
  private static final Path PAIRED_MSS = Cases.program("mss-alg2").path();
  private static final String SEVEN = "--in x=[2,-4,2,-1,6,-3]";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path reducing(String expression) throws IOException {
    return file("p.fan", "p (in x : Array n Int, out r : Int)\n  r = " + expression + ";\n");
  }

  private static JsonNode first(JsonNode list, String field, String value) {
    return list.valueStream()
        .filter(each -> each.path(field).asString().equals(value))
        .findFirst()
        .orElseThrow();
  }

  @Test
  void costGivesThePapersFormula() throws IOException {
    assertThat(fan("cost", reducing("reduce (+) x"), PAPER, "--json").text())
        .startsWith("{\"formula\": \"n/p + log p * (ts + tw + 1)\", \"predicted\": 1309,");
  }

  @Test
  void costSaysWhichSizeItTook() throws IOException {
    Path sum = reducing("reduce (+) x");
    assertThat(fan("cost", sum, "--machine paper").text()).contains("Taken: n = ");
    assertThat(fan("cost", sum, "--machine paper --in x=[1,2]").text()).contains("Given: n = 2.");
  }

  @Test
  void suggestGivesVerdictsAndCosts() throws IOException {
    JsonNode report = fan("suggest", reducing("reduce max (scanL (+) x)"), PAPER, "--json").json();
    JsonNode fusion = first(report.get("suggestions"), "rule", "SR-ARA");
    assertThat(fusion.toString())
        .contains("\"at\":\"r\"", "\"status\":\"proved\"", "\"before\":3621,\"after\":3321")
        .contains("{\"law\":\"associative (+)\",\"verdict\":\"proved\"}");
  }

  @Test
  void suggestShowsACounterexample() {
    JsonNode report = fan("suggest", PLAIN_MSS, PAPER, "--json").json();
    JsonNode fusion = first(report.get("suggestions"), "rule", "SR-ARA");
    assertThat(fusion.get("status").asString()).isEqualTo("refuted");
    assertThat(first(fusion.get("conditions"), "verdict", "refuted").has("counterexample"))
        .isTrue();
  }

  @Test
  void checkNotesWhatRunsInOrder() {
    assertThat(fan("check", PLAIN_MSS).text()).contains("mss-alg1.fan:3:", "note:", "associative");
  }

  @Test
  void checkMarksEveryError() throws IOException {
    assertThat(fan("check", reducing("redcue (+) y")).failure(1))
        .contains("p.fan:2:7: error: ", "did you mean `reduce`?", "^^^^^^", "p.fan:2:18: error: ");
  }

  @Test
  void aSavedScriptReplaysToTheSameText() {
    Path script = folder.resolve("best.script");
    Call search = fan("optimize", PLAIN_MSS, "--machine laptop --check --save-script", script);
    assertThat(search.text()).doesNotContain("scanL");
    assertThat(search.err()).contains("stopped", "the same answers");
    assertThat(fan("apply", PLAIN_MSS, "--script", script).text()).isEqualTo(search.text());
  }

  @Test
  void applyGoesOnPastABadFile() throws IOException {
    Path results = folder.resolve("out");
    Call call = fan("apply", reducing("oops"), PAIRED_MSS, "--rule SAR-ARA --out-dir", results);
    assertThat(call.failure(1)).contains("p.fan: failed");
    assertThat(call.out()).startsWith("1 file written").contains("1 failed");
    assertThat(results.toFile().list()).containsExactly("mss-alg2.fan");
    assertThat(fan("run", results.resolve("mss-alg2.fan"), SEVEN).text()).isEqualTo("r = 7\n");
  }

  @Test
  void noCommandOverwritesItsSource() throws IOException {
    Path program = reducing("reduce max (scanL (+) x)");
    String before = Files.readString(program);
    fan("apply", program, "--rule SR-ARA --out-dir", folder).failure(2);
    fan("optimize", program, "--save-script", program).failure(2);
    assertThat(program).hasContent(before);
  }

  @Test
  void runTakesAProgramAndAScalarByName() throws IOException {
    Path two =
        file(
            "two.fan",
            """
            twice (in a : Scalar, out b : Scalar) b = a + a;
            other (out c : Int) c = 1;
            """);
    assertThat(fan("run", two, "--json").text()).isEqualTo("{\"c\": 1}\n");
    assertThat(fan("run", two, "--program twice --in a=2").text()).isEqualTo("b = 4.0\n");
    assertThat(fan("run", two, "--program twice --in a=2 --scalar Int").text())
        .isEqualTo("b = 4\n");
  }

  @Test
  void aFailedRunLeavesItsOutputFileAlone() throws IOException {
    Path sum = reducing("reduce (+) x");
    Path result = folder.resolve("r.json");
    assertThat(fan("run", sum, SEVEN, "--out", Path.of("r=" + result)).text()).isEmpty();
    assertThat(fan("run", sum, "--in x=[] --out", Path.of("r=" + result)).failure(1))
        .contains("p.fan:2:");
    assertThat(result).hasContent("2");
  }

  @Test
  void onlyDebugShowsAStackTrace() {
    assertThat(fan("run missing.fan").failure(1)).contains("no such file");
    assertThat(fan("run missing.fan --debug").err()).contains("\tat fan.");
  }

  @Test
  void measureTimesEachStep() {
    Path script = PAIRED_MSS.resolveSibling("mss-alg2.script");
    JsonNode steps =
        fan("measure", PAIRED_MSS, "--script", script, "--size n=1000 --machine laptop --json")
            .json()
            .get("steps");
    assertThat(steps.valueStream().map(step -> step.get("rule").toString()))
        .containsExactly("null", "\"SAR-ARA\"");
    assertThat(steps.get(0).get("equations").findValuesAsString("name")).containsExactly("y", "r");
    for (JsonNode step : steps) {
      assertThat(step.get("predicted_s").doubleValue()).isPositive();
      assertThat(step.get("measured_s").doubleValue()).isPositive();
      assertThat(step.get("equations").findValues("measured_s"))
          .allMatch(part -> part.doubleValue() <= step.get("measured_s").doubleValue());
    }
  }

  @Test
  void rulesListsThePapersSix() {
    assertThat(fan("rules --json").json().get("rules").findValuesAsString("name"))
        .contains("SR-ARA", "AR-RA", "SAR-ARA", "CS-CM", "M#M-M#", "M#AM-M#")
        .doesNotHaveDuplicates();
  }

  @Test
  void aWrongRuleIsCaughtAndNeverApplies() throws IOException {
    Path rules =
        file(
            "mine.rules",
            """
            rule as-printed "SR-ARA with the slip in the paper"
              from reduce op2 (scanL op1 a)
              to   proj1 (reduce op3 (pair (a, a)))
              if   associative op1, associative op2, distributes op1 op2
              where
                op3 (a1, b1) (a2, b2) = (op2 a1 (op1 b1 a2), op2 b1 b2);
            """);
    Call verified = fan("rules as-printed --verify --json --rules", rules);
    assertThat(verified.failure(1)).contains("mine.rules:2:8: error: `as-printed` never applies");
    assertThat(verified.out()).contains("\"counterexample\"");
    Path program = reducing("reduce (+) (scanL (*) x)");
    assertThat(fan("apply", program, "--rule as-printed --rules", rules).failure(1))
        .containsPattern("error: .*the rule is wrong");
    assertThat(fan("run", program, "--in x=[1,2,3] --optimize", PAPER, "--rules", rules).text())
        .isEqualTo("r = 9\n");
  }

  @Test
  void aSoundRuleOfTheUsersApplies() throws IOException {
    Path rules =
        file("mine.rules", "rule mine \"Same length\"\n  from length (reverse a)\n  to length a\n");
    assertThat(fan("apply", reducing("length (reverse x)"), "--rule mine --rules", rules).text())
        .contains("r = length x;");
  }

  @Test
  void aTimeoutStopsALoopThatNeverEnds() throws IOException {
    Path endless = reducing("loopwhile (>= 0) (\\k -> (k + 1) mod 7) (length x)");
    assertThat(fan("run", endless, SEVEN, "--engine reference --timeout 0.2").failure(1))
        .contains("time limit");
  }

  @Test
  void fmtChangesAFileOnlyWithoutCheck() throws IOException {
    String crowded = "p(out r:Int) r=1+2; -- three\n";
    Path program = file("p.fan", crowded);
    assertThat(fan("fmt --check", program).status()).isEqualTo(1);
    assertThat(program).hasContent(crowded);
    assertThat(fan("fmt", program).text()).contains("formatted");
    assertThat(program).content().contains("r = 1 + 2;", "-- three");
    assertThat(fan("fmt --check", program).text()).isEmpty();
  }

  @Test
  void examplesKeepsAFileThatIsThere() throws IOException {
    Path mine = file("dot.fan", "mine");
    assertThat(fan("examples", folder).text()).contains("mss-alg2.fan");
    assertThat(mine).hasContent("mine");
    assertThat(folder.resolve("mss-alg2.fan")).hasSameTextualContentAs(PAIRED_MSS);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "frobnicate",
        "run",
        "run FILE --in x",
        "run FILE --threads 0",
        "run FILE --engine steam",
        "cost FILE --size n=many",
        "cost FILE --size n=1.5",
        "cost FILE --machine paper --size n=1,2",
        "apply FILE",
        "apply FILE FILE --rule SR-ARA"
      })
  void aWrongCallEndsWithStatusTwo(String line) {
    Call call = fan(line.replace("FILE", PLAIN_MSS.toString()));
    assertThat(call.failure(2)).contains("--help");
    assertThat(call.out()).isEmpty();
  }
}
