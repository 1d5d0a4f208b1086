package fan.ui.run;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.tree.Type;
import fan.ui.model.Running;
import java.util.List;
import org.junit.jupiter.api.Test;

class SheetPlotTest {
  @Test
  void thinningKeepsEveryPeakAndSkipsWhatIsNotFinite() {
    double[] values = new double[100_000];
    values[0] = Double.NaN;
    values[31_415] = 9;
    values[31_416] = -9;
    Tensor tensor = new Tensor(Type.Scalar.REAL, List.of(values.length), values);
    Data data = new Data(new Type.Array(1, Type.Scalar.REAL), List.of(tensor));

    assertThat(SheetPlot.of(new Sheet(new Running.Output("y", data), 0)).indices())
        .contains(31_415, 31_416)
        .doesNotContain(0)
        .hasSizeLessThan(1000);
  }
}
