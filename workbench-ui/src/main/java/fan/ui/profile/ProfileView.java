package fan.ui.profile;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.button;
import static fan.ui.support.Widgets.column;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.scrolling;
import static fan.ui.support.Widgets.spacer;
import static fan.ui.support.Widgets.styled;

import fan.core.chart.Figure;
import fan.core.profile.Profile;
import fan.core.profile.Report;
import fan.cost.formula.Numbers;
import fan.cost.profile.Collective;
import fan.ui.model.Profiling;
import fan.ui.model.Session;
import fan.ui.support.Command;
import fan.ui.support.FigureView;
import fan.ui.support.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The profile of a simulated or a real run: its figures in words, and then its charts. */
public final class ProfileView extends VBox {
  private final ObservableValue<Double> chartWidth = FigureView.widthInside(this);
  private final Profiling profiling;
  private final Lane drawing;
  private final VBox content = named("profile", styled(column(), "padded"));

  public ProfileView(Session session, Command simulate, Command trace) {
    this.profiling = session.profiling();
    this.drawing = new Lane("profile", session.notices()::fail);
    getChildren()
        .addAll(
            bar(
                named("simulate", simulate.button(Feather.CPU)),
                new SchedulingMenu(profiling.scheduling(), simulate),
                named("trace", trace.button(Feather.ACTIVITY)),
                spacer(),
                named("save-report", saver("Save page", profiling::saveReport)),
                named("save-trace", saver("Save trace", profiling::saveTrace))),
            growing(scrolling(content)));
    profiling
        .reportProperty()
        .subscribe(report -> {
          report.ifPresent(made -> show(made.profile(), List.of()));
          redraw();
        });
    chartWidth.subscribe((_, _) -> redraw());
  }

  private Button saver(String name, Runnable save) {
    Button button = button(name, save, "flat");
    button
        .disableProperty()
        .bind(
            Bindings.createBooleanBinding(
                () -> profiling.reportProperty().get().isEmpty(), profiling.reportProperty()));
    return button;
  }

  private void redraw() {
    Optional<Report> report = profiling.reportProperty().get();
    double width = chartWidth.getValue();
    if (report.isPresent()) {
      drawing.start(() -> report.get().figures(width), all -> show(report.get().profile(), all));
    } else {
      drawing.forget();
      content
          .getChildren()
          .setAll(
              paragraph(
                  "Simulate replays a run on the machine that is chosen at the left. Profile a run"
                      + " follows a real one on this computer. Both take the inputs under Run.",
                  "muted"));
    }
  }

  private void show(Profile profile, List<Figure> figures) {
    List<Node> parts = new ArrayList<>(List.of(paragraph(profile.setting(), "strong")));
    parts.add(summaryOf(profile));
    figures.forEach(figure -> parts.add(FigureView.titled(figure, profiling::reveal)));
    profile.notes().forEach(note -> parts.add(paragraph(note, "muted", "small-text")));
    content.getChildren().setAll(parts);
  }

  private Node summaryOf(Profile profile) {
    GridPane table = new GridPane(12, 0);
    profile
        .summary()
        .forEach((name, value) ->
            table.addRow(table.getRowCount(), rigid(label(name, "muted")), label(value)));
    for (Collective each : profile.totals().collectives()) {
      String name = each.kind() + " in " + profile.equations().name(each.equation());
      table.addRow(
          table.getRowCount(),
          button(name, () -> profiling.reveal(each.equation()), "link"),
          label(
              "%s rounds, %s words, time %s"
                  .formatted(
                      Numbers.format(each.rounds()),
                      Numbers.format(each.words()),
                      profile.format(each.time()))));
    }
    return table;
  }
}
