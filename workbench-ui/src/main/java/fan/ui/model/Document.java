package fan.ui.model;

import fan.core.workspace.History;
import fan.core.workspace.Setup;
import fan.core.workspace.Timing;
import fan.core.workspace.Version;
import fan.core.workspace.Workspace;
import java.util.List;
import java.util.function.UnaryOperator;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.value.ObservableValue;

/** The open workspace, and the ways to move through its history and add to it. */
public final class Document {
  private final ReadOnlyObjectWrapper<Workspace> workspace =
      new ReadOnlyObjectWrapper<>(Workspace.of("untitled.fan", ""));

  /** The far end of the branch that Forward follows. */
  private final IntegerProperty tip = new SimpleIntegerProperty();

  /** Whether the newest version is being typed, so that more typing changes it in place. */
  private boolean drafting;

  public Workspace get() {
    return workspace.get();
  }

  public ReadOnlyObjectProperty<Workspace> workspaceProperty() {
    return workspace.getReadOnlyProperty();
  }

  public ObservableValue<Boolean> canGoBack() {
    return workspace.map(shown -> shown.current() > 0);
  }

  public ObservableValue<Boolean> canGoForward() {
    return Bindings.createBooleanBinding(() -> tip.get() != get().current(), tip, workspace);
  }

  boolean isDrafting() {
    return drafting;
  }

  void replace(Workspace opened) {
    drafting = false;
    tip.set(opened.current());
    show(opened.history(), opened.current(), opened);
  }

  /** Typing starts a branch, and stays on it until the user does something else. */
  public void edit(String text) {
    Workspace now = get();
    if (text.equals(now.text())) {
      return;
    }
    History history = drafting ? now.history().withoutLast() : now.history();
    int parent = drafting ? now.history().get(now.current()).parent() : now.current();
    Version typed = new Version(parent, null, text);
    boolean undone = text.equals(history.get(parent).text());
    History edited = undone ? history : history.with(typed);
    int shown = undone ? parent : edited.idOf(typed);
    drafting = edited.size() > history.size();
    tip.set(shown);
    show(edited, shown, now);
  }

  /** The version that is shown, which from now on stays as it is. */
  public int settle() {
    drafting = false;
    return get().current();
  }

  /** Adds a version without showing it, and makes its branch the one that Forward follows. */
  public int add(Version version) {
    drafting = false;
    History history = get().history().with(version);
    int id = history.idOf(version);
    if (history.pathTo(id).contains(get().current())) {
      tip.set(id);
    }
    show(history, get().current(), get());
    return id;
  }

  public void goTo(int id) {
    if (id != get().current()) {
      drafting = false;
      show(get().history(), id, get());
    }
  }

  public void back() {
    goTo(Math.max(0, get().history().get(get().current()).parent()));
  }

  public void forward() {
    List<Integer> path = get().history().pathTo(tip.get());
    goTo(path.get(Math.min(path.indexOf(get().current()) + 1, path.size() - 1)));
  }

  public void changeSetup(UnaryOperator<Setup> change) {
    workspace.set(get().withSetup(change.apply(get().setup())));
  }

  public void setInput(String name, String value) {
    workspace.set(get().withInput(name, value));
  }

  void setSource(String source) {
    workspace.set(get().withSource(source));
  }

  void addTiming(Timing timing) {
    workspace.set(get().withTiming(timing));
  }

  private void show(History history, int id, Workspace base) {
    int end = history.pathTo(tip.get()).contains(id) ? tip.get() : id;
    while (!history.childrenOf(end).isEmpty()) {
      end = history.childrenOf(end).getLast();
    }
    tip.set(end);
    workspace.set(base.withHistory(history, id));
  }
}
