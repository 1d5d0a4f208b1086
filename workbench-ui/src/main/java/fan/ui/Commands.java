package fan.ui;

import static java.nio.charset.StandardCharsets.UTF_8;

import fan.core.Study;
import fan.core.workspace.History;
import fan.core.workspace.Workspace;
import fan.language.source.Source;
import fan.ui.model.Session;
import fan.ui.support.Command;
import fan.ui.support.FileKind;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.value.ObservableValue;

/** The commands that both a menu and a button offer. */
final class Commands {
  private final Session session;
  private final Consumer<Tool> showTool;
  private final BooleanBinding working;

  Commands(Session session, Consumer<Tool> showTool) {
    this.session = session;
    this.showTool = showTool;
    this.working = session.inGallery().not();
  }

  /** A command that the gallery has no use for. */
  Command atWork(String name, String keys, Runnable action) {
    return new Command(name, keys, working, action);
  }

  private Command when(ObservableValue<Boolean> able, String name, String keys, Runnable action) {
    return new Command(name, keys, working.and(BooleanExpression.booleanExpression(able)), action);
  }

  private Command job(String name, String keys, Runnable action) {
    ObservableValue<Boolean> ready =
        session
            .jobs()
            .busyProperty()
            .not()
            .and(BooleanExpression.booleanExpression(session.analysis().isSound()));
    return when(ready, name, keys, action);
  }

  Command create() {
    return new Command("New program", "Shortcut+N", session::startNew);
  }

  Command open() {
    return new Command(
        "Open…",
        "Shortcut+O",
        () -> session.dialogs().open(FileKind.PROGRAM_OR_WORKSPACE, session.storage()::open));
  }

  Command gallery() {
    return atWork("Gallery", "Shortcut+G", () -> session.inGallery().set(true));
  }

  Command resume() {
    ObservableValue<Boolean> started =
        session
            .document()
            .workspaceProperty()
            .map(shown -> !shown.history().equals(History.of("")));
    return new Command("Back to your work", "", started, () -> session.inGallery().set(false));
  }

  Command back() {
    return when(session.document().canGoBack(), "Back", "Alt+Left", session.document()::back);
  }

  Command forward() {
    return when(
        session.document().canGoForward(), "Forward", "Alt+Right", session.document()::forward);
  }

  Command apply() {
    var chosen = session.choosing().chosenProperty();
    var settled = session.analysis().settledProperty();
    return when(
        Bindings.createBooleanBinding(
            () -> settled.get() && chosen.get().filter(offer -> !offer.isRefused()).isPresent(),
            chosen,
            settled),
        "Apply the suggestion",
        "Shortcut+Enter",
        () -> chosen.get().ifPresent(session.deriving()::apply));
  }

  Command optimize() {
    return job("Optimize", "Shortcut+Shift+O", session.deriving()::optimize);
  }

  Command loadScript() {
    return job(
        "Load a script…",
        "Shortcut+L",
        () ->
            session
                .dialogs()
                .open(
                    FileKind.SCRIPT,
                    file -> session.deriving().loadScript(() -> Source.read(file))));
  }

  Command loadStudyScript() {
    return when(
        Bindings.createBooleanBinding(
            () -> studyScript().isPresent(),
            session.studies(),
            session.document().workspaceProperty()),
        "Load the case study's script",
        "",
        () ->
            studyScript()
                .ifPresent(script -> {
                  session.document().goTo(0);
                  session.deriving().loadScript(() -> script);
                }));
  }

  private Optional<Source> studyScript() {
    String original = session.document().get().history().get(0).text();
    return session.studies().get().stream()
        .filter(study -> study.program().text().equals(original))
        .findFirst()
        .map(Study::script);
  }

  Command saveScript() {
    return when(
        session.document().workspaceProperty().map(shown -> !scriptOf(shown).isEmpty()),
        "Save this branch as a script…",
        "",
        () -> {
          byte[] script = scriptOf(session.document().get()).getBytes(UTF_8);
          session
              .dialogs()
              .save(
                  FileKind.SCRIPT,
                  session.storage().stem(),
                  to -> session.disk().write(to, () -> script));
        });
  }

  private static String scriptOf(Workspace workspace) {
    return workspace.history().scriptTo(workspace.current());
  }

  Command exportJava(String name, boolean scalarOnly) {
    return job(name, "", () -> session.exporting().toJava(scalarOnly));
  }

  Command loadRules() {
    return atWork(
        "Load rules…", "", () -> session.dialogs().open(FileKind.RULES, session.rules()::load));
  }

  Command run() {
    return job(
        "Run",
        "Shortcut+R",
        () -> {
          showTool.accept(Tool.RUN);
          session.running().run();
        });
  }

  Command measure() {
    return job(
        "Measure each step",
        "Shortcut+M",
        () -> {
          showTool.accept(Tool.TIMINGS);
          session.running().measure();
        });
  }

  Command sweep() {
    return job(
        "Sweep",
        "Shortcut+Shift+M",
        () -> {
          showTool.accept(Tool.SWEEP);
          session.sweeping().sweep();
        });
  }

  Command simulate() {
    return job(
        "Simulate",
        "Shortcut+U",
        () -> {
          showTool.accept(Tool.PROFILE);
          session.profiling().simulate();
        });
  }

  Command trace() {
    return job(
        "Profile a run",
        "Shortcut+Shift+U",
        () -> {
          showTool.accept(Tool.PROFILE);
          session.profiling().trace();
        });
  }

  Command cancel() {
    return new Command(
        "Cancel", "Shortcut+Period", session.jobs().busyProperty(), session.jobs()::cancel);
  }
}
