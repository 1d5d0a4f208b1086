package fan.ui.suggest;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.scrolling;
import static fan.ui.support.Widgets.shownWhile;
import static fan.ui.support.Widgets.spacer;

import fan.cost.Estimate;
import fan.ui.model.Analysis;
import fan.ui.model.Offer;
import fan.ui.model.Preview;
import fan.ui.model.Reading;
import fan.ui.model.Session;
import fan.ui.support.Command;
import fan.ui.support.Figures;
import fan.ui.support.Lane;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The column of suggestions: the list, and under it the chosen one in full. */
public final class SuggestionsView extends VBox {
  private final Session session;
  private final Consumer<IndexRange> goTo;
  private final Label heading = label("Suggestions", "heading");
  private final Label summary = named("summary", label("", "muted"));
  private final ScrollPane detail = scrolling(new VBox());
  private final OfferList list;
  private final Lane lane;

  public SuggestionsView(Session session, Command apply, Consumer<IndexRange> goTo) {
    this.session = session;
    this.goTo = goTo;
    this.list = new OfferList(session);
    this.lane = new Lane("formula", session.notices()::fail);
    Analysis analysis = session.analysis();
    getStyleClass().add("suggestions");
    getChildren()
        .addAll(
            bar(heading, spacer(), summary),
            shownWhile(analysis.offersProperty().map(offers -> !offers.isEmpty()), list),
            chosenBar(apply),
            growing(detail));
    session.choosing().previewProperty().subscribe(_ -> showDetail());
    analysis.settledProperty().subscribe(this::onSettled);
  }

  public Node list() {
    return list;
  }

  private Node chosenBar(Command apply) {
    var chosen = session.choosing().chosenProperty();
    Label title = label("", "heading");
    title.textProperty().bind(chosen.map(offer -> offer.map(Offer::title).orElse("")));
    Button button = named("apply", apply.button(Feather.CORNER_DOWN_RIGHT, "accent"));
    button
        .textProperty()
        .bind(
            chosen.map(offer ->
                offer.map(Offer::status).equals(Optional.of(Offer.Status.UNKNOWN))
                    ? "Assume…"
                    : "Apply"));
    return shownWhile(
        chosen.map(Optional::isPresent), named("chosen", bar(title, spacer(), button)));
  }

  private void onSettled(boolean settled) {
    if (!settled) {
      summary.setText("working…");
      return;
    }
    int errors = session.analysis().readingProperty().get().errors().size();
    long applicable =
        session.analysis().offersProperty().get().stream().filter(o -> !o.isRefused()).count();
    heading.setText(errors == 0 ? "Suggestions" : "Errors");
    String ranked = applicable == 0 ? "none" : applicable + ", by predicted change in time";
    summary.setText(errors == 0 ? ranked : Figures.count(errors, "error"));
    if (session.choosing().chosenProperty().get().isEmpty()) {
      showDetail();
    }
  }

  private void showDetail() {
    Reading reading = session.analysis().readingProperty().get();
    Estimate estimate = reading.estimate();
    Preview preview = session.choosing().previewProperty().get().orElse(null);
    lane.forget();
    if (preview != null) {
      show(PreviewView.of(preview));
    } else if (estimate == null) {
      show(ErrorList.of(reading, goTo));
    } else {
      lane.start(
          () -> estimate.total().formula().toString(),
          formula -> show(PreviewView.ofLastVersion(estimate, formula)));
    }
  }

  private void show(Node content) {
    detail.setContent(content);
    detail.setVvalue(0);
  }
}
