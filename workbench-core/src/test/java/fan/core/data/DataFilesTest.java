package fan.core.data;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;
import static fan.language.tree.Type.Scalar.REAL;
import static fan.language.tree.Type.Scalar.WORD;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import fan.language.data.Data;
import fan.language.source.FanException;
import fan.language.tree.Type;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataFilesTest {
  private static final Type INTS = new Type.Array(1, INT);
  private static final Type REALS = new Type.Array(1, REAL);
  private static final Type WORDS = new Type.Array(1, WORD);
  private static final Type MATRIX = new Type.Array(2, INT);
  private static final Type PAIRS = new Type.Array(1, new Type.Tuple(List.of(INT, INT)));

  @TempDir Path folder;

  private static Data literal(String json, Type type) {
    return DataFiles.literalOrFile("x", json, type);
  }

  private Path file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private Path npy(String descr, String order, String shape, String hex) throws IOException {
    String header =
        "{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n".formatted(descr, order, shape);
    String data = new String(HexFormat.of().parseHex(hex), ISO_8859_1);
    String bytes = "\u0093NUMPY\1\0" + (char) header.length() + "\0" + header + data;
    return Files.writeString(folder.resolve("a.npy"), bytes, ISO_8859_1);
  }

  static Stream<Arguments> values() {
    return Stream.of(
        arguments("-9223372036854775808", INT),
        arguments("[0, 18446744073709551615]", WORDS),
        arguments("[0.1, -0.0, 1.0E300, \"NaN\", \"-Infinity\"]", REALS),
        arguments("[true, false]", new Type.Array(1, BOOL)),
        arguments("[]", INTS),
        arguments("[7]", INTS),
        arguments("[[1, 2, 3], [4, 5, 6]]", MATRIX),
        arguments("[[1], [2]]", new Type.Array(1, INTS)),
        arguments("[[1, 2], [3, 4], [5, 6]]", PAIRS),
        arguments(Arrays.toString(LongStream.range(0, 140_000).toArray()), INTS));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("values")
  void everyFormatGivesBackWhatWasWritten(String json, Type type) {
    for (String name : List.of("a.json", "a.csv", "a.tsv", "a.NPY")) {
      DataFiles.write(folder.resolve(name), literal(json, type));
      assertThat(JsonText.of(DataFiles.read(folder.resolve(name), type))).as(name).isEqualTo(json);
    }
  }

  @Test
  void onlyJsonHoldsArraysInsideTuples() {
    Type type = new Type.Array(1, new Type.Tuple(List.of(INTS, BOOL, REALS)));
    String json = "[[[1, 2], true, [0.5]], [[3, 4], false, [1.5]]]";
    Data data = literal(json, type);
    assertThat(JsonText.of(data)).isEqualTo(json);
    assertThatThrownBy(() -> DataFiles.write(folder.resolve("a.npy"), data))
        .hasMessageContaining("use .json");
  }

  static Stream<Arguments> badLiterals() {
    return Stream.of(
        arguments("[1, 2.5]", INTS, "input x:1:5: error: expected an Int"),
        arguments("[1,\n null]", INTS, "input x:2:2: error: expected an Int"),
        arguments("[\"1\"]", INTS, "found a string"),
        arguments("[9223372036854775808]", INTS, "out of the range"),
        arguments("[-1]", WORDS, "out of the range"),
        arguments("[18446744073709551616]", WORDS, "out of the range"),
        arguments("[9007199254740993]", REALS, "a Real cannot hold"),
        arguments("[1e999]", REALS, "out of the range"),
        arguments("[1e999999999]", INTS, "expected an Int"),
        arguments("[[1, 2], [3]]", MATRIX, "one shape"),
        arguments("[[1, 2, 3]]", PAIRS, "a longer list"),
        arguments("3", INTS, "expected an array"),
        arguments("", INT, "found nothing"),
        arguments("[1, 2", INTS, "this is not JSON"),
        arguments("[1] [2]", INTS, "more after"),
        arguments("missing.csv", INTS, "no such file"),
        arguments("numbers.txt", INTS, "must end in"));
  }

  @ParameterizedTest
  @MethodSource("badLiterals")
  void aBadLiteralIsRefused(String json, Type type, String message) {
    assertThatThrownBy(() -> literal(json, type))
        .isInstanceOf(FanException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1\n2\n3",
        "1,2,3\n",
        "1; 2; 3\n",
        "1,0;2,000;3\n",
        "# Exported today\n# By a script\n1\n2\n3\n",
        "1,\n  \n2,\n3,\n",
        "x\r\n1\r\n2\r\n3\r\n",
        "\uFEFF1\n\n2.0\n\"3\"\n\n"
      })
  void aColumnOrARowIsAnArray(String text) throws IOException {
    assertThat(JsonText.of(DataFiles.read(file("a.csv", text), INTS))).isEqualTo("[1, 2, 3]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "item,price\ntea,1\n\"a;b\",2\n",
        "\uFEFFPrice;item\n1;tea\n;\n2;jam\n",
        "Prices, by item\n\nitem\tprice\ntea\t1\njam\t2"
      })
  void aColumnIsPickedByItsHeading(String text) throws IOException {
    assertThat(JsonText.of(literal(file("t.csv", text) + ":price", INTS))).isEqualTo("[1, 2]");
  }

  static Stream<Arguments> badTables() {
    return Stream.of(
        arguments("a,b\n1,2\n3,x\n", MATRIX, "a.csv:3:3: error: in row 3, column 2"),
        arguments("1,2\n3,\n", MATRIX, "found nothing"),
        arguments("1\n\"\"\n3\n", INTS, "row 2"),
        arguments("NA\n1\n", INTS, "row 1"),
        arguments("1d\n1\n", REALS, "row 1"),
        arguments("a\nb\n1\n", INTS, "row 2"),
        arguments("1,\n2,3\n", MATRIX, "row 1, column 2"),
        arguments("a,b\n1,\n2,\n", MATRIX, "row 2, column 2"),
        arguments("1,2\nTotal,3\n", MATRIX, "looks like a total"),
        arguments("0,1\n2.5,3.5\n", new Type.Array(2, REAL), "may be a header"),
        arguments("0\n2.5\n3.0\n", REALS, "may be a header"),
        arguments(",a,b\n0,5,6\n1,7,8\n", MATRIX, "may only number the rows"),
        arguments("1,2\n3\n", MATRIX, "one shape"),
        arguments("1,234;2\n", REALS, "no separator of thousands"),
        arguments("1,5;1.234\n", REALS, "a point is ambiguous"),
        arguments("1\n\u22124\n", INTS, "U+2212"),
        arguments("1,5\n2,5\n", REALS, "pick a column"));
  }

  @ParameterizedTest
  @MethodSource("badTables")
  void aBadCellIsAnErrorWithItsPlace(String text, Type type, String message) throws IOException {
    Path table = file("a.csv", text);
    assertThatThrownBy(() -> DataFiles.read(table, type)).hasMessageContaining(message);
  }

  static Stream<Arguments> numpyArrays() {
    return Stream.of(
        arguments("'|i1'", "False", "(2,)", "ff02", INTS, "[-1, 2]"),
        arguments("'|u1'", "False", "(2,)", "ff02", REALS, "[255.0, 2.0]"),
        arguments("'>u2'", "False", "(1,)", "ff01", INTS, "[65281]"),
        arguments("'<i4'", "False", "()", "feffffff", INT, "-2"),
        arguments("'<f2'", "False", "(1,)", "003e", REALS, "[1.5]"),
        arguments("'>f4'", "False", "(1,)", "40400000", INTS, "[3]"),
        arguments("'>f8'", "False", "(1,)", "3ff8000000000000", REALS, "[1.5]"),
        arguments("'|i1'", "True", "(2, 3)", "010402050306", MATRIX, "[[1, 2, 3], [4, 5, 6]]"));
  }

  @ParameterizedTest
  @MethodSource("numpyArrays")
  void readsNpyOfAnyWidthAndOrder(
      String descr, String order, String shape, String hex, Type type, String json)
      throws IOException {
    assertThat(JsonText.of(DataFiles.read(npy(descr, order, shape, hex), type))).isEqualTo(json);
  }

  static Stream<Arguments> badNumpyArrays() {
    return Stream.of(
        arguments("'|O'", "(1,)", "00", "pickled"),
        arguments("[('a', '<i4')]", "(1,)", "00000000", "records"),
        arguments("'<i8'", "(2000000000,)", "00", "cut short"),
        arguments("'<i8'", "(99999, 99999)", "00", "too large"),
        arguments("'|i1'", "(1, 1)", "00", "shape (1, 1)"),
        arguments("'>i8'", "(1,)", "0020000000000001", "at index [0], a Real cannot hold"));
  }

  @ParameterizedTest
  @MethodSource("badNumpyArrays")
  void refusesNpyThatDoesNotFit(String descr, String shape, String hex, String message)
      throws IOException {
    Path file = npy(descr, "False", shape, hex);
    assertThatThrownBy(() -> DataFiles.read(file, REALS)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.json", "a.csv", "a.npy"})
  void aDamagedFileIsReadOrRefusedInTheUsersTerms(String name) throws IOException {
    Path file = folder.resolve(name);
    DataFiles.write(file, literal("[[1, 20, 3], [-4, 5, 600]]", MATRIX));
    byte[] whole = Files.readAllBytes(file);
    Random random = new Random(1);
    int refused = 0;
    for (int trial = 0; trial < 300; trial++) {
      byte[] damaged =
          Arrays.copyOf(whole, whole.length - (trial % 3 == 0 ? random.nextInt(9) : 0));
      damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(trial % 2 == 0 ? 256 : 60);
      Files.write(file, damaged);
      try {
        DataFiles.read(file, MATRIX);
      } catch (FanException e) {
        assertThat(e.getMessage()).contains(name);
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(100);
  }

  @Test
  void anImageIsAMatrixOfGreys() {
    Path image = folder.resolve("a.png");
    for (String json : List.of("[[0, 51, 200], [1, 128, 255]]", "[[0, 300], [65535, 7]]")) {
      DataFiles.write(image, literal(json, MATRIX));
      assertThat(JsonText.of(DataFiles.read(image, MATRIX))).isEqualTo(json);
    }
    DataFiles.write(image, literal("[[0.2, 1]]", new Type.Array(2, REAL)));
    assertThat(JsonText.of(DataFiles.read(image, MATRIX))).isEqualTo("[[51, 255]]");
    assertThat(JsonText.of(DataFiles.read(image, new Type.Array(2, BOOL))))
        .isEqualTo("[[false, true]]");
    assertThatThrownBy(() -> DataFiles.write(image, literal("[[1, -1]]", MATRIX)))
        .hasMessageContaining("-1 at [0, 1]");
  }

  @Test
  void aColourImageIsReadAsItsBrightness() throws IOException {
    BufferedImage colours = new BufferedImage(2, 1, BufferedImage.TYPE_INT_ARGB);
    colours.setRGB(0, 0, 0xffff0000);
    colours.setRGB(1, 0, 0xff404040);
    Path image = folder.resolve("a.png");
    ImageIO.write(colours, "png", image.toFile());
    assertThat(JsonText.of(DataFiles.read(image, MATRIX))).isEqualTo("[[76, 64]]");
  }

  @Test
  void aFailedWriteLeavesTheOldFileAndNothingElse() throws IOException {
    Path file = file("kept.txt", "old");
    assertThatThrownBy(() ->
            AtomicFile.write(
                file,
                out -> {
                  out.write("new".getBytes(UTF_8));
                  throw new IOException("disk full");
                }))
        .hasMessageContaining("disk full");
    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("kept.txt");
  }

  @Test
  void writingThroughALinkKeepsTheLink() throws IOException {
    Path file = file("real.txt", "old");
    Path link = Files.createSymbolicLink(folder.resolve("link.txt"), file);
    AtomicFile.write(link, "new");
    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
  }
}
