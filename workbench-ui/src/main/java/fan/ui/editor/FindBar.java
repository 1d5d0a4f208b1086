package fan.ui.editor;

import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.iconButton;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.shownWhile;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.fxmisc.richtext.CodeArea;
import org.kordamp.ikonli.feather.Feather;

/** Finds text in the editor as it is typed, whatever its case, and wraps round at the end. */
final class FindBar extends HBox {
  private final CodeArea area;
  private final TextField wanted = named("find", new TextField());
  private final Label count = named("find-count", label("", "muted"));
  private final BooleanProperty open = new SimpleBooleanProperty();

  FindBar(CodeArea area) {
    this.area = area;
    getStyleClass().addAll("row", "bar");
    wanted.setPromptText("Find");
    wanted.textProperty().addListener((_, _, _) -> select(area.getSelection().getStart(), true));
    addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    getChildren()
        .addAll(
            growing(wanted),
            rigid(count),
            iconButton(Feather.CHEVRON_UP, "Previous (Shift+Enter)", () -> next(false)),
            iconButton(Feather.CHEVRON_DOWN, "Next (Enter)", () -> next(true)),
            iconButton(Feather.X, "Close (Esc)", this::close));
    shownWhile(open, this);
  }

  void open() {
    open.set(true);
    String selected = area.getSelectedText();
    if (!selected.isEmpty() && !selected.contains("\n")) {
      wanted.setText(selected);
    }
    wanted.requestFocus();
    wanted.selectAll();
  }

  void next(boolean forwards) {
    select(forwards ? area.getSelection().getEnd() : area.getSelection().getStart(), forwards);
  }

  private void close() {
    open.set(false);
    area.requestFocus();
  }

  private void onKey(KeyEvent key) {
    if (key.getCode() == KeyCode.ESCAPE) {
      close();
      key.consume();
    } else if (key.getCode() == KeyCode.ENTER) {
      next(!key.isShiftDown());
      key.consume();
    }
  }

  private void select(int from, boolean forwards) {
    if (wanted.getText().isEmpty()) {
      count.setText("");
      return;
    }
    int flags = Pattern.LITERAL | Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
    List<MatchResult> found =
        Pattern.compile(wanted.getText(), flags).matcher(area.getText()).results().toList();
    if (found.isEmpty()) {
      count.setText("not found");
      return;
    }
    int before = (int) found.stream().filter(match -> match.start() < from).count();
    int chosen = Math.floorMod(forwards ? before : before - 1, found.size());
    area.selectRange(found.get(chosen).start(), found.get(chosen).end());
    area.requestFollowCaret();
    count.setText((chosen + 1) + " of " + found.size());
  }
}
