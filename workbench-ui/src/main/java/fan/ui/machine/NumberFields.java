package fan.ui.machine;

import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.row;
import static fan.ui.support.Widgets.shownWhile;

import atlantafx.base.theme.Styles;
import fan.cost.formula.Numbers;
import fan.language.source.FanException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** Named numbers that take effect as they are typed. Up doubles one, and Down halves it. */
final class NumberFields extends VBox {
  /**
   * @param onChange throws a {@link FanException} to refuse a value
   */
  record Entry(String name, String meaning, double value, DoubleConsumer onChange) {}

  private static final int LONGEST_WHOLE_NAME = 12;

  private final String idPrefix;
  private final List<Field> fields = new ArrayList<>();

  NumberFields(String idPrefix) {
    this.idPrefix = idPrefix;
    getStyleClass().add("number-fields");
  }

  /** Keeps the fields while the names stay, so that the one being typed in is not disturbed. */
  void show(List<Entry> entries) {
    List<String> names = entries.stream().map(Entry::name).toList();
    if (!names.equals(fields.stream().map(field -> field.entry.name()).toList())) {
      fields.clear();
      entries.forEach(entry -> fields.add(new Field(entry)));
      getChildren().setAll(fields);
    }
    for (int at = 0; at < entries.size(); at++) {
      fields.get(at).show(entries.get(at));
    }
  }

  private final class Field extends VBox {
    private final TextField text = new TextField();
    private final Label objection = paragraph("", "refuted", "small-text");
    private Entry entry;

    Field(Entry entry) {
      this.entry = entry;
      Label name = label(entry.name(), "code", "field-name");
      name.setLabelFor(text);
      name.setMinWidth(entry.name().length() <= LONGEST_WHOLE_NAME ? USE_PREF_SIZE : 0);
      name.setTooltip(new Tooltip(entry.name() + ": " + entry.meaning()));
      text.setTooltip(name.getTooltip());

      shownWhile(objection.textProperty().isNotEmpty(), objection);
      getChildren().addAll(row(growing(name), named(idPrefix + entry.name(), text)), objection);
      text.textProperty().addListener((_, _, typed) -> onType(typed));
      text.focusedProperty().addListener((_, _, _) -> show(this.entry));
      text.addEventFilter(KeyEvent.KEY_PRESSED, this::onKey);
    }

    void show(Entry changed) {
      entry = changed;
      if (!text.isFocused()) {
        text.setText(Numbers.format(changed.value()));
        object("");
      }
    }

    private void onKey(KeyEvent key) {
      if (key.getCode() == KeyCode.UP || key.getCode() == KeyCode.DOWN) {
        double now = entry.value();
        double changed = key.getCode() == KeyCode.UP ? (now == 0 ? 1 : 2 * now) : now / 2;
        text.setText(Numbers.format(now >= 2 ? Math.floor(changed) : changed));
        key.consume();
      }
    }

    private void onType(String typed) {
      if (!text.isFocused()) {
        return;
      }
      try {
        double value = Double.parseDouble(typed);
        entry.onChange().accept(value);
        entry = new Entry(entry.name(), entry.meaning(), value, entry.onChange());
        object("");
      } catch (NumberFormatException _) {
        object("Type a number, such as 64 or 1e6");
      } catch (FanException refusal) {
        object(refusal.diagnostics().getFirst().message());
      }
    }

    private void object(String words) {
      objection.setText(words);
      text.pseudoClassStateChanged(Styles.STATE_DANGER, !words.isEmpty());
    }
  }
}
