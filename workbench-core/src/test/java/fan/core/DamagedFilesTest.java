package fan.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import fan.catalog.Catalog;
import fan.core.data.DataFiles;
import fan.core.workspace.WorkspaceFile;
import fan.cost.machine.MachineFile;
import fan.cost.machine.Machines;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.tree.Type;
import fan.rewrite.file.RuleFile;
import fan.rewrite.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file of any kind is read, or refused by name; it never crashes its reader. */
class DamagedFilesTest {
  private static final int ROUNDS = Integer.getInteger("fan.mutations", 300);
  private static final Type TABLE = new Type.Array(2, Type.Scalar.INT);
  private static final List<Type> TYPES =
      List.of(
          TABLE,
          Type.Scalar.WORD,
          new Type.Array(1, new Type.Array(1, Type.Scalar.REAL)),
          new Type.Array(1, new Type.Tuple(List.of(Type.Scalar.BOOL, Type.Scalar.REAL))));
  private static final List<String> SPARE_PARTS =
      List.of(
          "(",
          ")",
          "[",
          "]",
          "{",
          "\"",
          "'",
          ",",
          ";",
          "\t",
          "\n",
          "\r\n",
          " ",
          "-",
          "#",
          "=",
          "\0",
          "0",
          "1e999",
          "2147483648",
          "99999999999999999999",
          "null",
          " where ",
          " if ",
          " or ");
  private static final String RULES =
      """
      rule SR "A scan and a reduce"  -- a comment
        from reduce op2 (scanL op1 a)
        to   proj1 (reduce op3 (pair (a, a)))
        if   associative op1, distributes op1 op2
        where
          op3 (a1, b1) (a2, b2) = (op2 a1 (op1 b1 a2), op1 b1 b2);
      rule twice "Two maps"
        from map f (map g x)
        to   map (f . g) x
      """;
  private static final String SCRIPT =
      """
      CS-CM  -- a comment
      M#AM-M# at ds #2
      try SR-ARA
      repeat (M#M-M# or AR-RA backwards)
      optimize
      """;

  @TempDir Path folder;

  @Test
  void rules() throws IOException {
    damageText("my.rules", RULES, source -> RuleFile.read(source).size());
  }

  @Test
  void scripts() throws IOException {
    damageText("my.script", SCRIPT, source -> Script.parse(source, Catalog.rules()));
  }

  @Test
  void machines() throws IOException {
    damageText("my.toml", MachineFile.print(Machines.named("laptop")), MachineFile::parse);
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "csv", "tsv", "npy"})
  void data(String extension) throws IOException {
    Path table = Files.writeString(folder.resolve("table.json"), "[[1, 20], [0, -4], [1, 6]]");
    Path file = folder.resolve("data." + extension);
    DataFiles.write(file, DataFiles.read(table, TABLE));
    damage(file, random -> DataFiles.read(file, TYPES.get(random.nextInt(TYPES.size()))));
  }

  @Test
  void pictures() throws IOException {
    Path table = Files.writeString(folder.resolve("table.json"), "[[1, 20], [0, 255], [1, 6]]");
    Path file = folder.resolve("picture.png");
    DataFiles.write(file, DataFiles.read(table, TABLE));
    damage(file, _ -> DataFiles.read(file, TABLE));
  }

  @Test
  void workspaces() throws IOException {
    Path sound = Path.of("src/test/resources/fan/core/workspace/format-1.fanw");
    Path file = Files.copy(sound, folder.resolve("my.fanw"));
    damage(file, _ -> WorkspaceFile.write(WorkspaceFile.read(file), folder.resolve("copy.fanw")));
  }

  private void damageText(String name, String text, Function<Source, ?> reader) throws IOException {
    String fromWindows = "\uFEFF" + text.replace("\n", "\r\n").replace("  ", "\t").strip();
    Path file = Files.writeString(folder.resolve(name), text.replace('\n', '\r'));
    assertThat(reader.apply(Source.read(file))).isNotNull();
    Files.writeString(file, fromWindows);
    assertThat(reader.apply(Source.read(file))).isNotNull();
    damage(file, _ -> assertThat(reader.apply(Source.read(file))).isNotNull());
  }

  private static void damage(Path file, Consumer<Random> read) throws IOException {
    String bytes = Files.readString(file, ISO_8859_1);
    int refused = 0;
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      String damaged = damaged(bytes, random);
      Files.writeString(file, damaged, ISO_8859_1);
      try {
        read.accept(random);
      } catch (FanException e) {
        assertThat(e.getMessage()).as(damaged).contains(file.getFileName().toString());
        refused++;
      } catch (RuntimeException e) {
        throw new AssertionError("seed " + seed + ":\n" + damaged, e);
      }
    }
    assertThat(refused).isBetween(1, ROUNDS - 1);
  }

  private static String damaged(String bytes, Random random) {
    StringBuilder text = new StringBuilder(bytes);
    for (int left = 1 + random.nextInt(3); left > 0 && !text.isEmpty(); left--) {
      int from = random.nextInt(text.length());
      int to = Math.min(text.length(), from + random.nextInt(6));
      switch (random.nextInt(6)) {
        case 0 -> text.delete(from, to);
        case 1 -> text.setLength(from);
        case 2 -> text.setCharAt(from, (char) random.nextInt(256));
        case 3 -> text.insert(random.nextInt(text.length()), text.substring(from, to));
        default -> text.replace(from, to, SPARE_PARTS.get(random.nextInt(SPARE_PARTS.size())));
      }
    }
    return text.toString();
  }
}
