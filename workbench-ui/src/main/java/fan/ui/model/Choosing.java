package fan.ui.model;

import fan.language.source.Source;
import fan.ui.support.Lane;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.scene.control.IndexRange;

/** Which offer is selected. It follows the selection in the text and the tree, and leads it. */
public final class Choosing {
  /**
   * In characters. Looking ahead in a longer program would take time from the user's next choice.
   */
  private static final int LONGEST_FORESEEN = 20_000;

  private final Analysis analysis;
  private final Engine engine;
  private final ObjectProperty<Focus> focus;
  private final Lane lane;

  /** Any failure is met again, and reported, if the step is taken. */
  private final Lane ahead = new Lane("ahead", _ -> {});

  private final ReadOnlyObjectWrapper<Optional<Offer>> chosen =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyObjectWrapper<Optional<Preview>> preview =
      new ReadOnlyObjectWrapper<>(Optional.empty());

  Choosing(Analysis analysis, Engine engine, ObjectProperty<Focus> focus, Notices notices) {
    this.analysis = analysis;
    this.engine = engine;
    this.focus = focus;
    this.lane = new Lane("preview", notices::fail);
    analysis.offersProperty().addListener((_, _, offers) -> chooseAmong(offers));
    focus.addListener((_, _, changed) -> follow(changed));
  }

  public ReadOnlyObjectProperty<Optional<Offer>> chosenProperty() {
    return chosen.getReadOnlyProperty();
  }

  /** It lags the chosen offer while it is worked out. */
  public ReadOnlyObjectProperty<Optional<Preview>> previewProperty() {
    return preview.getReadOnlyProperty();
  }

  public void choose(Offer offer) {
    choose(offer, Focus.Origin.SUGGESTIONS);
  }

  private void choose(Offer offer, Focus.Origin origin) {
    show(Optional.of(offer));
    IndexRange place = offer.place();
    if (place != null && offer.program().equals(analysis.currentProgram())) {
      focus.set(new Focus(place, origin));
    }
  }

  /** The one that the user was at, if only the text or the machine has changed, or the best. */
  private void chooseAmong(List<Offer> offers) {
    Optional<Offer> best = offers.stream().filter(offer -> !offer.isRefused()).findFirst();
    switch (focus.get().origin()) {
      case TEXT, TREE, PROFILE -> show(at(focus.get()).or(() -> best));
      case SUGGESTIONS ->
          show(offers.stream().filter(this::isLikeChosen).findFirst().or(() -> best));
      case RANKING, NOWHERE ->
          best.ifPresentOrElse(offer -> choose(offer, Focus.Origin.RANKING), () -> show(best));
    }
  }

  private boolean isLikeChosen(Offer offer) {
    return chosen.get().filter(old -> old.title().equals(offer.title())).isPresent();
  }

  private void follow(Focus changed) {
    boolean elsewhere =
        changed.origin() == Focus.Origin.TEXT || changed.origin() == Focus.Origin.TREE;
    if (elsewhere && analysis.settledProperty().get()) {
      at(changed).ifPresent(offer -> show(Optional.of(offer)));
    }
  }

  /** The best of the narrowest matches around a place, a refused one only for want of another. */
  private Optional<Offer> at(Focus wanted) {
    return analysis.offersProperty().get().stream()
        .filter(offer -> offer.place() != null && wanted.liesIn(offer.place()))
        .min(
            Comparator.comparing(Offer::isRefused)
                .thenComparingInt(offer -> offer.place() == null ? 0 : offer.place().getLength()));
  }

  private void show(Optional<Offer> offer) {
    if (offer.equals(chosen.get())) {
      return;
    }
    chosen.set(offer);
    ahead.cancel();
    if (offer.isEmpty()) {
      lane.forget();
      preview.set(Optional.empty());
    } else {
      lane.start(() -> Preview.of(offer.get(), engine), this::showPreview);
    }
  }

  /** While the user reads it, the version that Apply would make is got ready. */
  private void showPreview(Preview ready) {
    preview.set(Optional.of(ready));
    Offer offer = ready.offer();
    Source source = offer.program().written().source();
    if (!offer.isRefused() && source.text().length() <= LONGEST_FORESEEN) {
      ahead.start(
          _ -> engine.foresee(new Source(source.name(), offer.resultText().get()), offer.setup()));
    }
  }
}
