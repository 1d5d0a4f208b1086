package fan.ui.catalog;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.column;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.row;
import static fan.ui.support.Widgets.scrolling;
import static fan.ui.support.Widgets.shownWhile;
import static fan.ui.support.Widgets.styled;

import fan.core.workspace.Setup.RuleFile;
import fan.rewrite.rule.Boxes;
import fan.rewrite.rule.Rule;
import fan.ui.model.Session;
import fan.ui.suggest.BoxesView;
import fan.ui.support.Command;
import fan.ui.support.Figures;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuButton;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The rules, to browse and to search by any word in them. */
public final class CatalogView extends VBox {
  private final Session session;
  private final TextField search = named("search-rules", new TextField());
  private final Label count = label("", "muted");
  private final MenuButton remove = named("remove-rules", new MenuButton("Remove"));
  private final ListView<Rule> list = named("rules", new ListView<>());
  private final ScrollPane detail = scrolling(new VBox());

  public CatalogView(Session session, Command load) {
    this.session = session;
    search.setPromptText("Search by name, skeleton or purpose");
    list.getStyleClass().add("edge-to-edge");
    list.setPlaceholder(label("No rule has those words.", "muted"));
    list.setCellFactory(_ -> new Cell());
    detail.setPrefWidth(0);
    getChildren()
        .addAll(
            bar(
                growing(search),
                rigid(count),
                named("load-rules", load.button(Feather.PLUS)),
                shownWhile(Bindings.isNotEmpty(remove.getItems()), rigid(remove))),
            growing(new HBox(list, growing(detail))));
    list.getSelectionModel().selectedItemProperty().addListener((_, _, rule) -> show(rule));
    search.textProperty().addListener((_, _, _) -> filter());
    session.rules().allProperty().subscribe(_ -> filter());
    session
        .document()
        .workspaceProperty()
        .map(shown -> shown.setup().rules())
        .subscribe(this::listOwn);
    session.rules().refresh();
  }

  private void listOwn(List<RuleFile> files) {
    remove
        .getItems()
        .setAll(
            files.stream()
                .map(RuleFile::name)
                .map(name -> new Command(name, "", () -> session.rules().remove(name)).menuItem())
                .toList());
  }

  private void filter() {
    List<String> words = Arrays.asList(search.getText().toLowerCase(Locale.ROOT).split("\\s+"));
    list.getItems()
        .setAll(
            session.rules().allProperty().get().stream()
                .filter(rule -> words.stream().allMatch(textOf(rule)::contains))
                .toList());
    count.setText(Figures.count(list.getItems().size(), "rule"));
    list.getSelectionModel().selectFirst();
  }

  private static String textOf(Rule rule) {
    Boxes boxes = rule.boxes();
    String conditions = String.join(" ", boxes.conditions());
    return String.join(
            " ", rule.title(), rule.family(), rule.purpose(), boxes.from(), boxes.to(), conditions)
        .toLowerCase(Locale.ROOT);
  }

  private void show(@Nullable Rule rule) {
    detail.setContent(rule == null ? new VBox() : pageOf(rule));
  }

  private static Node pageOf(Rule rule) {
    return styled(
        column(
            row(label(rule.title(), "heading"), label(rule.family(), "muted")),
            paragraph(rule.purpose()),
            BoxesView.of(rule.boxes())),
        "padded");
  }

  private static final class Cell extends ListCell<Rule> {
    Cell() {
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Rule rule, boolean empty) {
      super.updateItem(rule, empty);
      setText(empty || rule == null ? null : rule.title());
    }
  }
}
