package fan.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.laws.Prover;
import fan.rewrite.rule.Rule;
import fan.rewrite.verify.RuleVerifier;
import fan.rewrite.verify.Verification;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CatalogVerificationTest {
  private static final RuleVerifier VERIFIER = new RuleVerifier(new Prover());

  static Stream<Named<Rule>> rules() {
    return Catalog.rules().all().stream().map(rule -> Named.of(rule.title(), rule));
  }

  @ParameterizedTest
  @MethodSource("rules")
  void keepsTheAnswersOfManyInstances(Rule rule) {
    assertThat(VERIFIER.verify(rule))
        .isInstanceOfSatisfying(
            Verification.Passed.class, passed -> assertThat(passed.instances()).isGreaterThan(20));
  }
}
