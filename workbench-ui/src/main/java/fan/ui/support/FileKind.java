package fan.ui.support;

import java.nio.file.Path;
import java.util.List;

/** The kinds of file that the window opens and saves. */
public enum FileKind {
  PROGRAM_OR_WORKSPACE("Programs and workspaces", ".fan .fanw"),
  PROGRAM("Programs", ".fan"),
  WORKSPACE("Workspaces", ".fanw"),
  SCRIPT("Scripts", ".script"),
  RULES("Rules", ".rules"),
  MACHINE("Machines", ".toml"),
  DATA("Data", ".csv .tsv .json .npy .png"),
  JAVA("Java classes", ".java"),
  PAGE("Web pages", ".html"),
  TRACE("Chrome traces", ".json"),
  SVG("SVG drawings", ".svg"),
  PNG("PNG pictures", ".png"),
  DOT("Graphviz graphs", ".dot");

  private final String description;
  private final String extensions;

  FileKind(String description, String extensions) {
    this.description = description;
    this.extensions = extensions;
  }

  public String description() {
    return description;
  }

  public List<String> extensions() {
    return List.of(extensions.split(" "));
  }

  /** The file, with the usual extension added if it has none of this kind's. */
  public Path complete(Path file) {
    return extensions().stream().anyMatch(file.toString()::endsWith)
        ? file
        : Path.of(file + extensions().getFirst());
  }
}
