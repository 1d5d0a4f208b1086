package fan.ui.model;

import fan.core.workspace.Setup;
import fan.core.workspace.Version;
import fan.core.workspace.Workspace;
import fan.cost.Estimate;
import fan.language.source.Source;
import fan.language.tree.Program;
import fan.ui.support.Lane;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** The predicted cost of every version in the history, worked out once the shown one is done. */
public final class Forecasts {
  private record Known(Setup setup, Map<String, Optional<Estimate>> byText) {}

  private final Document document;
  private final Analysis analysis;
  private final Engine engine;
  private final Lane lane;
  private final ObjectProperty<Known> known =
      new SimpleObjectProperty<>(new Known(Setup.DEFAULT, Map.of()));

  Forecasts(Document document, Analysis analysis, Engine engine, Notices notices) {
    this.document = document;
    this.analysis = analysis;
    this.engine = engine;
    this.lane = new Lane("forecasts", notices::fail);
    analysis.settledProperty().addListener((_, _, _) -> refresh());
    document.workspaceProperty().map(Workspace::history).addListener((_, _, _) -> refresh());
  }

  /** Runs after each new set of forecasts. */
  public void onChange(Runnable action) {
    known.addListener((_, _, _) -> action.run());
  }

  /** Empty for a version with errors, and for one that has not been costed yet. */
  public Optional<Estimate> of(Version version) {
    return known.get().byText().getOrDefault(version.text(), Optional.empty());
  }

  private void refresh() {
    if (analysis.settledProperty().get()) {
      Workspace now = document.get();
      Known before = known.get();
      lane.start(publish -> cost(now, before, publish));
    } else {
      lane.forget();
    }
  }

  private void cost(Workspace workspace, Known before, Consumer<Runnable> publish) {
    Setup setup = workspace.setup();
    Map<String, Optional<Estimate>> old = before.setup().equals(setup) ? before.byText() : Map.of();
    Map<String, Optional<Estimate>> found = new HashMap<>();
    for (Version version : workspace.history().versions()) {
      Optional<Estimate> estimate = old.get(version.text());
      if (estimate == null) {
        // Gives up here if the work has gone stale.
        publish.accept(() -> {});
        Program program = engine.read(new Source(workspace.source(), version.text())).program();
        estimate = Optional.ofNullable(program).map(sound -> engine.cost(sound, setup));
      }
      found.put(version.text(), estimate);
    }
    publish.accept(() -> known.set(new Known(setup, found)));
  }
}
