package fan.core.workspace;

import fan.core.data.AtomicFile;
import fan.language.source.FanException;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;

/** The folder in which the window remembers recent files, preferences and unsaved work. */
public record UserState(Path folder) {
  private static final int RECENT_FILES = 8;

  /** {@code $XDG_STATE_HOME/fan}, or else {@code ~/.local/state/fan}. */
  public static UserState standard() {
    String home = System.getenv("XDG_STATE_HOME");
    return new UserState(
        home == null || home.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".local", "state", "fan")
            : Path.of(home, "fan"));
  }

  /** Those that still exist, newest first. */
  public List<Path> recentFiles() {
    return recall("recent").lines().map(Path::of).filter(Files::isRegularFile).toList();
  }

  public void addRecentFile(Path file) {
    Stream<Path> all =
        Stream.concat(Stream.of(file.toAbsolutePath().normalize()), recentFiles().stream());
    List<String> lines = all.distinct().limit(RECENT_FILES).map(Path::toString).toList();
    remember("recent", String.join("\n", lines));
  }

  /** What was last remembered under this name; empty if nothing was, or it cannot be read. */
  public String recall(String name) {
    try {
      return Files.readString(folder.resolve(name));
    } catch (IOException _) {
      return "";
    }
  }

  public void remember(String name, String value) {
    create();
    AtomicFile.write(folder.resolve(name), value);
  }

  /** Makes the folder for its owner's eyes only, since it holds copies of their programs. */
  void create() {
    try {
      Files.createDirectories(folder);
      if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
      }
    } catch (IOException e) {
      throw new FanException(folder + ": this folder cannot be made (" + e.getMessage() + ")", e);
    }
  }
}
