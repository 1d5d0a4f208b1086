package fan.ui.suggest;

import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.row;
import static fan.ui.support.Widgets.spacer;
import static fan.ui.support.Widgets.withIcon;

import fan.ui.model.Offer;
import fan.ui.model.Session;
import fan.ui.support.Figures;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TreeCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseEvent;
import org.kordamp.ikonli.feather.Feather;

/** The offers, best first, with those that are refused folded away at the end. */
final class OfferList extends TreeView<Optional<Offer>> {
  private static final int MOST_ROWS = 5;
  private static final double ROW_EMS = 2;

  private final Session session;
  private TreeItem<Optional<Offer>> refused = new TreeItem<>(Optional.empty());
  private boolean following;

  OfferList(Session session) {
    super(new TreeItem<>(Optional.empty()));
    this.session = session;
    setId("offers");
    getStyleClass().add("edge-to-edge");
    setShowRoot(false);
    setCellFactory(_ -> new Cell());
    setAccessibleText("Suggestions");
    expandedItemCountProperty().subscribe(rows -> fit(rows.intValue()));
    session.analysis().offersProperty().subscribe(this::show);
    session.choosing().chosenProperty().subscribe(this::follow);
    getSelectionModel().selectedItemProperty().addListener((_, _, _) -> chooseSelected());
    setOnKeyPressed(key -> {
      if (key.getCode() == KeyCode.ENTER && !key.isShortcutDown()) {
        selected().ifPresent(session.deriving()::apply);
      }
    });
  }

  private void fit(int rows) {
    double height = Math.min(rows, MOST_ROWS + 0.5) * ROW_EMS + 0.3;
    setStyle("-fx-min-height: %sem; -fx-pref-height: %sem;".formatted(height, height));
  }

  private Optional<Offer> selected() {
    return Optional.ofNullable(getSelectionModel().getSelectedItem()).flatMap(TreeItem::getValue);
  }

  private void chooseSelected() {
    if (!following) {
      selected().ifPresent(session.choosing()::choose);
    }
  }

  private void show(List<Offer> offers) {
    following = true;
    getSelectionModel().clearSelection();
    boolean unfolded = refused.isExpanded();
    refused = new TreeItem<>(Optional.empty());
    refused.setExpanded(unfolded);
    refused.getChildren().setAll(items(offers, true).toList());
    Stream<TreeItem<Optional<Offer>>> fold = Stream.of(refused).filter(item -> !item.isLeaf());
    getRoot().getChildren().setAll(Stream.concat(items(offers, false), fold).toList());
    follow(session.choosing().chosenProperty().get());
  }

  private static Stream<TreeItem<Optional<Offer>>> items(List<Offer> offers, boolean refused) {
    return offers.stream()
        .filter(offer -> offer.isRefused() == refused)
        .map(offer -> new TreeItem<>(Optional.of(offer)));
  }

  private void follow(Optional<Offer> chosen) {
    following = true;
    if (chosen.isPresent() && !chosen.equals(selected())) {
      Stream.concat(getRoot().getChildren().stream(), refused.getChildren().stream())
          .filter(item -> item.getValue().equals(chosen))
          .forEach(getSelectionModel()::select);
      scrollTo(Math.max(0, getSelectionModel().getSelectedIndex() - 2));
    }
    following = false;
  }

  private static Node rowOf(Offer offer) {
    Label title = label(offer.title(), "strong");
    // The place at its end is what tells one row from the next.
    title.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    if (offer.isRefused()) {
      return row(rigid(title), growing(label(offer.reason(), "muted", "small-text")));
    }
    String trend = Figures.Trend.of(offer.before(), offer.after()).styleClass();
    Label change = rigid(label(Figures.change(offer.before(), offer.after()), "change", trend));
    Label status =
        switch (offer.status()) {
          case ASSUMED -> withIcon(Feather.USER_CHECK, label("assumed", "assumed"));
          case UNKNOWN -> withIcon(Feather.HELP_CIRCLE, label("unknown", "unknown"));
          case PROVED, REFUSED -> withIcon(Feather.CHECK, label("proved", "proved"));
        };
    status.getStyleClass().add("verdict");
    return row(change, title, spacer(), rigid(status));
  }

  private final class Cell extends TreeCell<Optional<Offer>> {
    Cell() {
      setPrefWidth(0);
      setOnMouseClicked(this::onClick);
    }

    private void onClick(MouseEvent click) {
      if (isEmpty()) {
        return;
      }
      Offer offer = getItem().orElse(null);
      if (offer == null) {
        // The arrow folds by itself.
        if (click.getX() > getDisclosureNode().getBoundsInParent().getMaxX()) {
          refused.setExpanded(!refused.isExpanded());
        }
      } else if (click.getClickCount() == 2) {
        session.deriving().apply(offer);
      } else {
        session.choosing().choose(offer);
      }
    }

    @Override
    protected void updateItem(Optional<Offer> item, boolean empty) {
      super.updateItem(item, empty);
      Offer offer = empty ? null : item.orElse(null);
      setGraphic(offer == null ? null : rowOf(offer));
      setText(empty || offer != null ? null : refused.getChildren().size() + " refused");
      setAccessibleText(offer == null ? getText() : offer.title());
    }

    @Override
    protected boolean isItemChanged(Optional<Offer> before, Optional<Offer> now) {
      // The fold's item is always the same, though its count is not.
      return super.isItemChanged(before, now) || getText() != null;
    }
  }
}
