package fan.ui.history;

import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.row;
import static fan.ui.support.Widgets.styled;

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
final class VersionCell extends ListCell<VersionRow> {
  private static final double TRACK_WIDTH = 13;

  VersionCell() {
    setPrefWidth(0);
    // A tooltip is slow to make, and most cells are never pointed at.
    setOnMouseEntered(_ -> setTooltip(isEmpty() ? null : new Tooltip(getItem().title())));
  }

  @Override
  protected void updateItem(@Nullable VersionRow version, boolean empty) {
    super.updateItem(version, empty);
    if (empty || version == null) {
      setGraphic(null);
      return;
    }
    Node forecast =
        row(label(version.cost(), "muted"), label(version.change(), version.trend().styleClass()));
    VBox words = new VBox(label(version.title(), "strong"), styled(forecast, "small-text"));
    words.setAlignment(Pos.CENTER_LEFT);
    setGraphic(styled(new HBox(tracks(version.branch()), growing(words)), "version"));
    setAccessibleText(version.title());
  }

  private static Node tracks(BranchRow row) {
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
