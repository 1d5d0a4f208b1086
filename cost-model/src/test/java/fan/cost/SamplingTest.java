package fan.cost;

import static fan.cost.Costs.model;
import static fan.cost.Costs.program;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import fan.cost.machine.Machine;
import fan.cost.machine.Machines;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SamplingTest {
  private static final Machine LAPTOP = Machines.named("laptop");

  /** With {@code x} and {@code y} both counting from 0. */
  private static Map<String, Double> observe(Machine machine, Program program, int n) {
    Tensor counting = new Tensor(Type.Scalar.INT, List.of(n), LongStream.range(0, n).toArray());
    Data input = new Data(new Type.Array(1, Type.Scalar.INT), List.of(counting));
    return Sampling.observe(model(machine, n), program, List.of(input, input), _ -> {});
  }

  @Test
  void smallInputsAreCountedExactly() {
    Program program =
        program("Array k Int", "kept = filter (< 4) x; r = map (looprepeat (> 9) (+ 1)) kept;");
    assertThat(observe(LAPTOP, program, 16))
        .containsExactly(entry("trips_r", 8.5), entry("yield_kept", 0.25));
    assertThat(observe(LAPTOP.with("trips", 3), program, 16)).containsOnlyKeys("yield_kept");
  }

  @Test
  void largeInputsAreSampledEvenly() {
    Program program = program("Array k (Int, Int)", "r = filter ((< 300000) . fst) (pair (x, y));");
    assertThat(observe(LAPTOP, program, 1_000_000).get("yield_r")).isCloseTo(0.3, within(0.001));
  }

  @Test
  void sizesAndCallsThatDependOnDataAreCounted() {
    assertThat(observe(LAPTOP, program("Array k Int", "r = expand (\\v -> copy v 1) x;"), 16))
        .containsExactly(entry("size_r", 7.5));
    String euclid = "r = map (gcd 6) x; where gcd a b = if b == 0 then a else gcd b (a mod b);";
    assertThat(observe(LAPTOP, program("Array n Int", euclid), 4))
        .containsExactly(entry("calls_gcd", 1.75));
  }

  @Test
  void aRunThatFailsOrNeverEndsShowsNothing() {
    assertThat(observe(LAPTOP, program("Int", "r = loopwhile (< 1) (* 2) 0;"), 4)).isEmpty();
    assertThat(observe(LAPTOP, program("Int", "r = x[9] + length (filter (> 0) x);"), 4)).isEmpty();
  }
}
