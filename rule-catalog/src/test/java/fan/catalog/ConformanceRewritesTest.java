package fan.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.testing.Answers;
import fan.language.testing.Cases;
import fan.language.tree.Program;
import fan.rewrite.Match;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Every rule that applies to a conformance case, the traps above all, keeps its right answers. */
class ConformanceRewritesTest {
  /** Larger inputs test the runtime's blocks, and would only keep the interpreter busy. */
  private static final int LARGEST_COUNT = 5000;

  static List<Cases.Case> cases() {
    return Cases.accepted();
  }

  @ParameterizedTest
  @MethodSource("cases")
  void keepsTheAnswers(Cases.Case example) {
    Program program = Checker.program(example.text());
    for (Match match :
        Rewrites.REWRITER.matches(program).stream().filter(Match::applies).toList()) {
      for (JsonNode run : example.expectations()) {
        if (run.has("outputs")
            && !run.has("near_overflow")
            && run.path("inputs").path("n").asLong(0) <= LARGEST_COUNT) {
          List<Data> inputs = Answers.read(program.header().inputs(), run.get("inputs"));
          List<Data> answer = Answers.read(program.header().outputs(), run.get("outputs"));
          assertThat(Rewrites.assertGives(answer, match.result(), inputs))
              .as(match.step().line())
              .isTrue();
        }
      }
    }
  }
}
