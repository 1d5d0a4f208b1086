package fan.ui.tree;

import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.transform.Affine;

/** Which part of a diagram is in view, and how large. It frames the diagram until it is moved. */
final class Camera {
  private static final double LEGIBLE_ZOOM = 0.7;
  private static final double LARGEST_FIT = 1.3;
  private static final double LARGEST_ZOOM = 4;

  private final Runnable onMove;
  private Point2D screen = new Point2D(1, 1);
  private Point2D content = new Point2D(1, 1);
  private Point2D root = Point2D.ZERO;
  private Point2D centre = Point2D.ZERO;
  private double zoom = 1;
  private boolean framing = true;

  Camera(Runnable onMove) {
    this.onMove = onMove;
  }

  /**
   * A new diagram. The view stays where the user put it only if the diagram is too large to fit.
   */
  void aimAt(double width, double height, Point2D newRoot) {
    Point2D shift = newRoot.subtract(root);
    content = new Point2D(width, height);
    root = newRoot;
    if (framing || fittingZoom() >= LEGIBLE_ZOOM) {
      framing = true;
      frame();
      onMove.run();
    } else {
      moveTo(centre.add(shift), zoom);
    }
  }

  void resize(double width, double height) {
    screen = new Point2D(Math.max(1, width), Math.max(1, height));
    if (framing) {
      frame();
    }
  }

  /** The whole diagram, however small that makes it. */
  void fit() {
    moveTo(content.multiply(0.5), fittingZoom());
    framing = zoom >= LEGIBLE_ZOOM;
  }

  /** Drags the diagram by so many pixels. */
  void pan(Point2D pixels) {
    moveTo(centre.subtract(pixels.multiply(1 / zoom)), zoom);
  }

  void zoomBy(double factor) {
    zoomBy(factor, screen.multiply(0.5));
  }

  /** What is under the given pixel stays there. */
  void zoomBy(double factor, Point2D pixel) {
    double changed = Math.clamp(zoom * factor, Math.min(0.25, fittingZoom()), LARGEST_ZOOM);
    Point2D fixed = toDiagram(pixel);
    moveTo(fixed.add(centre.subtract(fixed).multiply(zoom / changed)), changed);
  }

  void reveal(Rectangle2D box) {
    if (!view().contains(box)) {
      Point2D corner = new Point2D(box.getMinX(), box.getMinY());
      moveTo(corner.midpoint(box.getMaxX(), box.getMaxY()), zoom);
    }
  }

  Point2D toDiagram(Point2D pixel) {
    return centre.add(pixel.subtract(screen.multiply(0.5)).multiply(1 / zoom));
  }

  Rectangle2D view() {
    Point2D corner = toDiagram(Point2D.ZERO);
    return new Rectangle2D(
        corner.getX(), corner.getY(), screen.getX() / zoom, screen.getY() / zoom);
  }

  Affine transform() {
    Point2D corner = toDiagram(Point2D.ZERO).multiply(-zoom);
    return new Affine(zoom, 0, corner.getX(), 0, zoom, corner.getY());
  }

  /** All of it if it can then be read, and otherwise its top. */
  private void frame() {
    zoom = fittingZoom();
    centre = content.multiply(0.5);
    if (zoom < LEGIBLE_ZOOM) {
      zoom = 0.9;
      boolean narrow = content.getX() * zoom <= screen.getX();
      centre = new Point2D(narrow ? centre.getX() : root.getX(), screen.getY() / zoom / 2);
    }
  }

  private double fittingZoom() {
    double fitting = Math.min(screen.getX() / content.getX(), screen.getY() / content.getY());
    return Math.min(fitting, LARGEST_FIT);
  }

  private void moveTo(Point2D wanted, double newZoom) {
    framing = false;
    zoom = newZoom;
    centre =
        new Point2D(
            Math.clamp(wanted.getX(), 0, content.getX()),
            Math.clamp(wanted.getY(), 0, content.getY()));
    onMove.run();
  }
}
