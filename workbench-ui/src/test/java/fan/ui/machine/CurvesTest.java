package fan.ui.machine;

import static org.assertj.core.api.Assertions.assertThat;

import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import java.util.List;
import org.junit.jupiter.api.Test;

class CurvesTest {
  private static final Symbol N = new Symbol("n", Symbol.Kind.SIZE);

  @Test
  void aCrossingIsFoundExactlyAndEqualCurvesHaveNone() {
    Quantity n = Quantity.of(N, 1000);
    Quantity steep = n.times(3);
    Quantity slowToStart = n.plus(Quantity.of(601));

    assertThat(Curves.of(List.of(steep, slowToStart), N, 1000).crossings())
        .containsExactly(new Curves.Crossing(1, 0, 301, 902));
    assertThat(Curves.of(List.of(steep, steep), N, 1000).crossings()).isEmpty();
  }
}
