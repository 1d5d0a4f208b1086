package fan.ui.support;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.control.Alert;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.control.TextInputDialog;
import javafx.scene.layout.Region;
import javafx.stage.Window;

/** The questions that the window asks. Nothing happens if the user cancels. */
public final class Dialogs {
  private final Window owner;
  private final FilePicker picker;

  public Dialogs(Window owner, FilePicker picker) {
    this.owner = owner;
    this.picker = picker;
  }

  /** Enter gives the first answer, and Escape cancels. */
  public void ask(String question, String detail, Choice... answers) {
    Alert alert = alert(question, detail);
    Map<ButtonType, Runnable> actions = new HashMap<>();
    for (Choice answer : answers) {
      ButtonType type =
          new ButtonType(answer.name(), actions.isEmpty() ? ButtonData.OK_DONE : ButtonData.LEFT);
      actions.put(type, answer.action());
      alert.getButtonTypes().add(type);
    }
    alert.getButtonTypes().add(ButtonType.CANCEL);
    alert.setOnHidden(_ -> actions.getOrDefault(alert.getResult(), () -> {}).run());
    alert.show();
  }

  public void tell(String heading, String detail) {
    Alert alert = alert(heading, detail);
    alert.getButtonTypes().add(ButtonType.CLOSE);
    alert.show();
  }

  /** Asks for one line of text. */
  public void askText(String question, String detail, String current, Consumer<String> then) {
    TextInputDialog dialog = new TextInputDialog(current);
    dialog.initOwner(owner);
    dialog.setTitle("FAN Workbench");
    dialog.setGraphic(null);
    dialog.setHeaderText(question + "\n" + detail);
    dialog.getDialogPane().setPrefWidth(640);
    dialog.setOnHidden(_ -> Optional.ofNullable(dialog.getResult()).ifPresent(then));
    dialog.show();
  }

  public void open(FileKind kind, Consumer<Path> then) {
    picker.toOpen(kind).ifPresent(then);
  }

  public void save(FileKind kind, String stem, Consumer<Path> then) {
    picker
        .toSave(kind, stem + kind.extensions().getFirst())
        .ifPresent(picked -> {
          Path file = kind.complete(picked);
          // The picker asked before replacing what was picked, but not the completed name.
          if (!file.equals(picked) && Files.exists(file)) {
            ask(
                "Replace " + file.getFileName() + "?",
                "A file of that name exists already.",
                new Choice("Replace", () -> then.accept(file)));
          } else {
            then.accept(file);
          }
        });
  }

  private Alert alert(String heading, String detail) {
    Alert alert = new Alert(Alert.AlertType.NONE, detail);
    alert.initOwner(owner);
    alert.setTitle("FAN Workbench");
    alert.setHeaderText(heading);
    alert.getDialogPane().setPrefWidth(500);
    alert.getDialogPane().setMinHeight(Region.USE_PREF_SIZE);
    return alert;
  }
}
