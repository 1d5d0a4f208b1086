package fan.rewrite.verify;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.laws.Prover;
import fan.language.source.Source;
import fan.rewrite.file.RuleFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleVerifierTest {
  private static final RuleVerifier VERIFIER = new RuleVerifier(new Prover());
  private static final String SR_ARA =
      """
        from reduce op2 (scanL op1 a)
        to   proj1 (reduce op3 (pair (a, a)))
        if   associative op1, associative op2, distributes op1 op2
        where
          op3 (a1, b1) (a2, b2) = (op2 a1 (op1 b1 a2), %s b1 b2);
      """;

  @Test
  void catchesTheScanAndReduceRuleAsThePaperPrintsIt() {
    assertThat(verify(SR_ARA.formatted("op2")))
        .isEqualTo(
            new Verification.Failed(
                "with op2 = (+), op1 = (*), a = [0, 1, 1], the original gives 0 but the rewritten program gives 1"));
  }

  @Test
  void passesThatRuleOnceItIsMended() {
    assertThat(verify(SR_ARA.formatted("op1")))
        .isInstanceOfSatisfying(
            Verification.Passed.class, passed -> assertThat(passed.runs()).isGreaterThan(200));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          needs commutativity | reduce op (reverse a) | reduce op a | associative op | gives
          needs associativity | reduce op (join a) | reduce op (map (reduce op) a) | commutative op | gives
          swaps two functions | map f (map g a) | map (\\x -> g (f x)) a | | gives
          wrong when empty | fold op z a | op z (reduce op a) | associative op | a = []
          fails when empty | map f (copy n v) | copy n (f v) | | fails: division by zero
          leaves its guard | map f (filter p a) | proj1 (filter (\\(_, x) -> p x) (pair (map f a, a))) | | fails: division by zero
          drops a NaN | map (\\x -> x * 0) a | map (\\x -> 0) a | | NaN
          counts the start twice | fold op z (join a) | fold op z (map (fold op z) a) | associative op | gives
          never ends | reverse (reverse a) | loopwhile (\\_ -> True) reverse a | | does not end
          """)
  void refutesARuleThat(String fault, String from, String to, String conditions, String told) {
    Verification outcome = verify(clauses(from, to, conditions));

    assertThat(outcome.word()).as(fault).isEqualTo("failed");
    assertThat(outcome.detail()).contains(told);
  }

  @Test
  void doesNotCallARuleVerifiedIfItNeverApplied() {
    Verification outcome =
        verify(clauses("reduce (-) a", "0 * reduce (+) a", "associative (\\x y -> x - y + a[0])"));

    assertThat(outcome).isInstanceOf(Verification.Untested.class);
  }

  private static String clauses(String from, String to, String conditions) {
    return "  from %s\n  to %s\n%s"
        .formatted(from, to, conditions == null ? "" : "  if " + conditions);
  }

  private static Verification verify(String clauses) {
    Source file = new Source("mine.rules", "rule mine \"A rule of my own\"\n" + clauses + "\n");
    return VERIFIER.verify(RuleFile.read(file).getFirst());
  }
}
