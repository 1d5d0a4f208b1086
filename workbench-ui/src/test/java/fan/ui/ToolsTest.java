package fan.ui;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Running, the catalog, the chart and the exports. */
class ToolsTest extends WindowFixture {

  @Test
  void cancelStopsALoopThatNeverEnds() {
    rig.open(
        "forever.fan",
        """
        forever (in start : Int, out r : Int)
          r = loopwhile (\\v -> v > 0) (\\v -> v mod 7 + 1) start;
        """);
    click("#tab-run");
    retype("#input-start", "1");
    click("#run");
    rig.await("the run", () -> rig.session().jobs().titleProperty().get().equals("Running"));

    click("#cancel");

    // Jobs share one thread, so this one can run only if the loop has stopped.
    retype("#input-start", "0");
    click("#run");
    see("#scalars", "r = 0");
  }

  @Test
  void anExternRunsOnceItsClassesAreGiven(@TempDir Path classes) throws IOException {
    Path library =
        Files.writeString(
            classes.resolve("Twice.java"),
            "public class Twice { public static long of(long x) { return 2 * x; } }");
    ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", library.toString());
    rig.open(
        "bound.fan",
        "extern twice : Int -> Int = \"Twice.of\";\nbound (out r : Int)\n  r = twice 21;\n");
    assertThat(Rig.onFx(() -> rig.session().analysis().isSound().getValue())).isFalse();
    click("_Derive");
    click("Java class path…");
    retype(".text-input-dialog .text-field", classes.toString());
    click("OK");
    rig.await("the check", () -> rig.session().analysis().isSound().getValue());
    click("#tab-run");
    click("#run");
    see("#scalars", "r = 42");
  }

  @Test
  void anyProgramOfAFileCanBeRunAtAnyScalar() {
    rig.open(
        "two.fan",
        """
        twice (in x : Scalar, out y : Scalar)
          y = x + x;
        last (in x : Int, out r : Int)
          r = twice x + 1;
        """);
    click("_Derive");
    click("Act on another _program");
    click("twice");
    rig.await("the edit", () -> rig.session().document().get().current() == 1);
    rig.settle();
    click("_Derive");
    click("Take _Scalar as");
    click("Word");
    rig.await("the edit", () -> rig.session().document().get().current() == 2);
    rig.settle();
    click("#tab-run");
    retype("#input-x", "9223372036854775809");
    click("#run");
    see("#scalars", "y = 2");
  }

  @Test
  void inputsComeFromFilesOrAreRandomAndOutputsAreDrawn() throws IOException {
    rig.open(
        "outer.fan",
        """
        outer (in x : Array n Real, out sums : Array n Real, table : Array (n, n) Real)
          sums = scanL (+) x;
          table = map (\\(i, j) -> x[i] * x[j]) (iota (n, n));
        """);
    retype("#size-n", "60");
    rig.settle();
    click("#run");
    rig.await("the plot", () -> rig.find(".sheet-plot") != null);
    click("#sheets");
    click("table [60, 60]");
    rig.await("the image", () -> rig.find(".sheet-image") != null);

    rig.pick(Files.writeString(folder.resolve("x.csv"), "1.5\n2\n"));
    click("#browse-x");
    click("#run");
    see("#output", "3.5");

    retype("#input-x", "[1, true]");
    click("#run");
    see("#notices", "x");
  }

  @Test
  void ownRulesJoinTheCatalogAndTheSuggestions() throws IOException {
    rig.open(
        "twice.fan", "twice (in x : Array n Int, out y : Array n Int)\n  y = sort (reverse x);\n");
    click("#tab-catalog");
    rig.pick(Files.writeString(folder.resolve("bad.rules"), "rule BAD \"No sides\"\n"));
    click("#load-rules");
    see("#notices", "bad.rules:");
    assertThat(rig.workspace().setup().rules()).isEmpty();

    rig.pick(
        Files.writeString(
            folder.resolve("mine.rules"),
            "rule MINE \"Sorting forgets a zigzag\"\n  from sort (reverse a)\n  to sort a\n"));
    click("#load-rules");

    see("#offers", "MINE at y");
    retype("#search-rules", "zigzag");
    see(".tools", "1 rule", "sort (reverse a)");
  }

  @Test
  void theChartSaysWhereTwoVersionsCross() {
    clickStudy("pol-eval1");
    click("#machine");
    click("paper");
    rig.settle();
    rig.apply("CS-CM");

    shortcut(KeyCode.DIGIT7);

    see("#crossings", "Version 2 beats version 1 from p = ");
  }

  @Test
  void theTreeIsExportedInThreeForms() throws IOException {
    clickStudy("mss-alg2");
    rig.await(
        "the tree", () -> String.valueOf(rig.find("#tree").getAccessibleText()).contains("%"));

    assertThat(export("SVG…", "tree.svg")).content().startsWith("<svg").contains(">scanL<");
    assertThat(export("DOT…", "tree.dot")).content().startsWith("digraph").contains("y = scanL");
    assertThat(ImageIO.read(export("PNG…", "tree.png").toFile()).getHeight()).isGreaterThan(400);
  }

  @Test
  void theVersionThatIsShownIsExportedAsJava() {
    clickStudy("mss-alg2");
    clickToApply("SAR-ARA at r");

    assertThat(export("Export as _Java", "Scalar only…", "Segments.java"))
        .content()
        .contains(
            "public final class Segments", "public static long run(long[] x)", "//   SAR-ARA at r")
        .doesNotContain("jdk.incubator");
  }

  private Path export(String item, String name) {
    return export("_Export the tree", item, name);
  }

  private Path export(String menu, String item, String name) {
    Path file = folder.resolve(name);
    rig.pick(file);
    click("_File");
    click(menu);
    click(item);
    see("#status", name);
    return file;
  }
}
