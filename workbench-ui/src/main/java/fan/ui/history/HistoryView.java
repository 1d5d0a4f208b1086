package fan.ui.history;

import static fan.ui.support.Widgets.bar;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.spacer;

import fan.core.workspace.History;
import fan.core.workspace.Workspace;
import fan.ui.model.Session;
import fan.ui.support.Command;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ListView;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The branching history. Selecting a version shows it. */
public final class HistoryView extends VBox {
  private final Session session;
  private final ListView<VersionRow> list = named("history", new ListView<>());
  private boolean following;

  public HistoryView(Session session, Command loadScript, Command saveScript) {
    this.session = session;
    list.getStyleClass().add("edge-to-edge");
    list.setAccessibleText("Derivation");
    list.setCellFactory(_ -> new VersionCell());
    getChildren()
        .addAll(
            bar(
                label("Derivation", "heading"),
                spacer(),
                named("load-script", loadScript.iconButton(Feather.FILE_TEXT)),
                named("save-script", saveScript.iconButton(Feather.DOWNLOAD))),
            growing(list));
    session.document().workspaceProperty().subscribe(this::follow);
    session.forecasts().onChange(() -> follow(session.document().get()));
    list.getSelectionModel()
        .selectedIndexProperty()
        .addListener((_, _, index) -> onSelect(index.intValue()));
  }

  public Node list() {
    return list;
  }

  private void onSelect(int id) {
    if (!following && id >= 0) {
      session.document().goTo(id);
    }
  }

  private void follow(Workspace workspace) {
    following = true;
    History history = workspace.history();
    List<VersionRow> rows = list.getItems();
    rows.subList(Math.min(history.size(), rows.size()), rows.size()).clear();
    for (BranchRow branch : BranchRow.of(history)) {
      VersionRow row = VersionRow.of(branch, history, session.forecasts());
      if (branch.id() == rows.size()) {
        rows.add(row);
      } else if (!row.equals(rows.get(branch.id()))) {
        rows.set(branch.id(), row);
      }
    }
    if (list.getSelectionModel().getSelectedIndex() != workspace.current()) {
      list.getSelectionModel().select(workspace.current());
      list.scrollTo(Math.max(0, workspace.current() - 3));
    }
    following = false;
  }
}
