package fan.ui.run;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.button;
import static fan.ui.support.Widgets.column;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.scrolling;
import static fan.ui.support.Widgets.styled;

import fan.core.measure.SeriesCharts;
import fan.ui.model.Session;
import fan.ui.model.Sweeping;
import fan.ui.support.Command;
import fan.ui.support.FigureView;
import java.util.Optional;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The sizes and the thread counts of a sweep, above its charts. */
public final class SweepView extends VBox {
  private final Sweeping sweeping;
  private final ObservableValue<Double> chartWidth = FigureView.widthInside(this);
  private final VBox charts = named("sweep-charts", styled(column(), "padded"));

  public SweepView(Session session, Command sweep) {
    this.sweeping = session.sweeping();
    TextField sizes = field("Sizes", "n=1e4,1e5,1e6", sweeping.sizes(), sweep);
    TextField threads = field("Threads", "1,2", sweeping.threads(), sweep);
    threads.setPrefColumnCount(4);
    CheckBox lastOnly = rigid(new CheckBox("Last only"));
    lastOnly.selectedProperty().bindBidirectional(sweeping.lastOnly());
    Button save = button("Save page", sweeping::savePage, "flat");
    save.disableProperty().bind(sweeping.resultProperty().map(Optional::isEmpty));
    getChildren()
        .addAll(
            bar(
                named("sweep", sweep.button(Feather.TRENDING_UP)),
                rigid(label("sizes", "muted")),
                named("sweep-sizes", growing(sizes)),
                rigid(label("threads", "muted")),
                named("sweep-threads", threads),
                named("sweep-last-only", lastOnly),
                named("save-sweep", save)),
            growing(scrolling(charts)));
    sweeping.resultProperty().subscribe(this::redraw);
    chartWidth.subscribe(_ -> redraw());
  }

  private static TextField field(String name, String example, StringProperty text, Command sweep) {
    TextField field = new TextField();
    field.setAccessibleText(name);
    field.setPromptText(example);
    field.textProperty().bindBidirectional(text);
    field.setOnAction(_ -> {
      if (sweep.enabled().getValue()) {
        sweep.action().run();
      }
    });
    return field;
  }

  private void redraw() {
    Sweeping.Result result = sweeping.resultProperty().get().orElse(null);
    if (result == null) {
      charts
          .getChildren()
          .setAll(
              paragraph(
                  "List some sizes and thread counts. Sweep times each step that led here at each"
                      + " of them, on this computer, with the inputs under Run.",
                  "muted"));
    } else {
      charts
          .getChildren()
          .setAll(
              new SeriesCharts(result.sweep(), chartWidth.getValue())
                  .all().stream().map(figure -> FigureView.titled(figure, _ -> {})).toList());
    }
  }
}
