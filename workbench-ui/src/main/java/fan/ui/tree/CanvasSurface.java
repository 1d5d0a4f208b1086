package fan.ui.tree;

import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;

/** Draws on a canvas, which unlike a node for each box stays quick for thousands of them. */
record CanvasSurface(GraphicsContext graphics) implements Surface {
  private static final Font PLAIN = Font.font("Monospaced", Diagram.FONT_SIZE);
  private static final Font BOLD = Font.font("Monospaced", FontWeight.BOLD, Diagram.FONT_SIZE);
  private static final double SMALLEST_LEGIBLE_ZOOM = 0.3;

  @Override
  public void curve(List<Point2D> route, Color colour) {
    stroke(new Border(colour, 1.2, false));
    graphics.beginPath();
    Point2D from = route.getFirst();
    graphics.moveTo(from.getX(), from.getY());
    for (Point2D to : route.subList(1, route.size())) {
      double middle = from.midpoint(to).getY();
      graphics.bezierCurveTo(from.getX(), middle, to.getX(), middle, to.getX(), to.getY());
      from = to;
    }
    graphics.stroke();
  }

  @Override
  public void box(Rectangle2D at, double rounding, Color fill, Border border) {
    graphics.setFill(fill);
    graphics.fillRoundRect(
        at.getMinX(), at.getMinY(), at.getWidth(), at.getHeight(), rounding, rounding);
    stroke(border);
    graphics.strokeRoundRect(
        at.getMinX(), at.getMinY(), at.getWidth(), at.getHeight(), rounding, rounding);
  }

  @Override
  public void text(String text, Point2D start, Color colour, boolean bold) {
    if (graphics.getTransform().getMxx() >= SMALLEST_LEGIBLE_ZOOM) {
      graphics.setFill(colour);
      graphics.setFont(bold ? BOLD : PLAIN);
      graphics.fillText(text, start.getX(), start.getY());
    }
  }

  private void stroke(Border border) {
    graphics.setStroke(border.colour());
    graphics.setLineWidth(border.width());
    graphics.setLineDashes(border.dashed() ? new double[] {4, 5} : new double[0]);
  }
}
