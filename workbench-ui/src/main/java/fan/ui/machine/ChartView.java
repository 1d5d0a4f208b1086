package fan.ui.machine;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.spacer;
import static java.util.stream.Collectors.joining;

import fan.core.workspace.History;
import fan.core.workspace.Workspace;
import fan.cost.Estimate;
import fan.cost.formula.Numbers;
import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import fan.cost.machine.Parameter;
import fan.ui.model.Session;
import fan.ui.support.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** The cost of the chosen versions against the processor count or a size. */
public final class ChartView extends VBox {
  private static final int MOST_AT_FIRST = 4;
  private static final int MOST_CROSSINGS_TOLD = 2;

  private final Session session;
  private final ComboBox<Symbol> against = named("against", new ComboBox<>());
  private final MenuButton versions = named("charted", new MenuButton("Versions"));
  private final BorderPane frame = new BorderPane();
  private final Label crossings = named("crossings", paragraph("", "muted", "caption"));
  private final Set<Integer> chosen = new TreeSet<>();
  private final Lane lane;
  private List<Integer> followed = List.of();

  public ChartView(Session session) {
    this.session = session;
    this.lane = new Lane("chart", session.notices()::fail);
    frame.setMinHeight(0);
    frame.setPrefHeight(0);
    against.setAccessibleText("Against");
    against.setValue(Parameter.P.symbol());
    against.valueProperty().addListener((_, _, _) -> draw());
    getChildren()
        .addAll(
            bar(label("Predicted cost against"), against, spacer(), versions),
            growing(frame),
            crossings);
    session.forecasts().onChange(this::follow);
    follow();
  }

  /** Charts the first version, the last few up to the one that is shown, and any made from that. */
  private void follow() {
    Workspace workspace = session.document().get();
    History history = workspace.history();
    List<Integer> path = history.pathTo(workspace.current());
    List<Integer> wanted =
        new ArrayList<>(path.reversed().stream().limit(MOST_AT_FIRST - 1).toList());
    wanted.add(0);
    history.childrenOf(workspace.current()).stream().limit(2).forEach(wanted::add);
    if (!wanted.equals(followed)) {
      followed = wanted;
      chosen.clear();
      chosen.addAll(wanted);
    }
    chosen.removeIf(id -> id >= history.size());
    versions.getItems().setAll(IntStream.range(0, history.size()).mapToObj(this::item).toList());
    session.forecasts().of(history.get(workspace.current())).ifPresent(this::offerSymbols);
    draw();
  }

  private CheckMenuItem item(int id) {
    CheckMenuItem item = new CheckMenuItem(session.document().get().history().titleOf(id));
    item.setMnemonicParsing(false);
    item.setSelected(chosen.contains(id));
    item.setOnAction(_ -> {
      if (!chosen.remove(id)) {
        chosen.add(id);
      }
      draw();
    });
    return item;
  }

  private void offerSymbols(Estimate estimate) {
    Stream<Symbol> sizes =
        estimate.values().stream()
            .map(Estimate.Value::symbol)
            .filter(symbol -> symbol.kind() == Symbol.Kind.SIZE);
    List<Symbol> symbols = Stream.concat(Stream.of(Parameter.P.symbol()), sizes).toList();
    if (!symbols.equals(against.getItems())) {
      Symbol before = against.getValue();
      against.getItems().setAll(symbols);
      against.setValue(symbols.contains(before) ? before : symbols.getFirst());
    }
  }

  private void draw() {
    History history = session.document().get().history();
    Symbol symbol = against.getValue();
    List<Estimate> estimates = new ArrayList<>();
    List<Integer> ids = new ArrayList<>();
    for (int id : chosen) {
      Estimate estimate =
          id < history.size() ? session.forecasts().of(history.get(id)).orElse(null) : null;
      if (estimate != null) {
        estimates.add(estimate);
        ids.add(id);
      }
    }
    if (symbol == null || estimates.isEmpty()) {
      lane.forget();
      frame.setCenter(label("Choose a version that has no errors.", "muted"));
      crossings.setText("");
      return;
    }
    List<String> titles = ids.stream().map(history::titleOf).toList();
    List<Quantity> totals = estimates.stream().map(Estimate::total).toList();
    lane.start(
        () -> Curves.of(totals, symbol, totals.getFirst().symbols().getOrDefault(symbol, 1.0)),
        curves -> {
          frame.setCenter(CurvesChart.of(curves, titles, estimates.getFirst().machine()));
          crossings.setText(describe(curves, ids, symbol));
        });
  }

  private static String describe(Curves curves, List<Integer> ids, Symbol symbol) {
    if (curves.crossings().isEmpty()) {
      return ids.size() == 1 ? "Apply a rule to see where it pays." : "These never cross.";
    }
    int untold = curves.crossings().size() - MOST_CROSSINGS_TOLD;
    return curves.crossings().stream()
            .limit(MOST_CROSSINGS_TOLD)
            .map(crossing ->
                "Version %s beats version %s from %s = %s."
                    .formatted(
                        ids.get(crossing.winner()) + 1,
                        ids.get(crossing.loser()) + 1,
                        symbol,
                        Numbers.format((double) crossing.at())))
            .collect(joining(" "))
        + (untold > 0 ? " Rings mark " + untold + " more." : "");
  }
}
