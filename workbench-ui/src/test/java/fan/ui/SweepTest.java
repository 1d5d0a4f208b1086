package fan.ui;

import static fan.ui.Rig.doOnFx;
import static fan.ui.Rig.onFx;
import static org.assertj.core.api.Assertions.assertThat;

import fan.core.measure.Series;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SweepTest extends WindowFixture {
  @Test
  void aSweepThatIsStoppedKeepsItsChartsAndCanBeSaved() {
    rig.open("sum.fan", "sum (in x : Array n Int, out r : Int)\n  r = reduce (+) x;\n");
    click("#tab-sweep");
    retype("#sweep-sizes", "m=4");
    click("#sweep");
    rig.await("the error", () -> rig.session().notices().open().toString().contains("`m`"));

    doOnFx(() -> rig.session().sweeping().sizes().set("n=10,20,30,40,50,60"));
    retype("#sweep-threads", "1");
    click("#sweep");
    see("#sweep-charts", "n = 10, 1 thread", "1. Original", "measured");
    doOnFx(rig.session().jobs()::cancel);

    assertThat(onFx(() -> rig.session().sweeping().resultProperty().get().orElseThrow().sweep()))
        .hasSizeLessThan(6)
        .map(Series::title)
        .startsWith("n = 10, 1 thread");
    Path page = folder.resolve("sum.html");
    rig.pick(page);
    click("#save-sweep");
    rig.await("the page", () -> Files.exists(page));
    assertThat(page).content().contains("n = 10, 1 thread", "reduce (+) x");
  }
}
