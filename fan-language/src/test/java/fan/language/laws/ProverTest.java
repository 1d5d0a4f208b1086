package fan.language.laws;

import static fan.language.tree.Law.ASSOCIATIVE;
import static fan.language.tree.Law.COMMUTATIVE;
import static fan.language.tree.Law.DISTRIBUTES;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.testing.Cases;
import fan.language.tree.Expr;
import fan.language.tree.Law;
import fan.language.tree.Program;
import fan.language.tree.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

class ProverTest {
  @ParameterizedTest(name = "{0}: {1} {3} on {2}")
  @CsvFileSource(resources = "claims.txt", delimiter = '|', quoteCharacter = '"')
  void decides(String expected, String law, String type, String operators, String definitions) {
    Program program = program(type, operators, definitions == null ? "" : definitions);

    Verdict verdict = decide(new Prover(), Law.spelt(law).orElseThrow(), program);

    assertThat(verdict instanceof Verdict.Proved(String method) ? method : verdict.word())
        .as("%s", verdict)
        .isEqualTo(expected);
  }

  @Test
  void tellsACounterexampleInThreeSmallNumbers() {
    Program program = Checker.program(Cases.conformance("paper/mss-alg1").text());

    assertThat(decide(new Prover(), ASSOCIATIVE, program))
        .isEqualTo(new Verdict.Refuted("(1 op1 -1) op1 0 = 0 but 1 op1 (-1 op1 0) = 1"));
  }

  @Test
  void tellsTheValuesThatAnOperatorReads() {
    assertThat(decide(new Prover(), COMMUTATIVE, program("Int", "\\a b -> a * k + b", "")))
        .isEqualTo(new Verdict.Refuted("0 op 1 = 1 but 1 op 0 = 0, where k = 0"));
  }

  @Test
  void refutesAnOperatorOfTwoTypes() {
    Program program =
        Checker.program("p (in x : Array n Bool, out r : Int) r = fold (\\a b -> a + int b) 0 x;");

    assertThat(decide(new Prover(), ASSOCIATIVE, program).word()).isEqualTo("refuted");
  }

  @Test
  void doesNotConfuseClaimsThatDifferInAConstantANameOrAnAssumption() {
    Prover prover = new Prover();
    String scaled =
        "p (in x : Array n Int, out r : Int) c = %d; r = reduce (\\a b -> a * c + b) x;";
    String extern = "extern f : Int -> Int -> Int;";

    assertThat(decide(prover, ASSOCIATIVE, Checker.program(scaled.formatted(1))).holds()).isTrue();
    assertThat(decide(prover, ASSOCIATIVE, Checker.program(scaled.formatted(2))).holds()).isFalse();
    assertThat(decide(prover, COMMUTATIVE, program("Int", "f", "f a b = a;")).toString())
        .contains(" f ");
    assertThat(decide(prover, COMMUTATIVE, program("Int", "g", "g a b = a;")).toString())
        .contains(" g ");
    assertThat(decide(prover, ASSOCIATIVE, program("Int", "f", extern + "assume associative f;")))
        .isEqualTo(new Verdict.Assumed());
    assertThat(decide(prover, ASSOCIATIVE, program("Int", "f", extern)).holds()).isFalse();
  }

  @Test
  void readsStoredVerdictsAndFindsDamagedOnesAgain(@TempDir Path folder) throws IOException {
    Program program = program("Int", "(+) & max", "");
    Verdict first = decide(Prover.cachedIn(folder), DISTRIBUTES, program);
    Path stored;
    try (Stream<Path> files = Files.list(folder)) {
      stored = files.findFirst().orElseThrow();
    }

    Files.writeString(stored, "from the file\nproved\n");
    assertThat(decide(Prover.cachedIn(folder), DISTRIBUTES, program))
        .isEqualTo(new Verdict.Proved("from the file"));
    Files.writeString(stored, "from the file\npro");
    assertThat(decide(Prover.cachedIn(folder), DISTRIBUTES, program)).isEqualTo(first);
  }

  /** Reduces with each of the operators, which are joined by {@code &}. */
  private static Program program(String type, String operators, String definitions) {
    String[] each = operators.split("&", -1);
    return Checker.program(
        """
        p (in x : Array n (%s), k : Int, q : Real, ws : Array w Int, out r, s : %s)
          r = reduce (%s) x;
          s = reduce (%s) x;
          where
            unused = 0; %s
        """
            .formatted(type, type, each[0], each[each.length - 1], definitions));
  }

  private static Verdict decide(Laws laws, Law law, Program program) {
    List<Expr> operators = new ArrayList<>();
    program.body().bindings().stream()
        .filter(binding -> !binding.isLazy())
        .forEach(binding -> {
          if (binding.value() instanceof Expr.Call call && call.skeleton().combines()) {
            operators.add(Trees.children(call).getFirst());
          }
        });
    return laws.decide(new Claim(law, operators.subList(0, law.operators())), program.scope());
  }
}
