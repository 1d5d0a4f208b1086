package fan.core.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import fan.language.tree.Type;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What opens a NumPy {@code .npy} file.
 *
 * @param kind {@code b}, {@code i}, {@code u} or {@code f}: Boolean, signed, unsigned or floating
 * @param width the bytes of one element
 */
record NpyHeader(char kind, int width, ByteOrder order, boolean fortranOrder, List<Integer> shape) {
  private static final String MAGIC = "\u0093NUMPY";
  private static final int LONGEST = 1 << 20;
  private static final int ALIGNMENT = 64;
  private static final Pattern DESCRIPTION =
      Pattern.compile("['\"]descr['\"]\\s*:\\s*(\\[|['\"][^'\"]*)");
  private static final Pattern NUMERIC = Pattern.compile("[<>|=]?(b1|[iu][1248]|f[248])");
  private static final Pattern FORTRAN =
      Pattern.compile("['\"]fortran_order['\"]\\s*:\\s*(True|False)");
  private static final Pattern SHAPE =
      Pattern.compile("['\"]shape['\"]\\s*:\\s*\\(([\\d\\s,L]*)\\)");

  static NpyHeader of(Type.Scalar scalar, List<Integer> shape) {
    char kind =
        switch (scalar) {
          case INT -> 'i';
          case WORD -> 'u';
          case REAL -> 'f';
          case BOOL -> 'b';
        };
    return new NpyHeader(kind, kind == 'b' ? 1 : 8, ByteOrder.LITTLE_ENDIAN, false, shape);
  }

  static NpyHeader read(InputStream in) throws IOException, BadValue {
    String start = new String(in.readNBytes(MAGIC.length() + 2), ISO_8859_1);
    if (!start.startsWith(MAGIC) || start.length() < MAGIC.length() + 2) {
      throw new BadValue("this is not a .npy file; write one with numpy.save");
    }
    byte[] lengthBytes = new byte[4];
    in.readNBytes(lengthBytes, 0, start.charAt(MAGIC.length()) == 1 ? 2 : 4);
    int length = ByteBuffer.wrap(lengthBytes).order(ByteOrder.LITTLE_ENDIAN).getInt();
    String text = new String(in.readNBytes(Math.clamp(length, 0, LONGEST)), ISO_8859_1);

    String description = field(DESCRIPTION, text).substring(1);
    Matcher numeric = NUMERIC.matcher(description);
    if (!numeric.matches()) {
      throw new BadValue(
          "it holds %s; save an array of numbers or booleans"
              .formatted(
                  description.isEmpty()
                      ? "records"
                      : description.contains("O")
                          ? "pickled objects, which are never loaded"
                          : "elements of type " + description));
    }
    return new NpyHeader(
        numeric.group(1).charAt(0),
        numeric.group(1).charAt(1) - '0',
        description.startsWith(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN,
        field(FORTRAN, text).equals("True"),
        sizes(field(SHAPE, text)));
  }

  private static String field(Pattern pattern, String text) throws BadValue {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.find()) {
      throw new BadValue("its header is damaged");
    }
    return matcher.group(1);
  }

  private static List<Integer> sizes(String text) throws BadValue {
    List<Integer> sizes = new ArrayList<>();
    Matcher digits = Pattern.compile("\\d+").matcher(text);
    try {
      for (int count = 1; digits.find(); count = Math.multiplyExact(count, sizes.getLast())) {
        sizes.add(Integer.valueOf(digits.group()));
      }
    } catch (NumberFormatException | ArithmeticException _) {
      throw new BadValue("its shape (" + text + ") is too large: an array has under 2^31 elements");
    }
    return sizes;
  }

  int count() {
    return shape.stream().reduce(1, Math::multiplyExact);
  }

  /** As Python writes a tuple. */
  String shapeText() {
    return shape.stream()
        .map(String::valueOf)
        .collect(joining(", ", "(", shape.size() == 1 ? ",)" : ")"));
  }

  /** In version 1.0 of the format, for a header from {@link #of}. */
  byte[] bytes() {
    String fields =
        "{'descr': '%s%s%s', 'fortran_order': False, 'shape': %s, }"
            .formatted(width == 1 ? "|" : "<", kind, width, shapeText());
    int opening = MAGIC.length() + 4;
    String text =
        fields + " ".repeat(Math.floorMod(-(opening + fields.length() + 1), ALIGNMENT)) + "\n";
    return (MAGIC + "\1\0" + (char) (text.length() % 256) + (char) (text.length() / 256) + text)
        .getBytes(ISO_8859_1);
  }
}
