package fan.ui;

import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.row;
import static fan.ui.support.Widgets.shownWhile;
import static fan.ui.support.Widgets.spacer;
import static fan.ui.support.Widgets.styled;

import fan.core.workspace.UserState;
import fan.ui.model.Jobs;
import fan.ui.model.Session;
import fan.ui.start.GalleryView;
import fan.ui.support.Dialogs;
import fan.ui.support.FilePicker;
import javafx.beans.binding.Bindings;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.control.MenuBar;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;

/** Fills a stage: the menus and buttons, the notices, and under them the gallery or the desk. */
final class Shell {
  private final Stage stage;
  private final Session session;
  private final Commands commands;
  private final Desk desk;

  Shell(Stage stage, UserState state, FilePicker picker) {
    this.stage = stage;
    this.session = new Session(new Dialogs(stage, picker), state);
    this.commands = new Commands(session, this::show);
    this.desk = new Desk(session, commands);

    BorderPane root = new BorderPane();
    Rectangle2D screen = Screen.getPrimary().getVisualBounds();
    Scene scene =
        new Scene(root, Math.min(1280, screen.getWidth()), Math.min(720, screen.getHeight()));
    Looks looks = new Looks(scene, session);
    MenuBar menus = new MenuBar();
    menus.getMenus().addAll(new Menus(session, commands, desk, looks, this::quit).all());
    root.setTop(
        new VBox(
            styled(row(rigid(menus), growing(toolbar())), "top"),
            new NoticesView(session.notices())));
    Node gallery = new GalleryView(session, commands.create(), commands.open(), commands.resume());
    session.inGallery().subscribe(inGallery -> root.setCenter(inGallery ? gallery : desk));
    session.inGallery().addListener((_, _, _) -> desk.editor().area().requestFocus());

    stage.setScene(scene);
    stage.setMaximized(screen.getHeight() < 760);
    stage
        .titleProperty()
        .bind(
            Bindings.createStringBinding(
                this::title,
                session.storage().file(),
                session.document().workspaceProperty(),
                session.storage().unsaved()));
    stage.setOnCloseRequest(request -> {
      request.consume();
      quit();
    });
    session.safeguards().start();
  }

  Session session() {
    return session;
  }

  private void show(Tool tool) {
    desk.show(tool);
  }

  private String title() {
    if (!commands.resume().enabled().getValue()) {
      return "FAN Workbench";
    }
    String mark = session.storage().unsaved().getValue() ? " (unsaved)" : "";
    return session.storage().name() + mark + " – FAN Workbench";
  }

  private Node toolbar() {
    Label status = named("status", label("", "muted"));
    status.textProperty().bind(session.notices().statusProperty());
    return shownWhile(
        session.inGallery().not(),
        row(
            named("gallery", commands.gallery().iconButton(Feather.GRID)),
            named("back", commands.back().button(Feather.ARROW_LEFT, "flat")),
            named("forward", commands.forward().button(Feather.ARROW_RIGHT, "flat")),
            spacer(),
            status,
            progress(session.jobs()),
            named("optimize", commands.optimize().button(Feather.ZAP)),
            named("run", commands.run().button(Feather.PLAY))));
  }

  private Node progress(Jobs jobs) {
    Label doing = label("", "muted");
    doing.textProperty().bind(jobs.titleProperty());
    ProgressBar bar = styled(new ProgressBar(), "medium");
    bar.progressProperty().bind(jobs.progressProperty());
    return shownWhile(
        jobs.busyProperty(),
        row(
            doing,
            bar,
            named(
                "cancel", commands.cancel().button(Feather.SQUARE, "danger", "button-outlined"))));
  }

  private void quit() {
    session.storage().leave(this::close);
  }

  /** Asks nothing. */
  void close() {
    session.jobs().cancel();
    session.safeguards().stop(stage::close);
  }
}
