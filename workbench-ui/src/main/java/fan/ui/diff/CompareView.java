package fan.ui.diff;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.rigid;

import fan.core.workspace.History;
import fan.core.workspace.Workspace;
import fan.cost.Estimate;
import fan.ui.model.Session;
import fan.ui.support.Figures;
import fan.ui.support.Lane;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The difference between any two versions: at first the one that is shown and its parent. */
public final class CompareView extends VBox {
  private static final int CONTEXT_LINES = 4;

  private final Session session;
  private final ComboBox<String> from = named("compare-from", new ComboBox<>());
  private final ComboBox<String> to = named("compare-to", new ComboBox<>());
  private final Label costs = named("compare-costs", label("", "muted"));
  private final ListView<DiffLine> lines = named("compare", new ListView<>());
  private final Lane lane;
  private int shown = -1;

  public CompareView(Session session) {
    this.session = session;
    this.lane = new Lane("compare", session.notices()::fail);
    lines.getStyleClass().addAll("edge-to-edge", "diff-list");
    lines.setCellFactory(_ -> new Cell());
    lines.setPlaceholder(label("These two versions have the same text.", "muted"));
    from.setAccessibleText("Compare from");
    to.setAccessibleText("Compare to");
    getChildren().addAll(bar(from, rigid(label("→")), to, rigid(costs)), growing(lines));
    from.valueProperty().addListener((_, _, _) -> compare());
    to.valueProperty().addListener((_, _, _) -> compare());
    session.forecasts().onChange(this::follow);
    follow();
  }

  private void follow() {
    Workspace workspace = session.document().get();
    History history = workspace.history();
    List<String> titles = IntStream.range(0, history.size()).mapToObj(history::titleOf).toList();
    if (!titles.equals(from.getItems()) || workspace.current() != shown) {
      shown = workspace.current();
      from.getItems().setAll(titles);
      to.getItems().setAll(titles);
      from.getSelectionModel().select(Math.max(0, history.get(shown).parent()));
      to.getSelectionModel().select(shown);
    }
    compare();
  }

  private void compare() {
    History history = session.document().get().history();
    int first = from.getSelectionModel().getSelectedIndex();
    int second = to.getSelectionModel().getSelectedIndex();
    if (Math.min(first, second) < 0 || Math.max(first, second) >= history.size()) {
      return;
    }
    Estimate before = session.forecasts().of(history.get(first)).orElse(null);
    Estimate after = session.forecasts().of(history.get(second)).orElse(null);
    costs.setText(before == null || after == null ? "" : describe(before, after));
    lane.start(
        () ->
            DiffLine.between(history.get(first).text(), history.get(second).text(), CONTEXT_LINES),
        lines.getItems()::setAll);
  }

  private static String describe(Estimate first, Estimate second) {
    double before = first.total().value();
    double after = second.total().value();
    return "%s → %s  %s"
        .formatted(
            first.machine().format(before),
            second.machine().format(after),
            Figures.change(before, after));
  }

  private static final class Cell extends ListCell<DiffLine> {
    Cell() {
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable DiffLine line, boolean empty) {
      super.updateItem(line, empty);
      setGraphic(empty || line == null ? null : DiffView.row(line));
    }

    @Override
    protected double computePrefHeight(double width) {
      return getGraphic() == null ? 20 : getGraphic().prefHeight(getListView().getWidth() - 16);
    }
  }
}
