package fan.ui.tree;

import java.util.List;
import javafx.css.CssMetaData;
import javafx.css.SimpleStyleableObjectProperty;
import javafx.css.Styleable;
import javafx.css.StyleableObjectProperty;
import javafx.css.StyleablePropertyFactory;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.layout.Region;
import javafx.scene.paint.Color;
import org.jspecify.annotations.Nullable;

/** Shows a diagram through a {@link Camera}, in colours from the style sheet. */
final class TreeCanvas extends Region {
  private static final StyleablePropertyFactory<TreeCanvas> STYLES =
      new StyleablePropertyFactory<>(Region.getClassCssMetaData());
  private static final List<CssMetaData<TreeCanvas, Color>> COLOURS =
      List.of(
          colour(0, "-tree-paper"),
          colour(1, "-tree-ink"),
          colour(2, "-tree-faint-ink"),
          colour(3, "-tree-box"),
          colour(4, "-tree-heat"),
          colour(5, "-tree-accent"));

  private final List<StyleableObjectProperty<Color>> colours =
      COLOURS.stream().map(this::colourProperty).toList();
  private final Canvas canvas = new Canvas();
  private final Camera camera = new Camera(this::requestLayout);
  private Diagram diagram = Diagram.EMPTY;
  private Diagram.@Nullable Box selected;

  TreeCanvas() {
    getStyleClass().add("tree-canvas");
    canvas.setManaged(false);
    getChildren().add(canvas);
  }

  private static CssMetaData<TreeCanvas, Color> colour(int position, String name) {
    return STYLES.createColorCssMetaData(name, tree -> tree.colours.get(position), Color.GRAY);
  }

  private StyleableObjectProperty<Color> colourProperty(CssMetaData<TreeCanvas, Color> style) {
    StyleableObjectProperty<Color> colour = new SimpleStyleableObjectProperty<>(style, Color.GRAY);
    colour.addListener((_, _, _) -> requestLayout());
    return colour;
  }

  @Override
  public List<CssMetaData<? extends Styleable, ?>> getCssMetaData() {
    return STYLES.getCssMetaData();
  }

  Palette palette() {
    List<Color> c = colours.stream().map(StyleableObjectProperty::get).toList();
    return new Palette(c.get(0), c.get(1), c.get(2), c.get(3), c.get(4), c.get(5));
  }

  Camera camera() {
    return camera;
  }

  Diagram diagram() {
    return diagram;
  }

  Diagram.@Nullable Box selected() {
    return selected;
  }

  void show(Diagram changed) {
    diagram = changed;
    selected = null;
    camera.aimAt(changed.width(), changed.height(), rootOf(changed));
  }

  void select(Diagram.@Nullable Box box, boolean reveal) {
    if (box != null && reveal) {
      camera.reveal(box.bounds());
    }
    selected = box;
    setAccessibleText(box == null ? "Dependence tree" : box.node().text());
    requestLayout();
  }

  private static Point2D rootOf(Diagram diagram) {
    return diagram.boxes().isEmpty() ? Point2D.ZERO : diagram.boxes().getFirst().centre();
  }

  @Override
  protected void layoutChildren() {
    canvas.setWidth(getWidth());
    canvas.setHeight(getHeight());
    camera.resize(getWidth(), getHeight());
    Palette palette = palette();
    GraphicsContext graphics = canvas.getGraphicsContext2D();
    graphics.setTransform(1, 0, 0, 1, 0, 0);
    graphics.setFill(palette.paper());
    graphics.fillRect(0, 0, getWidth(), getHeight());
    graphics.setTransform(camera.transform());
    Surface surface = new CanvasSurface(graphics);
    surface.draw(diagram, camera.view(), palette);
    if (selected != null) {
      Rectangle2D at = selected.bounds();
      surface.box(
          new Rectangle2D(
              at.getMinX() - 3, at.getMinY() - 3, at.getWidth() + 6, at.getHeight() + 6),
          selected.rounding() + 6,
          Color.TRANSPARENT,
          new Surface.Border(palette.accent(), 2.5, false));
    }
  }
}
