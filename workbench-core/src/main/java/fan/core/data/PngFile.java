package fan.core.data;

import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.source.FanException;
import fan.language.tree.Type;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;

/**
 * An image as a two-dimensional array of greys, from black to white: whole numbers up to 255 (or
 * 65535, in 16 bits), Reals from 0 to 1, or False and True.
 */
final class PngFile {
  private static final int WHITE_IN_8_BITS = 255;
  private static final int WHITE_IN_16_BITS = 65535;

  private PngFile() {}

  static Data read(Path file, Grid grid) throws IOException {
    BufferedImage image;
    try (InputStream in = Files.newInputStream(file)) {
      image = ImageIO.read(in);
    }
    if (image == null) {
      throw new FanException(null, file + ": this is not a PNG image");
    }
    boolean deep = image.getSampleModel().getSampleSize(0) > Byte.SIZE;
    int white = deep ? WHITE_IN_16_BITS : WHITE_IN_8_BITS;
    Type.Scalar scalar = grid.components().getFirst();
    Tensor greys = Tensor.allocate(scalar, List.of(image.getHeight(), image.getWidth()));
    for (int y = 0; y < image.getHeight(); y++) {
      for (int x = 0; x < image.getWidth(); x++) {
        long grey = greyAt(image, x, y);
        greys.setBits(
            y * image.getWidth() + x,
            switch (scalar) {
              case INT, WORD -> grey;
              case REAL -> Double.doubleToRawLongBits((double) grey / white);
              case BOOL -> 2 * grey > white ? 1 : 0;
            });
      }
    }
    return new Data(grid.type(), List.of(greys));
  }

  /** From the stored samples: asking for a grey pixel's colour would apply a gamma curve. */
  private static long greyAt(BufferedImage image, int x, int y) {
    var samples = image.getRaster();
    int first = samples.getSample(x, y, 0);
    if (image.getColorModel() instanceof IndexColorModel palette) {
      return luma(palette.getRed(first), palette.getGreen(first), palette.getBlue(first));
    }
    return image.getColorModel().getNumColorComponents() == 1
        ? first
        : luma(first, samples.getSample(x, y, 1), samples.getSample(x, y, 2));
  }

  /** With the weights of ITU-R BT.601. */
  private static long luma(int red, int green, int blue) {
    return Math.round(0.299 * red + 0.587 * green + 0.114 * blue);
  }

  static void write(Path file, Tensor greys, OutputStream out) throws IOException {
    if (greys.count() == 0) {
      throw new FanException(null, file + ": an image cannot be empty; use .json or .npy");
    }
    int width = greys.shape().getLast();
    int[] samples = IntStream.range(0, greys.count()).map(at -> sample(file, greys, at)).toArray();
    boolean deep = IntStream.of(samples).anyMatch(sample -> sample > WHITE_IN_8_BITS);
    BufferedImage image =
        new BufferedImage(
            width,
            greys.shape().getFirst(),
            deep ? BufferedImage.TYPE_USHORT_GRAY : BufferedImage.TYPE_BYTE_GRAY);
    image.getRaster().setSamples(0, 0, width, image.getHeight(), 0, samples);
    ImageIO.write(image, "png", out);
  }

  private static int sample(Path file, Tensor greys, int at) {
    long bits = greys.bits(at);
    boolean real = greys.scalar() == Type.Scalar.REAL;
    double sample =
        switch (greys.scalar()) {
          case INT, WORD -> (double) bits;
          case REAL -> Math.rint(Double.longBitsToDouble(bits) * WHITE_IN_8_BITS);
          case BOOL -> (double) bits * WHITE_IN_8_BITS;
        };
    if (sample >= 0 && sample <= (real ? WHITE_IN_8_BITS : WHITE_IN_16_BITS)) {
      return (int) sample;
    }
    int width = greys.shape().getLast();
    throw new FanException(
        null,
        "%s: the value %s at [%d, %d] is no grey; scale the array to the range 0 to %d"
            .formatted(
                file,
                Scalars.format(bits, greys.scalar()),
                at / width,
                at % width,
                real ? 1 : WHITE_IN_8_BITS));
  }
}
