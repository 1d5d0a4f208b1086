package fan.ui.support;

import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Something that the user can ask for, from a menu, by its shortcut, or with a button.
 *
 * @param keys a {@link KeyCombination} in words, or empty
 */
public record Command(String name, String keys, ObservableValue<Boolean> enabled, Runnable action) {

  public Command(String name, String keys, Runnable action) {
    this(name, keys, new SimpleBooleanProperty(true), action);
  }

  public MenuItem menuItem() {
    MenuItem item = new MenuItem(name);
    item.setMnemonicParsing(false);
    if (!keys.isEmpty()) {
      item.setAccelerator(KeyCombination.valueOf(keys));
    }
    item.disableProperty().bind(enabled.map(on -> !on));
    item.setOnAction(_ -> action.run());
    return item;
  }

  public Button button(Ikon icon, String... styleClasses) {
    Button button = Widgets.button(name, action, styleClasses);
    button.setGraphic(new FontIcon(icon));
    button.setTooltip(new Tooltip(description()));
    button.disableProperty().bind(enabled.map(on -> !on));
    return button;
  }

  public Button iconButton(Ikon icon) {
    Button button = Widgets.iconButton(icon, description(), action);
    button.disableProperty().bind(enabled.map(on -> !on));
    return button;
  }

  private String description() {
    return keys.isEmpty()
        ? name
        : name + " (" + KeyCombination.valueOf(keys).getDisplayText() + ")";
  }
}
