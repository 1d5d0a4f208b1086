package fan.ui;

import static fan.ui.Rig.doOnFx;
import static fan.ui.Rig.onFx;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.control.IndexRange;
import org.junit.jupiter.api.Test;

class ProfileTest extends WindowFixture {
  @Test
  void aSimulationLeadsToItsEquationsAndCanBeSaved() {
    rig.open(
        "peak.fan",
        "peak (in x : Array n Int, out r : Int)\n  s = scanL (+) x;\n  r = reduce max s;\n");
    doOnFx(() -> rig.session().document().changeSetup(setup -> setup.withMachine("paper", null)));
    retype("#size-n", "8000");
    rig.settle();
    click("#tab-profile");
    click("#simulate");
    see("#profile", "3621 operations", "all-reduce in r", "Speed-up against processors");

    doOnFx(() -> rig.find(".equation-1").getOnMouseClicked().handle(null));
    IndexRange marked = onFx(() -> rig.session().focus().get().place());
    assertThat(editorText().substring(marked.getStart(), marked.getEnd()))
        .startsWith("r = reduce max s");

    click("#scheduling");
    click("Ideal: any number of processors");
    see("#profile", "most processors in use");

    Path page = folder.resolve("peak.html");
    rig.pick(page);
    click("#save-report");
    rig.await("the page", () -> Files.exists(page));
    assertThat(page).content().contains("any number of processors");
  }
}
