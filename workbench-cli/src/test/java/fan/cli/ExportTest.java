package fan.cli;

import static fan.cli.Call.fan;
import static org.assertj.core.api.Assertions.assertThat;

import fan.language.testing.Cases;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportTest {
  private static final Path MSS = Cases.program("mss").path();

  @TempDir Path folder;

  @Test
  void anOptimizedProgramRunsWithoutTheWorkbench() throws Exception {
    fan(
            "export",
            MSS,
            "--to java --optimize --machine laptop --scalar-only --package a.b --out",
            folder)
        .text();
    Path file = folder.resolve("Mss.java");

    assertThat(file).content().contains("These steps were taken", "extend a b = max (a + b) b;");
    assertThat(javac("-d", folder.toString(), file.toString())).isZero();
    try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
      var run = loader.loadClass("a.b.Mss").getMethod("run", long[].class);
      assertThat(run.invoke(null, new long[] {3, -5, 4, -1, 4})).isEqualTo(7L);
    }
  }

  @Test
  void theFileNamesTheClass() {
    assertThat(
            fan("export", MSS, "--json --out", folder.resolve("Best.java"))
                .json()
                .get("class")
                .asString())
        .isEqualTo("Best");
    assertThat(fan("export", MSS, "--class A --out", folder.resolve("B.java")).failure(2))
        .contains("A.java");
    assertThat(fan("export", MSS, "--out", folder.resolve("mss.fan")).failure(1)).contains(".java");
    assertThat(fan("export", MSS, "--to c").failure(2)).contains("--to");
  }

  @Test
  void theSampleProjectCompiles() {
    String source = "../case-studies/sample-project/src/main/java/com/example/BestStreak.java";

    assertThat(javac("-d", folder.toString(), source)).isZero();
  }

  private static int javac(String... arguments) {
    return ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments);
  }
}
