package fan.core.workspace;

import fan.core.data.AtomicFile;
import fan.language.source.FanException;
import fan.language.source.Source;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A workspace on disk: one JSON object with a format number. The names of the components of {@link
 * Workspace} and its parts are the format, so a change to them needs a new number, and a step here
 * that brings older files up to it.
 */
public final class WorkspaceFile {
  public static final String EXTENSION = ".fanw";

  private static final int FORMAT = 1;
  private static final JsonMapper JSON = new JsonMapper();

  private record Stored(int format, Workspace workspace) {}

  private WorkspaceFile() {}

  public static boolean isWorkspace(Path file) {
    return file.toString().endsWith(EXTENSION);
  }

  public static Workspace read(Path file) {
    return parse(Source.read(file).text(), file);
  }

  /** The workspace in a text that was read from this file. */
  public static Workspace parse(String text, Path file) {
    try {
      JsonNode stored = JSON.readTree(text);
      if (!stored.path("format").isInt() || !stored.hasNonNull("workspace")) {
        throw new FanException(null, file + ": this is not a workspace");
      }
      if (stored.path("format").intValue() > FORMAT) {
        throw new FanException(
            null, file + ": a newer FAN Workbench saved this workspace; update to open it");
      }
      Workspace workspace = JSON.treeToValue(stored.get("workspace"), Workspace.class);
      return workspace.withSource(
          folderOf(file).resolve(workspace.source()).normalize().toString());
    } catch (JacksonException e) {
      throw new FanException(
          file + ": this workspace is damaged (" + e.getOriginalMessage() + ")", e);
    } catch (InvalidPathException e) {
      throw new FanException(file + ": this workspace is damaged (" + e.getMessage() + ")", e);
    }
  }

  /** Saves atomically, and gives the text that is now in the file. */
  public static String write(Workspace workspace, Path file) {
    // A relative source lets a folder move with its workspace and the files that it imports.
    Path source = Path.of(workspace.source()).toAbsolutePath();
    Path folder = folderOf(file);
    Path stored =
        Objects.equals(source.getRoot(), folder.getRoot()) ? folder.relativize(source) : source;
    Stored whole = new Stored(FORMAT, workspace.withSource(stored.toString()));
    String text = JSON.writerWithDefaultPrettyPrinter().writeValueAsString(whole) + "\n";
    AtomicFile.write(file, text);
    return text;
  }

  private static Path folderOf(Path file) {
    return file.toAbsolutePath().resolveSibling("").normalize();
  }
}
