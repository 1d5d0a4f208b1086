package fan.ui.tree;

import java.util.List;
import java.util.Optional;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** A dependence tree that has been laid out. The first box is the root. */
record Diagram(List<Box> boxes, List<Edge> edges, double width, double height) {
  static final Diagram EMPTY = new Diagram(List.of(), List.of(), 1, 1);

  static final double FONT_SIZE = 12;

  /** The text is monospaced, so it is measured without the FX thread. */
  static final double CHARACTER_WIDTH = 0.61 * FONT_SIZE;

  record Box(TreeNode node, Rectangle2D bounds) {
    Point2D centre() {
      return new Point2D(
          bounds.getMinX() + bounds.getWidth() / 2, bounds.getMinY() + bounds.getHeight() / 2);
    }

    /** The diameter of its corners. */
    double rounding() {
      return switch (node.kind()) {
        case SKELETON -> 8;
        case FUNCTION -> bounds.getHeight();
        case PORT, REFERENCE -> 0;
      };
    }
  }

  /** From a box down to one that it reads, through points that vertical S-curves join. */
  record Edge(int reader, int read, List<Point2D> route) {}

  static double widthOf(String text) {
    // Ideographs take two cells.
    return CHARACTER_WIDTH * text.codePoints().map(c -> c >= 0x2E80 ? 2 : 1).sum();
  }

  Optional<Box> boxAt(Point2D point) {
    return boxes.stream().filter(box -> box.bounds().contains(point)).findFirst();
  }

  /** The nearest box in a direction, where a step to the side counts for more than one ahead. */
  Optional<Box> neighbour(Box from, Point2D direction) {
    Box best = null;
    double least = Double.POSITIVE_INFINITY;
    for (Box box : boxes) {
      Point2D offset = box.centre().subtract(from.centre());
      double ahead = offset.dotProduct(direction);
      double aside = offset.subtract(direction.multiply(ahead)).magnitude();
      double distance = ahead + aside * (direction.getX() == 0 ? 0.3 : 10);
      if (ahead > 1 && distance < least) {
        best = box;
        least = distance;
      }
    }
    return Optional.ofNullable(best);
  }
}
