package fan.ui.diff;

import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.styled;

import fan.ui.support.CodeText;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** The lines of a difference, each with its sign. */
public final class DiffView {
  private DiffView() {}

  public static Node of(List<DiffLine> lines) {
    VBox view = styled(new VBox(), "diff");
    lines.forEach(line -> view.getChildren().add(row(line)));
    return view;
  }

  static Region row(DiffLine line) {
    Node text =
        line.change() == DiffLine.Change.SKIPPED
            ? paragraph(line.text(), "muted")
            : CodeText.flow(line.text());
    HBox row = new HBox(rigid(label(line.change().sign(), "sign", "code")), growing(text));
    return styled(row, "diff-line", line.change().name().toLowerCase(Locale.ROOT));
  }
}
