package fan.studies.speed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import fan.cost.machine.Machines;
import java.lang.reflect.Array;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({"dot, 1001", "mss, 1001", "mandelbrot, 9", "heat, 13", "matmul, 7"})
  void theBaselinesComputeWhatTheProgramDoes(String name, int size) {
    Workload workload = Workload.of(name, size);
    Object expected = workload.optimised(name, Machines.named("laptop")).get();
    assertClose(workload.loop(), expected);
    assertClose(workload.stream(), expected);
  }

  private static void assertClose(Object actual, Object expected) {
    assertThat(Array.getLength(actual)).isPositive().isEqualTo(Array.getLength(expected));
    for (int i = 0; i < Array.getLength(expected); i++) {
      assertThat(Array.getDouble(actual, i))
          .isCloseTo(Array.getDouble(expected, i), withinPercentage(1e-9));
    }
  }
}
