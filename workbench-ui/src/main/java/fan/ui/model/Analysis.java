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
  private final Lane lane;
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
    this.lane =
        new Lane(
            "analysis",
            failure -> {
              offers.set(List.of());
              settled.set(true);
              notices.fail(failure);
            });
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
      settled.set(false);
      lane.forget();
      pause.playFromStart();
    } else {
      refresh();
    }
  }

  private void refresh() {
    pause.stop();
    settled.set(false);
    Question question = Question.of(document.get());
    boolean first = machine.get().isEmpty();
    lane.start(publish -> answer(question, first, publish));
  }

  private void answer(Question question, boolean first, Consumer<Runnable> publish) {
    Setup setup = question.setup();
    Reading checked = engine.read(new Source(question.source(), question.text()));
    Program program = checked.program();
    if (program == null || first) {
      // The first use of this computer as a machine takes a while, so this is shown meanwhile.
      publish.accept(() -> reading.set(checked));
    }
    Machine chosen = engine.machine(setup);
    publish.accept(() -> machine.set(Optional.of(chosen)));
    List<Offer> found = program == null ? List.of() : cost(checked, program, setup, publish);
    publish.accept(
        () -> {
          offers.set(found);
          settled.set(true);
        });
  }

  private List<Offer> cost(
      Reading checked, Program program, Setup setup, Consumer<Runnable> publish) {
    Reading costed = checked.with(engine.cost(program, setup));
    publish.accept(() -> reading.set(costed));
    return engine.suggest(program, setup).stream()
        .map(suggestion -> Offer.of(suggestion, costed, program, setup))
        .sorted(Offer.RANKING)
        .toList();
  }
}
