package fan.core.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import fan.core.data.AtomicFile;
import fan.language.source.FanException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkspaceFileTest {
  @TempDir Path folder;

  /** The fixture stands for files that users hold: never edit it. */
  private Path formatOne() throws IOException {
    Path file = folder.resolve("old.fanw");
    try (InputStream stored = getClass().getResourceAsStream("format-1.fanw")) {
      Files.copy(stored, file);
    }
    return file;
  }

  @Test
  void formatOneOpensWhole() throws IOException {
    Workspace workspace = WorkspaceFile.read(formatOne());

    assertThat(workspace.source()).isEqualTo(folder.resolve("sums.fan").toString());
    assertThat(workspace.history().versions())
        .extracting(Version::title)
        .containsExactly("Original", "A-RULE-THAT-IS-GONE at r", "Edited");
    assertThat(workspace.history().childrenOf(0)).containsExactly(1, 2);
    assertThat(workspace.text()).startsWith("-- größer\n").endsWith("r = 1;\n");
    assertThat(workspace.setup().machine()).isEqualTo("paper");
    assertThat(workspace.setup().parameters()).isEqualTo(Map.of("p", 64.0));
    assertThat(workspace.setup().sizes()).isEqualTo(Map.of("n", 8000L));
    assertThat(workspace.setup().settings()).isEqualTo(Map.of("t_f", 2.5));
    assertThat(workspace.setup().rules().getFirst().text()).contains("reverse (reverse a)");
    assertThat(workspace.inputs()).isEqualTo(Map.of("x", "[1, -2, 3]"));
    assertThat(workspace.timings()).containsExactly(new Timing(1, "n = 3", 0.25, 0.5));
  }

  @Test
  void whatIsSavedComesBackAndNoDraftStays() throws IOException {
    Path old = formatOne();
    Workspace workspace = WorkspaceFile.read(old);
    Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
    Path file = elsewhere.resolve("new.fanw");

    WorkspaceFile.write(Workspace.of("other.fan", ""), file);
    WorkspaceFile.write(workspace, file);

    assertThat(WorkspaceFile.read(file)).isEqualTo(workspace);
    assertThat(elsewhere.toFile().list()).containsExactly("new.fanw");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "format" : 1  | "format" : 2  | a newer FAN Workbench
          "format" : 1  | "shape" : 1   | not a workspace
          "current" : 1 | "current" : 9 | there is no version 9
          "parent" : 0  | "parent" : 2  | does not follow its parent
          "inputs" : {  | "inputs" : [  | damaged
          "setup"       | "other"       | there is no setup
          """)
  void aBadFileIsRefusedWithItsCause(String good, String bad, String cause) throws IOException {
    Path file = formatOne();
    Files.writeString(file, Files.readString(file).replace(good, bad));

    assertThatThrownBy(() -> WorkspaceFile.read(file))
        .isInstanceOf(FanException.class)
        .hasMessageContainingAll("old.fanw", cause);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void savingFollowsALinkAndKeepsPermissions() throws IOException {
    Path file = Files.writeString(folder.resolve("private.fan"), "a longer old text");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(folder.resolve("link.fan"), file);

    AtomicFile.write(link, "new");

    assertThat(link).isSymbolicLink();
    assertThat(file).hasContent("new");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void aChangeOnDiskIsNoticed() throws IOException {
    Path file = Files.writeString(folder.resolve("a.fan"), "one\r\n");
    OpenFile open = OpenFile.read(file);
    assertThat(open.workspace().text()).isEqualTo("one\n");
    assertThat(open.changed()).isEmpty();

    Files.writeString(file, "two\r\n");

    assertThat(open.changed().orElseThrow().programText()).isEqualTo("two\n");
  }
}
