package fan.ui.tree;

import java.util.Optional;
import java.util.function.Consumer;
import javafx.geometry.Point2D;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;

/** Pans, zooms and selects in a tree, with the mouse or the keys. */
final class TreeInput {
  static final double ZOOM_STEP = 1.25;
  private static final double PAN_STEP = 60;

  private final TreeCanvas canvas;
  private final Consumer<Diagram.Box> onSelect;
  private final Tooltip tip = new Tooltip();
  private Point2D dragged = Point2D.ZERO;

  TreeInput(TreeCanvas canvas, Consumer<Diagram.Box> onSelect) {
    this.canvas = canvas;
    this.onSelect = onSelect;
    tip.getStyleClass().add("hint");
  }

  void install() {
    Camera camera = canvas.camera();
    canvas.setFocusTraversable(true);
    canvas.setOnKeyPressed(this::onKey);
    canvas.setOnMouseMoved(this::describe);
    canvas.setOnMouseExited(_ -> tip.hide());
    canvas.setOnZoom(pinch -> camera.zoomBy(pinch.getZoomFactor()));
    canvas.setOnScroll(wheel ->
        camera.zoomBy(
            Math.pow(ZOOM_STEP, wheel.getDeltaY() / 40), new Point2D(wheel.getX(), wheel.getY())));
    canvas.setOnMousePressed(press -> {
      tip.hide();
      canvas.requestFocus();
      dragged = pixelOf(press);
    });
    canvas.setOnMouseDragged(drag -> {
      camera.pan(pixelOf(drag).subtract(dragged));
      dragged = pixelOf(drag);
    });
    canvas.setOnMouseClicked(
        click -> boxUnder(click).filter(_ -> click.isStillSincePress()).ifPresent(onSelect));
  }

  private static Point2D pixelOf(MouseEvent event) {
    return new Point2D(event.getX(), event.getY());
  }

  private Optional<Diagram.Box> boxUnder(MouseEvent event) {
    return canvas.diagram().boxAt(canvas.camera().toDiagram(pixelOf(event)));
  }

  private void describe(MouseEvent move) {
    boxUnder(move)
        .ifPresentOrElse(
            box -> {
              tip.setText(box.node().description().get());
              tip.show(canvas, move.getScreenX() + 14, move.getScreenY() + 18);
            },
            tip::hide);
  }

  private void onKey(KeyEvent key) {
    if (key.isShortcutDown() || key.isAltDown()) {
      return;
    }
    switch (key.getCode()) {
      case UP -> go(new Point2D(0, -1), key);
      case DOWN -> go(new Point2D(0, 1), key);
      case LEFT -> go(new Point2D(-1, 0), key);
      case RIGHT -> go(new Point2D(1, 0), key);
      case PLUS, ADD, EQUALS -> canvas.camera().zoomBy(ZOOM_STEP);
      case MINUS, SUBTRACT -> canvas.camera().zoomBy(1 / ZOOM_STEP);
      case DIGIT0, HOME -> canvas.camera().fit();
      default -> {
        return;
      }
    }
    key.consume();
  }

  private void go(Point2D direction, KeyEvent key) {
    Diagram diagram = canvas.diagram();
    Diagram.Box from = canvas.selected();
    if (key.isShiftDown()) {
      canvas.camera().pan(direction.multiply(-PAN_STEP));
    } else if (from == null) {
      diagram.boxes().stream().findFirst().ifPresent(onSelect);
    } else {
      diagram.neighbour(from, direction).ifPresent(onSelect);
    }
  }
}
