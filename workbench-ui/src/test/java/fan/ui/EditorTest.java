package fan.ui;

import static fan.ui.Rig.onFx;
import static org.assertj.core.api.Assertions.assertThat;

import fan.ui.model.Offer;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.Test;

class EditorTest extends WindowFixture {
  private static final String TWO_PEAKS =
      """
      peaks (in x : Array n Int, y : Array n Int, out a : Int, b : Int)
        a = reduce max (scanL (+) x);
        b = reduce min (scanL (+) y);
      """;

  private boolean isStyled(String text, String style) {
    CodeArea area = editor();
    return onFx(() -> area.getStyleOfChar(area.getText().indexOf(text)).contains(style));
  }

  @Test
  void anErrorIsUnderlinedAsItIsTypedAndUndoTakesItBack() {
    rig.open("peaks.fan", TWO_PEAKS);
    assertThat(isStyled("reduce", "skeleton")).isTrue();
    see("#editor", "50%");

    placeCaretAfter("a = reduce");
    robot.write("e");

    see("#errors", "Line 2", "did you mean `reduce`?");
    assertThat(isStyled("reducee", "error")).isTrue();
    assertThat(rig.workspace().history().size()).isEqualTo(2);
    shortcut(KeyCode.Z);
    rig.settle();
    assertThat(isStyled("reduce", "error")).isFalse();
    assertThat(rig.workspace().history().size()).isEqualTo(1);
  }

  @Test
  void completesFindsFormatsAndExplainsFromTheKeyboard() {
    rig.open(
        "sum.fan", "sum (in x:Array n Int, out r:Int)\n  sums=scanL (+) x;\n  r=redu (+) sums;\n");
    placeCaretAfter("redu");
    robot.push(KeyCode.CONTROL, KeyCode.SPACE);
    see("#editor", "r=reduce (+)");

    robot.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.F);
    see("#editor", "r = reduce (+) sums;");

    shortcut(KeyCode.F);
    robot.write("sums", 0).push(KeyCode.ENTER);
    see("#find-count", "2 of 2");
    robot.push(KeyCode.ESCAPE).push(KeyCode.LEFT);
    rig.settle();
    shortcut(KeyCode.I);
    rig.await(
        "the hint",
        () ->
            javafx.stage.Window.getWindows().stream()
                .anyMatch(window ->
                    window instanceof Tooltip tip
                        && tip.getText().startsWith("sums : Array n Int\ncosts ")));
  }

  @Test
  void theTextTheTreeAndTheSuggestionsShareOneSelection() {
    rig.open("peaks.fan", TWO_PEAKS);
    rig.await(
        "the tree", () -> String.valueOf(rig.find("#tree").getAccessibleText()).contains("%"));

    placeCaretAfter("b = red");
    assertThat(chosen()).endsWith("at b");
    assertThat(selectedInTree()).contains("b = reduce");

    clickIn("#offers", "SR-ARA at a");
    assertThat(selectedInTree()).contains("a = reduce");
    assertThat(isStyled("reduce max", "chosen")).isTrue();

    shortcut(KeyCode.DIGIT2);
    robot.push(KeyCode.RIGHT);
    assertThat(selectedInTree()).contains("b = reduce");
    assertThat(chosen()).endsWith("at b");
    assertThat(isStyled("reduce min", "chosen")).isTrue();
    assertThat(isStyled("reduce max", "chosen")).isFalse();
  }

  private String chosen() {
    return onFx(() -> rig.session().choosing().chosenProperty().get().map(Offer::title).orElse(""));
  }

  private String selectedInTree() {
    return onFx(() -> rig.find("#tree").getAccessibleText());
  }
}
