package fan.cli;

import static fan.cli.Call.fan;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.testing.Cases;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Takes every conformance case through the command, from its files to its printed answer. */
class ConformanceTest {
  private static final double TOLERANCE = 1e-9;

  /** A preset, so that the search takes the same steps on every computer. */
  private static final String MACHINE = "--machine laptop";

  enum Way {
    REFERENCE("--engine reference"),
    COMPILED("--engine jvm"),
    OPTIMIZED("--optimize " + MACHINE),
    /** Runs the text that {@code fan optimize} prints. */
    REPRINTED("--engine reference");

    final String options;

    Way(String options) {
      this.options = options;
    }
  }

  private static final Comparator<JsonNode> SAME_ANSWER =
      (wanted, got) -> {
        boolean close =
            wanted.isNumber()
                && got.isFloatingPointNumber()
                && Math.abs(wanted.doubleValue() - got.doubleValue())
                    <= TOLERANCE * Math.max(1, Math.abs(wanted.doubleValue()));
        return close || wanted.equals(got) ? 0 : 1;
      };

  @TempDir Path folder;

  static Stream<Arguments> casesAndWays() {
    return Cases.accepted().stream()
        .flatMap(example -> Stream.of(Way.values()).map(way -> Arguments.of(example, way)));
  }

  @ParameterizedTest(name = "{0} {1}")
  @MethodSource("casesAndWays")
  void givesTheRightAnswers(Cases.Case example, Way way) throws IOException {
    Path program =
        way == Way.REPRINTED
            ? Files.writeString(
                folder.resolve("best.fan"), fan("optimize", example.path(), MACHINE).text())
            : example.path();
    for (JsonNode run : example.expectations()) {
      // A printed program is its own written order, so it may overflow where its original does not.
      if (way == Way.REPRINTED && run.has("near_overflow")) {
        continue;
      }
      Path inputs = Files.writeString(folder.resolve("inputs.json"), run.get("inputs").toString());
      Call call = fan("run", program, "--inputs", inputs, "--json", way.options);
      if (run.has("error")) {
        assertFailsAsExpected(call, run);
      } else {
        assertThat(run.get("outputs").equals(SAME_ANSWER, call.json()))
            .withFailMessage("wanted %s, got %s", run.get("outputs"), call.out())
            .isTrue();
      }
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("fan.language.testing.Cases#rejected")
  void refusesAWrongProgramAtItsLine(Cases.Case example) {
    for (JsonNode expected : example.expectations()) {
      assertFailsAsExpected(fan("check", example.path()), expected);
    }
  }

  private static void assertFailsAsExpected(Call call, JsonNode expected) {
    assertThat(call.failure(1))
        .containsPattern("(?i)error:.*(" + expected.get("error").asString() + ")");
    if (expected.has("line")) {
      assertThat(call.err()).contains(".fan:" + expected.get("line") + ":");
    }
  }
}
