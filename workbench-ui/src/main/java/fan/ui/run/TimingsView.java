package fan.ui.run;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.column;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.row;
import static fan.ui.support.Widgets.scrolling;
import static fan.ui.support.Widgets.spacer;
import static fan.ui.support.Widgets.styled;

import fan.core.workspace.Timing;
import fan.core.workspace.Workspace;
import fan.cost.formula.Numbers;
import fan.ui.model.Session;
import fan.ui.support.Command;
import java.util.Comparator;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** For each version that has been measured, a bar for its predicted time above one for its real. */
public final class TimingsView extends VBox {
  private final Session session;
  private final VBox steps = named("timings", styled(column(), "padded"));

  public TimingsView(Session session, Command measure) {
    this.session = session;
    getChildren()
        .addAll(
            bar(
                named("measure", measure.button(Feather.CLOCK)),
                label("Warm runs on this computer, with the inputs under Run", "muted")),
            growing(scrolling(steps)));
    session.document().workspaceProperty().map(Workspace::timings).subscribe(this::show);
  }

  private void show(List<Timing> timings) {
    double longest =
        timings.stream()
            .mapToDouble(each -> Math.max(each.predictedSeconds(), each.measuredSeconds()))
            .reduce(Double.MIN_NORMAL, Math::max);
    steps
        .getChildren()
        .setAll(
            timings.stream()
                .sorted(Comparator.comparingInt(Timing::version))
                .map(timing -> barsOf(timing, longest))
                .toList());
    if (timings.isEmpty()) {
      steps.getChildren().add(label("Nothing has been measured yet.", "muted"));
    }
  }

  private Node barsOf(Timing timing, double longest) {
    String title = session.document().get().history().titleOf(timing.version());
    return new VBox(
        2,
        row(label(title, "strong"), spacer(), label(timing.sizes(), "muted", "small-text")),
        timeBar("predicted", timing.predictedSeconds(), longest),
        timeBar("measured", timing.measuredSeconds(), longest));
  }

  private static Node timeBar(String kind, double seconds, double longest) {
    Region bar = styled(new Region(), "time-bar", kind);
    Pane track = new Pane(bar);
    track.setPrefWidth(0);
    track.setMinWidth(0);
    bar.prefWidthProperty().bind(track.widthProperty().multiply(seconds / longest));
    return row(
        label(kind, "muted", "time-name"),
        rigid(label(Numbers.formatSeconds(seconds), "time-value")),
        growing(track));
  }
}
