package fan.ui;

import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.styled;

import fan.ui.catalog.CatalogView;
import fan.ui.diff.CompareView;
import fan.ui.editor.EditorView;
import fan.ui.history.HistoryView;
import fan.ui.machine.ChartView;
import fan.ui.machine.MachineView;
import fan.ui.model.Session;
import fan.ui.profile.ProfileView;
import fan.ui.run.RunView;
import fan.ui.run.SweepView;
import fan.ui.run.TimingsView;
import fan.ui.suggest.SuggestionsView;
import fan.ui.tree.TreePanel;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** The working area: history and machine, then the editor above its tools, then the suggestions. */
final class Desk extends SplitPane {
  private final Session session;
  private final Commands commands;
  private final EditorView editor;
  private final TreePanel tree;
  private final HistoryView history;
  private final MachineView machine;
  private final SuggestionsView suggestions;
  private final TabPane tools = styled(new TabPane(), "tools", "dense");
  private final Map<Tool, Tab> tabs = new EnumMap<>(Tool.class);

  Desk(Session session, Commands commands) {
    this.session = session;
    this.commands = commands;
    this.editor = new EditorView(session);
    this.tree = new TreePanel(session);
    this.history = new HistoryView(session, commands.loadScript(), commands.saveScript());
    this.machine = new MachineView(session);
    this.suggestions = new SuggestionsView(session, commands.apply(), editor::moveTo);
    for (Tool tool : Tool.values()) {
      tabs.put(tool, tabFor(tool));
    }
    tools.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    tools.getTabs().addAll(tabs.values());
    getItems()
        .addAll(
            named("left", stack(history, machine, 0.56)), stack(editor, tools, 0.42), suggestions);
    setDividerPositions(0.17, 0.68);
  }

  /** Its content is made when it is first shown, so that a tool that is not used costs nothing. */
  private Tab tabFor(Tool tool) {
    Tab tab = new Tab(tool.title());
    tab.setId("tab-" + tool.name().toLowerCase(Locale.ROOT));
    tab.setOnSelectionChanged(_ -> {
      if (tab.getContent() == null) {
        tab.setContent(contentOf(tool));
      }
    });
    return tab;
  }

  private Node contentOf(Tool tool) {
    return switch (tool) {
      case TREE -> tree;
      case COMPARE -> new CompareView(session);
      case CHART -> new ChartView(session);
      case RUN -> new RunView(session, commands.run());
      case TIMINGS -> new TimingsView(session, commands.measure());
      case SWEEP -> new SweepView(session, commands.sweep());
      case PROFILE -> new ProfileView(session, commands.simulate(), commands.trace());
      case CATALOG -> new CatalogView(session, commands.loadRules());
    };
  }

  private static SplitPane stack(Node above, Node below, double divider) {
    SplitPane pane = new SplitPane(above, below);
    pane.setOrientation(Orientation.VERTICAL);
    pane.setDividerPositions(divider);
    return pane;
  }

  void show(Tool tool) {
    tools.getSelectionModel().select(tabs.get(tool));
  }

  /** Tab then leads into the tool. */
  void focus(Tool tool) {
    show(tool);
    (tool == Tool.TREE ? tree.canvas() : tools).requestFocus();
  }

  EditorView editor() {
    return editor;
  }

  TreePanel tree() {
    return tree;
  }

  HistoryView history() {
    return history;
  }

  MachineView machine() {
    return machine;
  }

  SuggestionsView suggestions() {
    return suggestions;
  }
}
