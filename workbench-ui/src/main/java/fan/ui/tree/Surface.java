package fan.ui.tree;

import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.paint.Color;

/** Something to draw a tree on. The screen, PNG and SVG share {@link #draw}, so they look alike. */
interface Surface {

  /** How the edge of a box is drawn. */
  record Border(Color colour, double width, boolean dashed) {}

  /** Joins the points with vertical S-curves. */
  void curve(List<Point2D> route, Color colour);

  void box(Rectangle2D bounds, double rounding, Color fill, Border border);

  /** The point is the left end of the baseline. */
  void text(String text, Point2D start, Color colour, boolean bold);

  /** Draws the part of a diagram that lies in view. */
  default void draw(Diagram diagram, Rectangle2D view, Palette palette) {
    for (Diagram.Edge edge : diagram.edges()) {
      if (edge.route().getLast().getY() >= view.getMinY()
          && edge.route().getFirst().getY() <= view.getMaxY()) {
        curve(edge.route(), palette.lines());
      }
    }
    for (Diagram.Box box : diagram.boxes()) {
      if (box.bounds().intersects(view)) {
        drawBox(box, palette);
      }
    }
  }

  private void drawBox(Diagram.Box box, Palette palette) {
    TreeNode node = box.node();
    Border border =
        node.sequential()
            ? new Border(palette.ink(), 2, true)
            : new Border(palette.lines(), 1, false);
    box(box.bounds(), box.rounding(), palette.fillOf(node), border);

    boolean skeleton = node.kind() == TreeNode.Kind.SKELETON;
    Point2D at = box.centre().add(-Diagram.widthOf(node.text()) / 2, Diagram.FONT_SIZE / 3);
    text(node.prefix(), at, palette.ink(), false);
    at = at.add(Diagram.widthOf(node.prefix()), 0);
    text(node.label(), at, skeleton ? palette.ink() : palette.faintInk(), skeleton);
    text(node.suffix(), at.add(Diagram.widthOf(node.label()), 0), palette.ink(), false);
  }
}
