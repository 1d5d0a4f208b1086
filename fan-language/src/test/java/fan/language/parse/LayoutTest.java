package fan.language.parse;

import static org.assertj.core.api.Assertions.assertThat;

import fan.language.print.Formatter;
import fan.language.source.Diagnostic;
import fan.language.source.Diagnostics;
import fan.language.source.Source;
import fan.language.syntax.Declaration;
import fan.language.syntax.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where items end, what they belong to, and what a file imports. */
class LayoutTest {
  private static final String HEADER = "p (in x : Int, out y : Int)";

  @TempDir Path folder;

  private static String format(String text) {
    return Formatter.format(new Source("test.fan", text));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\n  t = f (x, 1)\n  y = g t\n  where\n    f (a, b) = a + b\n    g a = a",
        ";\r\n\tt = f (x, 1)\r\n\ty = g\r\n\t\tt\r\n\twhere\r\n\tf (a, b) = a + b\r\n        g a = a\r\n",
        "\nt = f (x, 1)\ny = g t\nwhere\nf (a, b) = a + b\ng a = a",
        " t = f (x, 1); y = g t where f (a, b) = a + b; g a = a;;",
        "\n  t = f (x, 1)\n  y = g t\nwhere f (a, b) = a + b\n      g a = a",
        "\n  t = f (\n  x, 1\n  )\n  y =\n  g t;\n  where\n    f (a, b) = a\n    + b;\n    g a\n      = a"
      })
  void everyLayoutReadsAlike(String rest) {
    assertThat(format(HEADER + rest))
        .isEqualTo(
            """
            p (in x : Int, out y : Int)
              t = f (x, 1);
              y = g t;
              where
                f (a, b) = a + b;
                g a = a;
            """);
  }

  @Test
  void aLetOrAnIfMayGoOnAtAnyDepth() {
    assertThat(format("f k = let a = 1\n          b = 2\nin if k = 0\nthen a\nelse\nb\ng = 3"))
        .isEqualTo("f k = let a = 1 in let b = 2 in if k == 0 then a else b;\ng = 3;\n");
  }

  @Test
  void anIndentedProgramEndsAtTheMargin() {
    SourceFile file =
        Parser.parse(
            new Source("test.fan", HEADER + "\n  y = f x\n  where\n  f a = a\ng a = a\n"),
            new Diagnostics());
    assertThat(file.programs().getFirst().where()).hasSize(1);
    assertThat(file.declarations()).hasSize(2);
  }

  @Test
  void aDashOrADotJoinsOnlyAProgramsName() {
    String called = "heat-2d.in (out y : Int)\n  y = 1;\n\n";
    assertThat(format(called + HEADER + "\n y = heat-2d.in-heat-2 + x-heat-2d.in"))
        .endsWith("y = heat-2d.in - heat - 2 + x - heat-2d.in;\n");
  }

  @Test
  void commentsAndBlankLinesStay() {
    String text =
        """
        -- The file.

        -- A cost.
        extern f : (Int, Array (n - 1) Real) -> Int -> Int cost 40;  -- beside
        assume distributes f (+);

        p (in x : Int, out y : Int)  -- the header
          -- above
          t = x  -- first
            + 1;  -- second

          y = t;
          where
            a `op` b = a;

        -- The end.
        """;
    assertThat(format(text)).isEqualTo(text);
  }

  @Test
  void importsAreRelativeToTheImporterAndReadOnce() throws IOException {
    Files.createDirectory(folder.resolve("lib"));
    Files.writeString(
        folder.resolve("lib/base.fan"), "add-one (in x : Int, out y : Int) y = x + 1");
    Files.writeString(folder.resolve("lib/more.fan"), "import \"base.fan\"");
    String main = "import \"lib/more.fan\"\nimport \"lib/../lib/base.fan\"\nf = add-one\n";
    Source source = new Source(folder.resolve("main.fan").toString(), main);
    SourceFile file = Parser.parse(source, new Diagnostics());
    assertThat(imported(imported(file, 0), 0)).isSameAs(imported(file, 1));
    assertThat(Formatter.format(source)).endsWith("f = add-one;\n");
  }

  @Test
  void aCycleAndAMissingFileAreLocated() throws IOException {
    Files.writeString(folder.resolve("a.fan"), "import \"b.fan\";\nimport \"none.fan\";");
    Files.writeString(folder.resolve("b.fan"), "\n\nimport \"a.fan\";");
    Diagnostics diagnostics = new Diagnostics();
    Parser.parse(Source.read(folder.resolve("a.fan")), diagnostics);
    assertThat(diagnostics.all())
        .map(Diagnostic::render)
        .satisfiesExactly(
            missing -> assertThat(missing).contains("a.fan:2:8", "none.fan", "no such file"),
            cycle -> assertThat(cycle).contains("b.fan:3:8", "cycle"));
  }

  private static SourceFile imported(SourceFile file, int position) {
    return ((Declaration.Import) file.declarations().get(position)).file();
  }
}
