package fan.language.size;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.source.Source;
import fan.language.tree.Binder;
import fan.language.tree.Type;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SizeTest {
  private static final Binder N = variable("n");
  private static final Binder M = variable("m");

  private record Both(Size size, long value) {}

  @Test
  void theNormalFormHasTheValueOfTheArithmetic() {
    Random random = new Random(1);
    for (int trial = 0; trial < 2000; trial++) {
      long n = random.nextInt(9);
      long m = random.nextLong(-3, 6);
      Both both = randomSize(random, 3, n, m);
      assertThat(both.size().substitute(v -> Size.of(v.equals(N) ? n : m)).constant())
          .as("%s at n=%d, m=%d", both.size(), n, m)
          .hasValue(both.value());
    }
  }

  @Test
  void solvesWhatIsLinear() {
    Size n = Size.of(N);
    Size size = n.times(Size.of(2)).plus(Size.ONE);
    assertThat(size.solve(N, Size.of(7))).isEqualTo(Size.of(3));
    assertThat(n.times(Size.of(M)).isLinearIn(N)).isTrue();
    assertThat(n.times(n).isLinearIn(N)).isFalse();
    assertThat(n.div(Size.of(2)).isLinearIn(N)).isFalse();
    assertThat(n.mod(Size.of(2)).isLinearIn(N)).isFalse();
  }

  private static Both randomSize(Random random, int depth, long n, long m) {
    if (depth == 0) {
      int constant = random.nextInt(7) - 2;
      return switch (random.nextInt(3)) {
        case 0 -> new Both(Size.of(N), n);
        case 1 -> new Both(Size.of(M), m);
        default -> new Both(Size.of(constant), constant);
      };
    }
    Both a = randomSize(random, depth - 1, n, m);
    Both b = randomSize(random, random.nextInt(depth), n, m);
    return switch (random.nextInt(b.value() == 0 ? 3 : 5)) {
      case 0 -> new Both(a.size().plus(b.size()), a.value() + b.value());
      case 1 -> new Both(a.size().minus(b.size()), a.value() - b.value());
      case 2 -> new Both(a.size().times(b.size()), a.value() * b.value());
      case 3 -> new Both(a.size().div(b.size()), Math.floorDiv(a.value(), b.value()));
      default -> new Both(a.size().mod(b.size()), Math.floorMod(a.value(), b.value()));
    };
  }

  private static Binder variable(String name) {
    return Binder.named(name, Type.Scalar.INT, new Source("sizes", name).whole());
  }
}
