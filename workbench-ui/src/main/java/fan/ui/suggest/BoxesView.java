package fan.ui.suggest;

import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.styled;

import fan.rewrite.rule.Boxes;
import fan.ui.support.CodeText;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** A rule in the paper's four boxes: before, after, its conditions and its local definitions. */
public final class BoxesView {
  private BoxesView() {}

  public static Node of(Boxes boxes) {
    return of(boxes, code(boxes.conditions()));
  }

  static Node of(Boxes boxes, List<Node> conditions) {
    VBox view = styled(new VBox(), "boxes");
    addBox(view, "from", code(List.of(boxes.from())));
    addBox(view, "to", code(List.of(boxes.to())));
    addBox(view, "if", conditions);
    addBox(view, "where", code(boxes.where()));
    return view;
  }

  /** Adds nothing if there is nothing to put in it. */
  static void addBox(VBox view, String name, List<Node> lines) {
    if (!lines.isEmpty()) {
      VBox content = styled(new VBox(), "box-content");
      content.getChildren().addAll(lines);
      view.getChildren().add(styled(new HBox(label(name, "box-name"), growing(content)), "box"));
    }
  }

  private static List<Node> code(List<String> lines) {
    return lines.stream().filter(line -> !line.isBlank()).<Node>map(CodeText::flow).toList();
  }
}
