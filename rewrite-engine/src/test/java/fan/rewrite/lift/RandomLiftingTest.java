package fan.rewrite.lift;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.tree.Program;
import fan.rewrite.Match;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Random steps that read the accumulator once. {@code -Dfan.steps=5000} makes it a long run. */
class RandomLiftingTest {
  private static final int STEPS = Integer.getInteger("fan.steps", 80);

  /** {@code #} is the step so far, and {@code $} a term that does not read the accumulator. */
  private static final List<List<String>> FAMILIES =
      List.of(
          List.of(
              "# + $", "$ - #", "# * $", "-#", "if v > 0 then # else $", "let t = # in t + t * $"),
          List.of(
              "# + $",
              "# - $",
              "$ - #",
              "max $ #",
              "min # $",
              "if v < 1 then $ else #",
              "if v > 0 then # else a"),
          List.of(
              "# + $",
              "let t = # in if t > 1 then t else 1",
              "let t = # in if v <= t then v else t"));

  private static final List<String> INTS =
      List.of("v", "v", "k", "1", "2", "v * v", "12 div (v + 1)");
  private static final List<String> REALS = List.of("v", "v", "q", "1", "0.5", "abs v");
  private static final List<String> SKELETONS =
      List.of("scanL (\\a v -> %s) x", "fold (\\a v -> %s) 1 x", "scanR (\\v a -> %s) x");

  @Test
  void liftedStepsKeepTheirAnswers() {
    int lifted = 0;
    for (int seed = 0; seed < STEPS; seed++) {
      Random random = new Random(seed * 7919L);
      boolean real = random.nextInt(3) == 0;
      List<String> forms = pick(FAMILIES, random);
      String step = "a";
      for (int depth = random.nextInt(3); depth >= 0; depth--) {
        String given = "(" + pick(real ? REALS : INTS, random) + ")";
        step = "(" + pick(forms, random).replace("$", given).replace("#", step) + ")";
      }
      Program program =
          Steps.program(real ? "Real" : "Int", pick(SKELETONS, random).formatted(step), "");
      for (Match match : Steps.REWRITER.matches(program)) {
        if (match.refusal().isEmpty()) {
          assertThat(match.obstacle()).as(step).isEmpty();
          Steps.assertKeepsAnswers(program, match.result());
          lifted++;
        } else {
          assertThat(match.refusal().get()).as(step).doesNotContain("could not be proved");
        }
      }
    }
    assertThat(lifted).isGreaterThan(STEPS / 2);
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
