package fan.ui.run;

import fan.cost.formula.Numbers;
import fan.ui.support.Widgets;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.image.ImageView;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;

/** A sheet of two dimensions as a picture, from dark for its least value to light for its most. */
record SheetImage(WritableImage image, String legend) {
  private static final int SIDE = 768;
  private static final int NOT_FINITE = 0xFFFF00FF;
  private static final Color[] RAMP = {
    Color.web("#0b1433"), Color.web("#1f6f9f"), Color.web("#5cc8a1"), Color.web("#fdf6b2")
  };

  /** Reads the whole sheet, so it is not for the FX thread. The sheet must not be empty. */
  static SheetImage of(Sheet sheet) {
    DoubleSummaryStatistics range =
        IntStream.range(0, sheet.tensor().count())
            .mapToDouble(sheet::value)
            .filter(Double::isFinite)
            .summaryStatistics();
    int rows = sheet.rows();
    int columns = sheet.columns();
    double scale = (double) SIDE / Math.max(rows, columns);
    int width = Math.max(1, (int) (columns * scale));
    int height = Math.max(1, (int) (rows * scale));
    int[] shades = IntStream.range(0, 256).map(level -> shade(level / 256.0)).toArray();
    int[] pixels = new int[width * height];
    for (int at = 0; at < pixels.length; at++) {
      long row = (long) (at / width) * rows / height;
      long column = (long) (at % width) * columns / width;
      double value = sheet.value((int) (row * columns + column));
      double level = (value - range.getMin()) / (range.getMax() - range.getMin());
      pixels[at] = Double.isFinite(value) ? shades[(int) (255 * level)] : NOT_FINITE;
    }
    WritableImage image = new WritableImage(width, height);
    image
        .getPixelWriter()
        .setPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), pixels, 0, width);
    String legend =
        range.getCount() == 0
            ? "No value is finite."
            : "Dark is %s, light is %s."
                .formatted(Numbers.format(range.getMin()), Numbers.format(range.getMax()));
    return new SheetImage(image, legend);
  }

  private static int shade(double level) {
    double position = level * (RAMP.length - 1);
    Color colour = RAMP[(int) position].interpolate(RAMP[(int) position + 1], position % 1);
    return 0xFF000000
        | (int) (255 * colour.getRed()) << 16
        | (int) (255 * colour.getGreen()) << 8
        | (int) (255 * colour.getBlue());
  }

  Node view() {
    ImageView view = new ImageView(image);
    StackPane frame = Widgets.styled(new StackPane(view), "sheet-image");
    frame.setMinSize(0, 0);
    frame.setPrefSize(0, 0);
    view.setPreserveRatio(true);
    view.setAccessibleText(legend);
    view.fitWidthProperty().bind(frame.widthProperty());
    view.fitHeightProperty().bind(frame.heightProperty());
    return frame;
  }
}
