package fan.ui.support;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Short ways to make the controls that every view has. Their looks are in the style sheet. */
public final class Widgets {
  private Widgets() {}

  public static <T extends Node> T styled(T node, String... styleClasses) {
    node.getStyleClass().addAll(styleClasses);
    return node;
  }

  public static <T extends Node> T named(String id, T node) {
    node.setId(id);
    return node;
  }

  public static Label label(String text, String... styleClasses) {
    return styled(new Label(text), styleClasses);
  }

  /** A label that takes as many lines as it needs. */
  public static Label paragraph(String text, String... styleClasses) {
    Label label = label(text, styleClasses);
    label.setWrapText(true);
    label.setMinHeight(Region.USE_PREF_SIZE);
    return label;
  }

  public static <T extends Label> T withIcon(Ikon icon, T label) {
    label.setGraphic(new FontIcon(icon));
    return label;
  }

  public static Button button(String text, Runnable action, String... styleClasses) {
    Button button = styled(new Button(text), styleClasses);
    button.setMnemonicParsing(false);
    button.setOnAction(_ -> action.run());
    return rigid(button);
  }

  /** A button with an icon alone, whose words are its tooltip and its name to a screen reader. */
  public static Button iconButton(Ikon icon, String words, Runnable action) {
    Button button = button("", action, "button-icon", "flat");
    button.setGraphic(new FontIcon(icon));
    button.setTooltip(new Tooltip(words));
    button.setAccessibleText(words);
    return button;
  }

  public static HBox row(Node... children) {
    return styled(new HBox(children), "row");
  }

  /** The strip at the top of a panel. */
  public static HBox bar(Node... children) {
    return styled(row(children), "bar");
  }

  public static VBox column(Node... children) {
    return styled(new VBox(children), "column");
  }

  public static Region spacer() {
    return growing(new Region());
  }

  /** Takes the room that is left in a row or a column. */
  public static <T extends Node> T growing(T node) {
    HBox.setHgrow(node, Priority.ALWAYS);
    VBox.setVgrow(node, Priority.ALWAYS);
    return node;
  }

  /** Is never narrower than its content. */
  public static <T extends Region> T rigid(T region) {
    region.setMinWidth(Region.USE_PREF_SIZE);
    return region;
  }

  /** Scrolls up and down, also from the keyboard. */
  public static ScrollPane scrolling(Node content) {
    ScrollPane pane = new ScrollPane(content);
    pane.setFitToWidth(true);
    pane.setFocusTraversable(true);
    pane.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
    return pane;
  }

  /** Takes no room while the condition is false. */
  public static <T extends Node> T shownWhile(ObservableValue<Boolean> condition, T node) {
    node.visibleProperty().bind(condition);
    node.managedProperty().bind(condition);
    return node;
  }
}
