package fan.core.workspace;

import fan.language.source.FanException;
import fan.language.source.Source;
import java.nio.file.Path;
import java.util.Optional;

/** A program or workspace file as the window last read or wrote it, to notice changes on disk. */
public record OpenFile(Path path, String content) {

  public static OpenFile read(Path path) {
    return new OpenFile(path.toAbsolutePath().normalize(), Source.read(path).text());
  }

  public static OpenFile save(Workspace workspace, Path path) {
    return new OpenFile(path, WorkspaceFile.write(workspace, path));
  }

  public boolean isWorkspace() {
    return WorkspaceFile.isWorkspace(path);
  }

  /** The workspace that it holds, or a new one around the program that it holds. */
  public Workspace workspace() {
    return isWorkspace()
        ? WorkspaceFile.parse(content, path)
        : Workspace.of(path.toString(), programText());
  }

  /** Its content with the editor's line ends. */
  public String programText() {
    return content.replace("\r\n", "\n").replace('\r', '\n');
  }

  /**
   * The file as it is now, if that differs. One that is gone has nothing to lose, so is no change.
   */
  public Optional<OpenFile> changed() {
    try {
      return Optional.of(read(path)).filter(now -> !now.content.equals(content));
    } catch (FanException _) {
      return Optional.empty();
    }
  }
}
