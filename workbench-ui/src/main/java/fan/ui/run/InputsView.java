package fan.ui.run;

import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.iconButton;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.row;

import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Type;
import fan.ui.model.Reading;
import fan.ui.model.Session;
import fan.ui.support.FileKind;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A field for each input: a JSON value, the path of a data file, or nothing for random values. */
final class InputsView extends VBox {
  private final Session session;
  private final Runnable run;
  private List<String> shown = List.of();

  InputsView(Session session, Runnable run) {
    this.session = session;
    this.run = run;
    getStyleClass().addAll("column", "padded");
    session.analysis().readingProperty().subscribe(this::show);
  }

  private void show(Reading reading) {
    Program program = reading.program();
    if (program == null && !reading.equals(Reading.NONE)) {
      return;
    }
    List<Header.Port> ports = program == null ? List.of() : program.header().inputs();
    List<String> typings = ports.stream().map(InputsView::typingOf).toList();
    if (!typings.equals(shown)) {
      shown = typings;
      getChildren().setAll(ports.stream().map(this::fieldFor).toList());
    }
  }

  private static String typingOf(Header.Port port) {
    return port.name() + " : " + port.shape().describe(port.type());
  }

  private Node fieldFor(Header.Port port) {
    String typed = session.document().get().inputs().getOrDefault(port.name(), "");
    TextField field = named("input-" + port.name(), new TextField(typed));
    field.setPromptText(promptFor(port));
    field.setPrefColumnCount(4);
    field
        .textProperty()
        .addListener((_, _, text) -> session.document().setInput(port.name(), text));
    field.setOnAction(_ -> run.run());
    Label name = label(typingOf(port), "code");
    name.setLabelFor(field);
    Node browse =
        iconButton(
            Feather.FOLDER,
            "Read " + port.name() + " from a file",
            () -> session.dialogs().open(FileKind.DATA, file -> field.setText(file.toString())));
    return new VBox(2, name, row(growing(field), named("browse-" + port.name(), browse)));
  }

  private static String promptFor(Header.Port port) {
    return switch (port.type()) {
      case Type.Array array when array.rank() == 2 -> "random, or [[1, 2], [3, 4]]";
      case Type.Array _ -> "random, or [1, 2, 3]";
      case Type.Scalar scalar when scalar == Type.Scalar.INT -> "as under Machine";
      default -> "random";
    };
  }
}
