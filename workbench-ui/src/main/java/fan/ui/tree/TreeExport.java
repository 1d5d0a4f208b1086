package fan.ui.tree;

import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import javafx.geometry.Rectangle2D;
import javafx.scene.SnapshotParameters;
import javafx.scene.canvas.Canvas;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import javax.imageio.ImageIO;

/** A whole tree as a PNG picture or a Graphviz graph. */
final class TreeExport {
  /** A canvas is one texture, and graphics cards limit its sides. */
  private static final double LONGEST_SIDE = 8000;

  private static final double MOST_PIXELS = 16e6;

  private TreeExport() {}

  /** At twice the size on screen, where that fits. */
  static Image picture(Diagram diagram, Palette palette) {
    double width = diagram.width();
    double height = diagram.height();
    double largest =
        Math.min(LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
    double zoom = Math.min(2, largest);
    Canvas canvas = new Canvas(Math.ceil(width * zoom), Math.ceil(height * zoom));
    canvas.getGraphicsContext2D().scale(zoom, zoom);
    new CanvasSurface(canvas.getGraphicsContext2D())
        .draw(diagram, new Rectangle2D(0, 0, width, height), palette);
    SnapshotParameters parameters = new SnapshotParameters();
    parameters.setFill(palette.paper());
    return canvas.snapshot(parameters, null);
  }

  static byte[] png(Image picture) throws IOException {
    int width = (int) picture.getWidth();
    int height = (int) picture.getHeight();
    int[] pixels = new int[width * height];
    picture
        .getPixelReader()
        .getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    image.setRGB(0, 0, width, height, pixels, 0, width);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    ImageIO.write(image, "png", bytes);
    return bytes.toByteArray();
  }

  static String dot(Diagram diagram, Palette palette) {
    StringBuilder dot = new StringBuilder("digraph dependences {\n  ordering=out;\n");
    String ink = SvgSurface.hex(palette.ink());
    dot.append("  bgcolor=\"%s\";\n".formatted(SvgSurface.hex(palette.paper())));
    dot.append(
        "  node [fontname=monospace, color=\"%s\", fontcolor=\"%s\"];\n".formatted(ink, ink));
    dot.append("  edge [color=\"%s\"];\n".formatted(ink));
    for (int id = 0; id < diagram.boxes().size(); id++) {
      TreeNode node = diagram.boxes().get(id).node();
      dot.append(
          "  n%s [label=\"%s\", shape=%s, style=\"filled%s\", fillcolor=\"%s\"];\n"
              .formatted(
                  id,
                  escape(node.text()),
                  node.kind() == TreeNode.Kind.FUNCTION ? "ellipse" : "box",
                  node.sequential() ? ",dashed" : "",
                  SvgSurface.hex(palette.fillOf(node))));
    }
    diagram.edges().forEach(e -> dot.append("  n%s -> n%s;\n".formatted(e.reader(), e.read())));
    return dot.append("}\n").toString();
  }

  /**
   * Graphviz reads both backslash escapes and entities in a label, and lambdas have backslashes.
   */
  private static String escape(String text) {
    return text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;");
  }
}
