package fan.ui;

import static fan.ui.Rig.onFx;
import static org.assertj.core.api.Assertions.assertThat;

import fan.core.workspace.History;
import fan.core.workspace.Version;
import fan.core.workspace.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** Section 8 of the paper, by clicking. */
class DerivationTest extends WindowFixture {

  @Test
  void maximumSegmentSum() {
    clickStudy("mss-alg2");

    clickToApply("SAR-ARA at r", "scanL op2", "distributes op2 op4", "proved", "before", "Changes");

    assertThat(editorText()).contains("proj1 (proj1").doesNotContain("scanL");
    click("#tab-run");
    retype("#input-x", "[2, -4, 2, -1, 6, -3]");
    click("#run");
    see("#scalars", "r = 7");
    see("#run-summary", "2. SAR-ARA at r", "n = 6");
    click("#back");
    assertThat(editorText()).contains("scanL");
  }

  @Test
  void polynomialEvaluation() {
    clickStudy("pol-eval1");
    clickToApply("CS-CM at ts");
    assertThat(editorText()).contains("ts = map# f (copy n ys)");

    clickToApply("M#AM-M# at ds");

    assertThat(editorText()).contains("ds = map# h (pair (as, copy n ys))").doesNotContain("ts =");
    click("#tab-run");
    retype("#input-ys", "[2, 3]");
    retype("#input-as", "[1, 10, 100]");
    click("#run");
    see("#output", "842.0", "2793.0");
  }

  @Test
  void branchSaveReopenAndReplay() throws Exception {
    Path script = folder.resolve("pol.script");
    Path file = folder.resolve("pol.fanw");
    clickStudy("pol-eval1");
    clickToApply("CS-CM at ts");
    clickToApply("M#AM-M# at ds");
    String derived = editorText();
    rig.pick(script);
    click("#save-script");
    clickIn("#history", "1. Original");
    placeCaretAfter("reduce (+) ds;");
    robot.write(" -- mine", 0);
    History history = rig.workspace().history();
    assertThat(history.childrenOf(0)).containsExactly(1, 3);
    assertThat(history.get(2).text()).isEqualTo(derived);

    rig.pick(file);
    shortcut(KeyCode.S);
    see("#status", "pol.fanw");
    Workspace saved = rig.workspace();
    rig.close();
    rig = new Rig(folder.resolve("state"));
    clickIn("#recent", "pol.fanw");
    rig.settle();
    assertThat(rig.workspace()).isEqualTo(saved);
    assertThat(editorText()).contains("-- mine");

    assertThat(Files.readString(script)).isEqualTo("CS-CM at ts\nM#AM-M# at ds\n");
    rig.pick(script);
    click("#load-script");
    click("#forward");
    assertThat(editorText()).contains("ts = map#");
    click("#forward");
    assertThat(editorText().replace(" -- mine", "")).isEqualToIgnoringWhitespace(derived);
    assertThat(rig.workspace().history().pathTo(rig.workspace().current()))
        .containsExactly(0, 3, 4, 5);

    click("#tab-compare");
    click("#compare-from");
    robot.push(KeyCode.HOME).push(KeyCode.ENTER);
    see("#compare", "scanL", "map# h");
  }

  @Test
  void optimizeAddsStepsThatCanBeWalkedAndMeasured() {
    clickStudy("inner-product");
    retype("#size-n", "1000");
    rig.settle();
    String original = editorText();

    click("#optimize");
    see("#status", "Optimize added");

    assertThat(editorText()).contains("delay");
    assertThat(rig.workspace().history().versions().stream().skip(1).map(Version::step))
        .isNotEmpty()
        .doesNotContainNull();
    rig.settle();
    shortcut(KeyCode.M);
    see("#timings", "1. Original", "predicted", "measured", "n = 1000");
    assertThat(rig.workspace().timings()).hasSize(rig.workspace().history().size());
    while (rig.workspace().current() > 0) {
      robot.push(KeyCode.ALT, KeyCode.LEFT);
    }
    assertThat(editorText()).isEqualTo(original);
  }

  @Test
  void anUnknownConditionIsAssumedOnlyAfterAQuestion() {
    rig.open(
        "extern.fan",
        """
        extern f : Int -> Int -> Int;
        powers (in a : Int, x : Array n Int, out y : Array n Int)
          y = scanL f (copy n a);
        """);
    clickIn("#offers", "CS-CM at y");
    see("#preview", "associative f", "unknown");
    click("#apply");
    click("Cancel");
    rig.settle();
    assertThat(rig.workspace().history().size()).isEqualTo(1);

    click("#apply");
    click("Assume and apply");

    see("#status", "on your assumption");
    assertThat(editorText()).contains("assume associative f").doesNotContain("scanL");
  }

  @Test
  void aRefusedMatchIsFoldedAwayWithItsCounterexample() {
    rig.open("sum.fan", "sum (in x : Array n Int, out r : Int)\n  r = reduce (+) (scanL (+) x);\n");
    see("#offers", "refused");
    assertThat(onFx(() -> robot.lookup("SR-ARA at r").tryQuery())).isEmpty();

    click("1 refused");
    clickIn("#offers", "SR-ARA at r");

    see("#offers", "SR-ARA at r", "distributes");
    see("#preview", "refuted");
    assertThat(onFx(() -> rig.find("#apply").isDisabled())).isTrue();
  }

  @Test
  void predictionsFollowTheMachineAndTheSizes() {
    rig.open(
        "peak.fan", "peak (in x : Array n Int, out r : Int)\n  r = reduce max (scanL (+) x);\n");
    click("#machine");
    click("paper");
    retype("#size-n", "8000");
    rig.settle();
    clickIn("#offers", "SR-ARA at r");
    see("#preview", "3621", "3321");
    see("#offers", "▼ 8.3%");

    retype("#parameter-p", "0");
    see("#left", "1 or more");
    retype("#parameter-p", "1");
    rig.await(
        "the new ranking",
        () -> rig.session().analysis().offersProperty().get().getFirst().before() > 20_000);
  }
}
