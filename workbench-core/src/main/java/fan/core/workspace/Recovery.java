package fan.core.workspace;

import fan.language.source.FanException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A copy of a window's unsaved work. Its name says which process wrote it, so a copy whose process
 * is gone is what a crash left behind, and two open windows never take each other's.
 */
public final class Recovery {
  private static final Pattern NAME = Pattern.compile("unsaved-(\\d{1,18})-(\\d{1,18})\\.fanw");

  private final UserState state;
  private final Path copy;

  public Recovery(UserState state) {
    this(state, ProcessHandle.current());
  }

  /** The copy that belongs to some process. */
  public Recovery(UserState state, ProcessHandle owner) {
    this.state = state;
    this.copy = state.folder().resolve("unsaved-%s-%s.fanw".formatted(owner.pid(), startOf(owner)));
  }

  public void keep(Workspace workspace) {
    state.create();
    WorkspaceFile.write(workspace, copy);
  }

  /** Once the work is saved, or the user has given it up. */
  public void clear() {
    discard(copy);
  }

  /** The copies that crashes left behind. Each stays until it is discarded. */
  public List<Path> abandoned() {
    if (!Files.isDirectory(state.folder())) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(state.folder())) {
      return files.filter(Recovery::isAbandoned).sorted().toList();
    } catch (IOException e) {
      throw new FanException(state.folder() + ": cannot be read (" + e.getMessage() + ")", e);
    }
  }

  /** Takes an abandoned copy over as this window's own. */
  public Workspace adopt(Path abandoned) {
    Workspace workspace = WorkspaceFile.read(abandoned);
    keep(workspace);
    discard(abandoned);
    return workspace;
  }

  public void discard(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new FanException(file + ": cannot be deleted (" + e.getMessage() + ")", e);
    }
  }

  private static boolean isAbandoned(Path file) {
    Matcher name = NAME.matcher(file.getFileName().toString());
    // Process numbers are used again, so the start must agree too, to within the clock's drift.
    return name.matches()
        && ProcessHandle.of(Long.parseLong(name.group(1)))
            .filter(process -> Math.abs(startOf(process) - Long.parseLong(name.group(2))) <= 2)
            .isEmpty();
  }

  private static long startOf(ProcessHandle process) {
    return process.info().startInstant().orElse(Instant.EPOCH).getEpochSecond();
  }
}
