package fan.rewrite.script;

import static fan.rewrite.Samples.MSS;
import static fan.rewrite.Samples.REWRITER;
import static fan.rewrite.Samples.RULES;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.language.print.Printer;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.rewrite.Match;
import fan.rewrite.Rewriter;
import fan.rewrite.Samples;
import fan.rewrite.Step;
import fan.rewrite.rule.RuleSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTest {
  private static final Program MAPS =
      Samples.program(
          "Int",
          """
          a = map abs (map (+ 1) (map (* 2) x));
            b = map (+ 3) (map (* 4) x);
            r = reduce (+) (scanL (+) a) + reduce max (scanL (+) b);
          """);

  /** A bar stands for a line break, and {@code optimize} takes the first step that there is. */
  private static List<Step> run(String script, Program program) {
    return Script.parse(new Source("my.script", script.replace('|', '\n')), RULES)
        .run(program, REWRITER, from -> List.of(REWRITER.matches(from).getFirst().step()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          fuse                                      => fuse at a
          fuse at b -- a comment||fuse at a #2      => fuse at b, fuse at a #2
          SR-ARA                                    => SR-ARA at r #2
          try AR-RA|fuse at b                       => fuse at b
          AR-RA or fuse at b or fuse                => fuse at b
          repeat fuse                               => fuse at a, fuse at a, fuse at b
          repeat (SR-ARA or fuse) at a              => fuse at a, fuse at a
          (fuse then AR-RA) or fuse at b            => fuse at b
          (fuse at b|  then SR-ARA)                 => fuse at b, SR-ARA at r #2
          repeat try fuse at b                      => fuse at b
          strategy all = repeat fuse|all at b|SR-ARA => fuse at b, SR-ARA at r #2
          fuse at b|optimize                        => fuse at b, fuse at a
          """)
  void takesTheseSteps(String script, String steps) {
    assertThat(run(script, MAPS).stream().map(Step::line).collect(joining(", "))).isEqualTo(steps);
  }

  @Test
  void aRuleGoesBackwards() {
    assertThat(run("AR-RA|AR-RA backwards", MSS).getLast().line())
        .isEqualTo("AR-RA backwards at r");
    assertThat(run("AR-RA|AR-RA at r backwards", MSS)).hasSize(2);
  }

  @Test
  void everyMatchReplaysFromItsLine() {
    List<Match> matches = REWRITER.matches(MAPS).stream().filter(Match::applies).toList();
    assertThat(matches).hasSize(4);
    for (Match match : matches) {
      Step replayed = run(Script.textOf(List.of(match.step())), MAPS).getFirst();
      assertThat(Printer.print(replayed.program())).isEqualTo(Printer.print(match.result()));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          fuse|SR-AR             => 2:1: error: there is no rule named `SR-AR`; did you mean `SR-ARA`?
          fuse backwards         => 1:1: error: fuse goes one way only
          fuse at                => 1:6: error: the name of an equation must follow `at`
          fuse at a #0           => 1:11: error: matches are counted from one
          fuse fuse              => 1:6: error: `fuse` cannot follow this step
          repeat (fuse or)       => 1:16: error: a rule must come here, not `)`
          (fuse                  => 1:2: error: `)` must follow `fuse`
          strategy fuse = AR-RA  => 1:10: error: the name `fuse` is taken
          fuse at c              => 1:1: error: there is no equation or definition `c`; fuse applies at a, a #2, b
          fuse at r              => 1:1: error: fuse does not match at r; it looks for `map f (map g a)`; fuse applies at a
          fuse at b #2           => 1:1: error: fuse has no match #2 at b, only 1
          fuse|SR-ARA at r #1    => 2:1: error: SR-ARA matches at r but may not apply: `distributes (+) (+)` is false
          """)
  void saysWhereAndWhyItStops(String script, String error) {
    assertThatThrownBy(() -> run(script, MAPS))
        .isInstanceOf(FanException.class)
        .hasMessageStartingWith("my.script:" + error);
  }

  @Test
  void aFailedStepSaysWhatWasNearest() {
    assertThatThrownBy(() -> run("SR-ARA", MSS))
        .hasMessageContaining("at r, a `proj1` is in the way; AR-RA matches here");
  }

  @Test
  void aFailedChoiceGivesEachReason() {
    assertThatThrownBy(() -> run("SR-ARA or fuse", MSS))
        .isInstanceOfSatisfying(FanException.class, e -> assertThat(e.diagnostics()).hasSize(2));
  }

  @Test
  void repeatDetectsACycle() {
    assertThatThrownBy(() -> run("try repeat (AR-RA backwards or AR-RA)", MSS))
        .hasMessageContaining("1:5: error: this `repeat` goes round in a cycle")
        .hasMessageContaining("AR-RA at r");
  }

  @Test
  void repeatStopsARuleThatOnlyGrows() {
    RuleSet rules = Samples.rules("rule grow\n from abs a\n to abs (max (a + 0) (0 - 0 + a))");
    Script script = Script.parse(new Source("my.script", "repeat grow"), rules);
    Program program = Samples.program("Int", "r = abs n;");
    assertThatThrownBy(() -> script.run(program, new Rewriter(rules, Samples.LAWS), _ -> List.of()))
        .hasMessageContaining("keeps making the program larger");
  }
}
