package fan.ui.history;

import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.row;
import static fan.ui.support.Widgets.styled;

import fan.core.workspace.History;
import fan.core.workspace.Version;
import fan.cost.Estimate;
import fan.ui.model.Session;
import fan.ui.support.Figures;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ListCell;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import javafx.scene.shape.Line;
import org.jspecify.annotations.Nullable;

/** A version in the history: its dot on its branch, its step, and its predicted cost. */
final class VersionCell extends ListCell<BranchRow> {
  private static final double TRACK_WIDTH = 13;

  private final Session session;

  VersionCell(Session session) {
    this.session = session;
    setPrefWidth(0);
  }

  @Override
  protected void updateItem(@Nullable BranchRow row, boolean empty) {
    super.updateItem(row, empty);
    History history = session.document().get().history();
    if (empty || row == null || row.id() >= history.size()) {
      setGraphic(null);
      setTooltip(null);
      return;
    }
    String title = history.titleOf(row.id());
    VBox words = new VBox(label(title, "strong"), forecast(history, history.get(row.id())));
    words.setAlignment(Pos.CENTER_LEFT);
    setGraphic(styled(new HBox(tracks(row), growing(words)), "version"));
    setTooltip(new Tooltip(title));
    setAccessibleText(title);
  }

  private Node forecast(History history, Version version) {
    HBox line = styled(row(), "small-text");
    Estimate estimate = session.forecasts().of(version).orElse(null);
    if (estimate == null) {
      line.getChildren().add(label("–", "muted"));
      return line;
    }
    double after = estimate.total().value();
    line.getChildren().add(label(estimate.machine().format(after), "muted"));
    if (version.parent() != Version.NO_PARENT) {
      session
          .forecasts()
          .of(history.get(version.parent()))
          .map(parent -> parent.total().value())
          .map(
              before ->
                  label(
                      Figures.change(before, after), Figures.Trend.of(before, after).styleClass()))
          .ifPresent(line.getChildren()::add);
    }
    return line;
  }

  private Node tracks(BranchRow row) {
    Pane pane = new Pane();
    int last =
        Stream.concat(row.passing().stream(), row.leaving().stream())
            .reduce(row.track(), Math::max);
    pane.setMinWidth(TRACK_WIDTH * (last + 1) + 4);
    pane.setPrefWidth(pane.getMinWidth());
    row.passing().forEach(track -> addLine(pane, track, 0, track, 1));
    row.leaving().forEach(track -> addLine(pane, row.track(), 0.5, track, 1));
    if (row.id() > 0) {
      addLine(pane, row.track(), 0, row.track(), 0.5);
    }
    Circle dot = styled(new Circle(xOf(row.track()), 0, 4.5), "dot");
    dot.centerYProperty().bind(pane.heightProperty().divide(2));
    dot.setManaged(false);
    pane.getChildren().add(dot);
    return pane;
  }

  private static void addLine(Pane pane, int fromTrack, double from, int toTrack, double to) {
    Line line = styled(new Line(xOf(fromTrack), 0, xOf(toTrack), 0), "branch");
    line.startYProperty().bind(pane.heightProperty().multiply(from));
    line.endYProperty().bind(pane.heightProperty().multiply(to));
    line.setManaged(false);
    pane.getChildren().add(line);
  }

  private static double xOf(int track) {
    return TRACK_WIDTH * (track + 0.5);
  }
}
