package fan.ui.model;

import fan.core.workspace.Setup;
import fan.core.workspace.Workspace;
import fan.cost.machine.Machine;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.ui.support.Lane;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableValue;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Checks, costs and finds rewrites for the version that is shown, again whenever it changes. */
public final class Analysis {
  private static final Duration TYPING_PAUSE = Duration.millis(180);

  private record Question(String source, String text, Setup setup) {
    static Question of(Workspace workspace) {
      return new Question(workspace.source(), workspace.text(), workspace.setup());
    }
  }

  private final Document document;
  private final Engine engine;
  private final Notices notices;
  private final Lane checking = new Lane("check", this::onFailure);

  /** Apart from checking, so that errors never wait for the matches of an older text. */
  private final Lane matching = new Lane("suggest", this::onFailure);

  private final PauseTransition pause = new PauseTransition(TYPING_PAUSE);
  private final ReadOnlyObjectWrapper<Reading> reading = new ReadOnlyObjectWrapper<>(Reading.NONE);
  private final ReadOnlyObjectWrapper<List<Offer>> offers = new ReadOnlyObjectWrapper<>(List.of());
  private final ReadOnlyObjectWrapper<Optional<Machine>> machine =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final ReadOnlyBooleanWrapper settled = new ReadOnlyBooleanWrapper();
  private final BooleanBinding current;

  Analysis(Document document, Engine engine, Notices notices) {
    this.document = document;
    this.engine = engine;
    this.notices = notices;
    this.current =
        Bindings.createBooleanBinding(
            () -> reading.get().source().text().equals(document.get().text()),
            reading,
            document.workspaceProperty());
    pause.setOnFinished(_ -> refresh());
    document.workspaceProperty().map(Question::of).addListener((_, _, _) -> onChange());
  }

  public ReadOnlyObjectProperty<Reading> readingProperty() {
    return reading.getReadOnlyProperty();
  }

  /** Best first, and those that are refused last. */
  public ReadOnlyObjectProperty<List<Offer>> offersProperty() {
    return offers.getReadOnlyProperty();
  }

  public ReadOnlyObjectProperty<Optional<Machine>> machineProperty() {
    return machine.getReadOnlyProperty();
  }

  /** Whether the reading is of the text that is shown. */
  public ObservableValue<Boolean> isCurrent() {
    return current;
  }

  /** Whether the offers too are those of the text, the machine and the sizes that are shown. */
  public ReadOnlyBooleanProperty settledProperty() {
    return settled.getReadOnlyProperty();
  }

  /** Whether the text that is shown is known to be free of errors. */
  public ObservableValue<Boolean> isSound() {
    return Bindings.createBooleanBinding(() -> currentProgram() != null, current, reading);
  }

  /** The program whose text is shown, if that has been checked and has no errors. */
  @Nullable Program currentProgram() {
    return current.get() ? reading.get().program() : null;
  }

  /** Forgets what it knew of another workspace. */
  void restart() {
    reading.set(Reading.NONE);
    offers.set(List.of());
    refresh();
  }

  private void onChange() {
    if (document.isDrafting() && !reading.get().source().text().equals(document.get().text())) {
      unsettle();
      pause.playFromStart();
    } else {
      refresh();
    }
  }

  private void unsettle() {
    pause.stop();
    checking.forget();
    matching.cancel();
    settled.set(false);
  }

  private void refresh() {
    unsettle();
    Question question = Question.of(document.get());
    boolean first = machine.get().isEmpty();
    checking.start(publish -> check(question, first, publish));
  }

  private void check(Question question, boolean first, Consumer<Runnable> publish) {
    Setup setup = question.setup();
    Reading checked = engine.read(new Source(question.source(), question.text()));
    Program program = checked.program();
    if (program == null || first) {
      // The first use of this computer as a machine takes a while, so this is shown meanwhile.
      publish.accept(() -> reading.set(checked));
    }
    Machine chosen = engine.machine(setup);
    publish.accept(() -> machine.set(Optional.of(chosen)));
    if (program == null) {
      publish.accept(() -> settle(List.of()));
      return;
    }
    Reading costed = checked.with(engine.cost(program, setup));
    publish.accept(() -> {
      matching.start(() -> offersFor(costed, program, setup), this::settle);
      reading.set(costed);
    });
  }

  private List<Offer> offersFor(Reading costed, Program program, Setup setup) {
    return engine.suggest(program, setup).stream()
        .map(suggestion -> Offer.of(suggestion, costed, program, setup))
        .sorted(Offer.RANKING)
        .toList();
  }

  private void settle(List<Offer> found) {
    offers.set(found);
    settled.set(true);
  }

  private void onFailure(Throwable failure) {
    settle(List.of());
    notices.fail(failure);
  }
}
