package fan.rewrite;

import static fan.rewrite.Samples.REWRITER;
import static fan.rewrite.Samples.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.language.check.Checker;
import fan.language.print.Printer;
import fan.language.source.FanException;
import fan.language.tree.Program;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Condition;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a match tells of itself, and assuming its unknown conditions. */
class MatchTest {
  private static final String EXTERN = "extern f : Int -> Int -> Int;\n";

  @Test
  void fillsInTheFourBoxes() {
    Program program = program("Int", "sums = scanL (+) x; r = reduce max sums;");
    Match match = REWRITER.matches(program).getFirst();
    assertThat(match.at()).isEqualTo("r");
    assertThat(match.span().text()).isEqualTo("reduce max sums");
    assertThat(match.status()).isEqualTo("proved");
    assertThat(match.boxes())
        .isEqualTo(
            new Boxes(
                "reduce max (scanL (+) x)",
                "proj1 (reduce op3 (pair (x, x)))",
                List.of("associative (+)", "associative max", "distributes (+) max"),
                List.of("op3 (a1, b1) (a2, b2) = (max a1 (b1 + a2), b1 + b2)")));
  }

  @Test
  void aRefutedConditionKeepsItFromApplying() {
    Match match = REWRITER.matches(program("Int", "r = reduce (+) (scanL (+) x);")).getFirst();
    assertThat(match.applies()).isFalse();
    assertThat(match.status()).isEqualTo("refuted");
    assertThat(match.conditions().stream().map(each -> each.verdict().word()))
        .containsExactly("proved", "proved", "refuted");
    assertThat(match.obstacle().orElseThrow()).startsWith("`distributes (+) (+)` is false: ");
  }

  @Test
  void aResultWithNoTypeIsARefusal() {
    Program program = program("Int", "r = reduce (+) (proj1 (pair (x, x, x)));");
    Match match = REWRITER.matches(program).getFirst();
    assertThat(match.status()).isEqualTo("refused");
    assertThat(match.refusal().orElseThrow()).startsWith("its result has no type here");
    assertThat(match.boxes().from()).isEqualTo("reduce (+) (proj1 (pair (x, x, x)))");
  }

  @Test
  void theResultSharesWhatDidNotChange() {
    Program program = program("Int", "a = map abs x; b = scanL (+) a; r = reduce max b;");
    Program result = REWRITER.matches(program).getFirst().result();
    assertThat(result.body().bindings().getFirst()).isSameAs(program.body().bindings().getFirst());
  }

  @Test
  void aReaderIsMatchedAgainWhenWhatItReadsChanges() {
    Rewriter rewriter =
        new Rewriter(
            Samples.RULES.plus(
                Samples.rules("rule cancel\n from reverse (reverse a)\n to a").all()),
            Samples.LAWS);
    Program program = program("Int", "b = reverse (reverse (scanL (+) x)); r = reduce max b;");
    List<Match> before = rewriter.matches(program);
    assertThat(before).extracting(match -> match.step().line()).containsExactly("cancel at b");
    assertThat(rewriter.matches(before.getFirst().result()))
        .extracting(match -> match.step().line())
        .containsExactly("SR-ARA at r");
  }

  @Test
  void aValueThatItsOwnFunctionReadsIsMatchedOnce() {
    Program program =
        program(
            "Array n Int", "r = map abs b; where b = map f x; f v = if v > 9 then b[0] else v;");
    assertThat(REWRITER.matches(program)).hasSize(1);
  }

  @Test
  void anOperandDoesNotLeaveItsGuardUnlessItCannotFail() {
    Rewriter rewriter =
        new Rewriter(
            Samples.rules("rule out\n from reduce (+) (map (* k) a)\n to reduce (+) a * k"),
            Samples.LAWS);
    String body = "r = reduce (+) (map (\\v -> v * %s) x);";
    assertThat(rewriter.matches(program("Int", body.formatted("(n + 1)")))).hasSize(1);
    assertThat(rewriter.matches(program("Int", body.formatted("(1 div n)")))).isEmpty();
    assertThat(rewriter.matches(program("Int", body.formatted("(v + 1)")))).isEmpty();
  }

  @Test
  void aPatternTakesApartATupleThatTheUserNamesWhole() {
    Program program =
        program(
            "Int", "r = proj1 (reduce (\\p q -> (fst p + fst q, snd p + snd q)) (pair (x, x)));");
    assertThat(Printer.print(REWRITER.matches(program).getFirst().result()))
        .contains("r = reduce (+) (proj1 (pair (x, x)));");
  }

  @Test
  void assumingNamesAFunction() {
    assertThat(assumed("r = reduce f (sort x);"))
        .contains("assume associative f;", "assume commutative f;", "r = reduce f x;");
  }

  @Test
  void assumingGivesALambdaAName() {
    assertThat(assumed("r = reduce (\\a b -> f b a + 1) (sort x);"))
        .contains("op a b = f b a + 1;", "assume associative op;", "r = reduce op x;");
  }

  @Test
  void assumingMovesALocalFunctionIntoWhere() {
    assertThat(assumed("g a b = f a b + 1; r = reduce g (sort x);"))
        .containsSubsequence("r = reduce g x;", "where", "g a b = f a b + 1;")
        .contains("assume commutative g;");
  }

  @Test
  void assumingAboutABuiltInNamesIt() {
    assertThat(assumed("r = reduce max (scanL f x);")).contains("assume distributes f max;");
  }

  @Test
  void aFunctionThatReadsAnEquationCannotBeAssumed() {
    assertThatThrownBy(() -> assumed("c = x[0]; r = reduce (\\a b -> f a b + c) (sort x);"))
        .isInstanceOf(FanException.class)
        .hasMessageContaining("cannot see `c`");
  }

  /** Assumes, reads the text again as the window does, and takes the step. */
  private static String assumed(String body) {
    Program program = Checker.program(EXTERN + "p (in x : Array n Int, out r : Int)\n  " + body);
    Match unknown = REWRITER.matches(program).getFirst();
    assertThat(unknown.status()).isEqualTo("unknown");
    assertThat(REWRITER.matches(unknown.assuming()).getFirst().status()).isEqualTo("assumed");
    Match match = REWRITER.matches(Checker.program(Printer.print(unknown.assuming()))).getFirst();
    assertThat(match.conditions()).extracting(Condition::verdict).allMatch(each -> each.holds());
    return Printer.print(match.result());
  }
}
