package fan.ui.tree;

import static fan.ui.support.Widgets.column;
import static fan.ui.support.Widgets.iconButton;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.shownWhile;
import static fan.ui.support.Widgets.styled;
import static java.nio.charset.StandardCharsets.UTF_8;

import fan.language.tree.Program;
import fan.ui.model.Focus;
import fan.ui.model.Reading;
import fan.ui.model.Session;
import fan.ui.support.Command;
import fan.ui.support.FileKind;
import fan.ui.support.Lane;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.IndexRange;
import javafx.scene.control.Label;
import javafx.scene.image.Image;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The dependence tree of the last text that had no errors. */
public final class TreePanel extends StackPane {
  private final Session session;
  private final TreeCanvas canvas = named("tree", new TreeCanvas());
  private final CheckBox replicate = named("replicate", new CheckBox("Replicate shared values"));
  private final Lane lane;
  private Reading drawn = Reading.NONE;

  public TreePanel(Session session) {
    this.session = session;
    this.lane = new Lane("layout", session.notices()::fail);
    VBox zooming =
        styled(
            column(
                iconButton(Feather.ZOOM_IN, "Zoom in (+)", () -> zoom(TreeInput.ZOOM_STEP)),
                iconButton(Feather.ZOOM_OUT, "Zoom out (−)", () -> zoom(1 / TreeInput.ZOOM_STEP)),
                named("fit", iconButton(Feather.MAXIMIZE, "Fit (0)", canvas.camera()::fit))),
            "floating");
    Label stale = label("The tree waits for the errors to be mended", "floating", "muted");
    shownWhile(session.analysis().readingProperty().map(read -> !read.errors().isEmpty()), stale);
    zooming.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    setAlignment(zooming, Pos.TOP_RIGHT);
    setAlignment(stale, Pos.TOP_LEFT);
    setAlignment(styled(replicate, "floating"), Pos.BOTTOM_LEFT);
    getChildren().addAll(canvas, zooming, replicate, stale);

    new TreeInput(canvas, this::select).install();
    replicate.selectedProperty().addListener((_, _, _) -> layOut());
    session.analysis().readingProperty().subscribe(_ -> layOut());
    session.focus().subscribe(this::follow);
  }

  public Node canvas() {
    return canvas;
  }

  public List<Command> exports() {
    return List.of(
        export("SVG…", FileKind.SVG, () -> text(SvgSurface::render)),
        export("PNG…", FileKind.PNG, this::png),
        export("DOT…", FileKind.DOT, () -> text(TreeExport::dot)));
  }

  private Command export(String name, FileKind kind, Supplier<Callable<byte[]>> content) {
    return new Command(
        name,
        "",
        session.analysis().isSound(),
        () ->
            session
                .dialogs()
                .save(
                    kind, session.storage().stem(), to -> session.disk().write(to, content.get())));
  }

  private Callable<byte[]> text(BiFunction<Diagram, Palette, String> render) {
    Diagram diagram = canvas.diagram();
    Palette palette = canvas.palette();
    return () -> render.apply(diagram, palette).getBytes(UTF_8);
  }

  private Callable<byte[]> png() {
    Image picture = TreeExport.picture(canvas.diagram(), canvas.palette());
    return () -> TreeExport.png(picture);
  }

  private void zoom(double factor) {
    canvas.camera().zoomBy(factor);
  }

  private void layOut() {
    Reading reading = session.analysis().readingProperty().get();
    Program program = reading.program();
    boolean replicated = replicate.isSelected();
    if (program != null && reading.estimate() != null) {
      lane.cancel();
      lane.start(
          () -> TreeLayout.of(new Outline(reading, program, replicated)),
          diagram -> show(reading, diagram));
    } else if (reading.equals(Reading.NONE)) {
      lane.forget();
      show(reading, Diagram.EMPTY);
    }
  }

  private void show(Reading reading, Diagram diagram) {
    drawn = reading;
    canvas.show(diagram);
    follow(session.focus().get());
  }

  private boolean isCurrent() {
    return drawn.source().text().equals(session.document().get().text());
  }

  private void select(Diagram.Box box) {
    canvas.select(box, true);
    IndexRange place = box.node().place();
    if (place != null && isCurrent()) {
      session.focus().set(new Focus(place, Focus.Origin.TREE));
    }
  }

  /** Selects the narrowest node around the place. */
  private void follow(Focus focus) {
    if (focus.origin() == Focus.Origin.TREE && canvas.selected() != null) {
      return;
    }
    List<Diagram.Box> boxes = isCurrent() ? canvas.diagram().boxes() : List.of();
    canvas.select(
        boxes.stream()
            .filter(box -> box.node().widthAround(focus) < Integer.MAX_VALUE)
            .min(Comparator.comparingInt(box -> box.node().widthAround(focus)))
            .orElse(null),
        focus.origin() != Focus.Origin.RANKING);
  }
}
