package fan.runtime.support;

import static org.assertj.core.api.Assertions.assertThat;

import fan.plan.TaskGrain;
import org.junit.jupiter.api.Test;

class BatchTest {
  /** Exported classes carry this package's sources, so it cannot read the plan's constant. */
  @Test
  void itStopsDividingWhereTheSimulatorDoes() {
    assertThat(Batch.PLENTY_FOR_EACH_THREAD).isEqualTo(TaskGrain.PLENTY_FOR_EACH_THREAD);
  }
}
