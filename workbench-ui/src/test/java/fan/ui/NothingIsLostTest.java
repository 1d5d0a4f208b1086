package fan.ui;

import static fan.ui.Rig.doOnFx;
import static fan.ui.Rig.onFx;
import static org.assertj.core.api.Assertions.assertThat;

import fan.core.workspace.History;
import fan.core.workspace.Setup;
import fan.core.workspace.Version;
import fan.core.workspace.Workspace;
import fan.core.workspace.WorkspaceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class NothingIsLostTest extends WindowFixture {
  private static final String PEAK =
      "peak (in x : Array n Int, out r : Int)\n  r = reduce max (scanL (+) x);\n";

  private Path openProgram() throws IOException {
    Path file = Files.writeString(folder.resolve("peak.fan"), PEAK);
    rig.pick(file);
    click("#open");
    rig.settle();
    return file;
  }

  private void type(String text) {
    placeCaretAfter("x);");
    robot.write(text, 0);
  }

  @Test
  void closingAsksAndADerivationNeverOverwritesItsProgram() throws IOException {
    Path program = openProgram();
    rig.apply("SR-ARA");
    Workspace work = rig.workspace();
    shortcut(KeyCode.Q);
    click("Cancel");
    assertThat(onFx(rig.stage()::isShowing)).isTrue();

    rig.pick(folder.resolve("derived"));
    doOnFx(rig.stage()::requestFocus);
    shortcut(KeyCode.Q);
    click("Save");

    rig.await("the window to close", () -> !rig.stage().isShowing());
    assertThat(WorkspaceFile.read(folder.resolve("derived.fanw"))).isEqualTo(work);
    assertThat(program).hasContent(PEAK);
  }

  @Test
  void aChangeOnDiskIsNoticedAndNeitherTextIsLost() throws IOException {
    Path file = openProgram();
    type(" -- 1");
    shortcut(KeyCode.S);
    see("#status", "Saved");
    assertThat(file).content().contains("-- 1");
    type(" -- 2");

    Files.writeString(file, "-- theirs\n" + PEAK);
    shortcut(KeyCode.S);
    click("Cancel");
    click("Load it as a new version");

    assertThat(editorText()).startsWith("-- theirs");
    assertThat(file).content().startsWith("-- theirs");
    assertThat(rig.workspace().history().versions())
        .extracting(Version::text)
        .anyMatch(text -> text.contains("-- 2"));
  }

  @Test
  void unsavedWorkComesBackAfterACrash() throws IOException {
    openProgram();
    type(" -- 1");
    Workspace work = rig.workspace();
    Path state = folder.resolve("state");
    rig.await(
        "the copy", () -> copies(state).anyMatch(copy -> WorkspaceFile.read(copy).equals(work)));

    // What a crash leaves behind: the copy, under the name of a process that has ended.
    Files.copy(copies(state).findFirst().orElseThrow(), state.resolve("unsaved-999999999-1.fanw"));
    rig.close();
    rig = new Rig(state);
    click("Restore it");

    rig.settle();
    assertThat(rig.workspace()).isEqualTo(work);
    assertThat(onFx(rig.stage()::getTitle)).contains("unsaved");
  }

  private static Stream<Path> copies(Path state) {
    return Stream.of(state.toFile().list()).map(state::resolve).filter(WorkspaceFile::isWorkspace);
  }

  @Test
  void aWorkspaceOpensWholeThoughItsRulesAndStepsNoLongerWork() {
    History history = History.of(PEAK).with(new Version(0, "GONE at r", "-- kept\n" + PEAK));
    Setup setup = Setup.DEFAULT.withRules(List.of(new Setup.RuleFile("old.rules", "rule")));
    Path file = folder.resolve("old.fanw");
    WorkspaceFile.write(
        Workspace.of("peak.fan", PEAK).withHistory(history, 1).withSetup(setup), file);

    rig.pick(file);
    click("#open");

    see("#notices", "old.rules");
    see("#history", "2. GONE at r");
    see("#offers", "SR-ARA at r");
    assertThat(editorText()).startsWith("-- kept");
  }

  @Test
  void aFileThatCannotBeOpenedOrSavedIsReportedAndTheWorkStays() throws IOException {
    openProgram();
    rig.pick(Files.writeString(folder.resolve("broken.fanw"), "{\"format\": 1, \"workspace\": {"));
    shortcut(KeyCode.O);
    see("#notices", "broken.fanw", "damaged");
    assertThat(editorText()).isEqualTo(PEAK);

    type(" -- 1");
    rig.pick(folder.resolve("missing/work.fanw"));
    robot.push(KeyCode.SHORTCUT, KeyCode.SHIFT, KeyCode.S);
    see("#notices", "folder does not exist");
    assertThat(onFx(rig.stage()::getTitle)).contains("unsaved");
  }
}
