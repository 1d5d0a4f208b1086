package fan.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.data.Data;
import fan.language.print.Printer;
import fan.language.testing.RandomPrograms;
import fan.language.testing.RandomPrograms.Sample;
import fan.language.tree.Program;
import fan.rewrite.Match;
import fan.rewrite.Step;
import fan.rewrite.script.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/**
 * Random programs keep their answers under random sequences of rules, and each sequence replays as
 * a script. {@code -Dfan.derivations=100000} makes it a long run.
 */
class RandomDerivationsTest {
  private static final int QUICK = 150;
  private static final int COUNT = Integer.getInteger("fan.derivations", QUICK);
  private static final int FIRST_SEED = Integer.getInteger("fan.seed", 0);
  private static final int LONGEST = 6;

  private final Map<String, Integer> fired = new TreeMap<>();
  private int overflows;

  @Test
  void keepTheirAnswers() {
    List<String> faults = new ArrayList<>();
    for (int seed = FIRST_SEED; seed < FIRST_SEED + COUNT; seed++) {
      Sample sample = RandomPrograms.generate(seed);
      List<Step> steps = new ArrayList<>();
      try {
        derive(sample, steps);
      } catch (RuntimeException | AssertionError e) {
        faults.add(sample + "\n" + Script.textOf(steps) + e);
      }
    }
    int steps = fired.values().stream().mapToInt(Integer::intValue).sum();
    if (COUNT > QUICK) {
      System.out.printf("%d steps, %d of them overflowing: %s%n", steps, overflows, fired);
    }
    assertThat(faults).isEmpty();
    assertThat(fired).hasSizeGreaterThan(20);
    assertThat(overflows).isLessThan(steps / 100);
  }

  private void derive(Sample sample, List<Step> steps) {
    Optional<List<Data>> answer = sample.answer();
    SplittableRandom random = new SplittableRandom(sample.seed());
    Program program = sample.program();
    while (answer.isPresent() && steps.size() < LONGEST) {
      List<Match> open =
          Rewrites.REWRITER.matches(program).stream().filter(Match::applies).toList();
      if (open.isEmpty()) {
        break;
      }
      Match match = open.get(random.nextInt(open.size()));
      steps.add(match.step());
      program = match.result();
      fired.merge(match.rule().title(), 1, Integer::sum);
      overflows += Rewrites.assertTreeGives(answer.get(), program, sample.inputs()) ? 0 : 1;
    }
    if (!steps.isEmpty()) {
      Program replayed = Rewrites.run(Script.textOf(steps), sample.program()).getLast().program();
      String text = Printer.print(program);
      assertThat(Printer.print(replayed)).isEqualTo(text);
      Rewrites.assertTreeGives(answer.orElseThrow(), Checker.program(text), sample.inputs());
    }
  }
}
