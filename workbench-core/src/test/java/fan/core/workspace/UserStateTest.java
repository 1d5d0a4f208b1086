package fan.core.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserStateTest {
  @TempDir Path folder;

  @Test
  void recentFilesAreNewestFirstOnceEachAndExist() throws IOException {
    UserState state = new UserState(folder.resolve("state"));
    Path first = Files.createFile(folder.resolve("first.fan"));
    Path second = Files.createFile(folder.resolve("second.fan"));

    state.addRecentFile(first);
    state.addRecentFile(second);
    state.addRecentFile(first);
    state.addRecentFile(folder.resolve("gone.fan"));

    assertThat(state.recentFiles()).containsExactly(first, second);
  }

  @Test
  void unsavedWorkIsOfferedOnlyOnceItsProcessHasEnded() throws Exception {
    UserState state = new UserState(folder.resolve("state"));
    Workspace work = Workspace.of(folder.resolve("a.fan").toString(), "unsaved");
    Recovery mine = new Recovery(state);
    Process other = new ProcessBuilder("sort").start();
    new Recovery(state, other.toHandle()).keep(work);
    assertThat(mine.abandoned()).isEmpty();

    other.destroyForcibly().waitFor();

    assertThat(mine.abandoned()).hasSize(1);
    assertThat(mine.adopt(mine.abandoned().getFirst())).isEqualTo(work);
    assertThat(mine.abandoned()).isEmpty();
    assertThat(state.folder().toFile().list()).hasSize(1);
    mine.clear();
    assertThat(state.folder()).isEmptyDirectory();
  }
}
