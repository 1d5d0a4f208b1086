package fan.language.tree;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.check.Checker;
import fan.language.testing.Cases;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          y = map (\\a -> a * 2) x;                  | y = 2 `times` x; where times a b = b * a; | false
          y = map (\\a -> a * 2) x;                  | y = x * 2; | true
          y = map f x; where f a = g a; g a = a;    | y = map p x; where q b = b; p b = q b; u = 1; | true
          y = map (+) (pair (x, x));                | y = x + x; | true
          y = map (\\a -> a - k) x;                  | y = map (\\a -> k - a) x; | false
          y = map (\\a -> a + k) x;                  | y = map (\\a -> a + n) x; | false
          y = x;                                    | t = k div 0; y = x; | false
          y = scanL f x; where f a b = a + b;       | y = scanL f x; where f a b = a + b; assume associative f; | false
          """)
  void tellsProgramsApartByMeaningNotByName(String first, String second, boolean equal) {
    assertThat(key(first).equals(key(second))).isEqualTo(equal);
  }

  @Test
  void aCopyHasTheSameKeyAndNoBinderInCommon() {
    for (Cases.Case each : Cases.accepted()) {
      Program program = Checker.program(each.text());
      Program copy = program.withRoot((Expr.Let) Substitution.copy(program.root()));
      assertThat(copy.key()).as(each.toString()).isEqualTo(program.key());
      assertThat(binders(copy))
          .doesNotHaveDuplicates()
          .doesNotContainAnyElementsOf(binders(program));
      assertThat(Trees.freeVariables(copy.root())).isEmpty();
    }
  }

  private static List<Binder> binders(Program program) {
    List<Binder> all = new ArrayList<>();
    Trees.forEach(program.root(), node -> all.addAll(Trees.boundBy(node)));
    return all;
  }

  private static Key key(String body) {
    return Checker.program("main (in x : Array n Int, k : Int, out y : Array n Int)\n  " + body)
        .key();
  }
}
