package fan.ui.support;

import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/**
 * Asks the user for a file. The desktop draws that dialog, so tests bring a picker of their own.
 */
public interface FilePicker {
  Optional<Path> toOpen(FileKind kind);

  Optional<Path> toSave(FileKind kind, String proposedName);

  /** The desktop's dialog, which starts where it was last used. */
  final class Desktop implements FilePicker {
    private final Window owner;
    private File folder = new File("").getAbsoluteFile();

    public Desktop(Window owner) {
      this.owner = owner;
    }

    @Override
    public Optional<Path> toOpen(FileKind kind) {
      return chosen(chooser(kind).showOpenDialog(owner));
    }

    @Override
    public Optional<Path> toSave(FileKind kind, String proposedName) {
      FileChooser chooser = chooser(kind);
      chooser.setInitialFileName(proposedName);
      return chosen(chooser.showSaveDialog(owner));
    }

    private FileChooser chooser(FileKind kind) {
      FileChooser chooser = new FileChooser();
      chooser.setInitialDirectory(folder.isDirectory() ? folder : null);
      chooser
          .getExtensionFilters()
          .add(
              new FileChooser.ExtensionFilter(
                  kind.description(), kind.extensions().stream().map(end -> "*" + end).toList()));
      return chooser;
    }

    private Optional<Path> chosen(@Nullable File file) {
      if (file == null) {
        return Optional.empty();
      }
      folder = file.getAbsoluteFile().getParentFile();
      return Optional.of(file.toPath());
    }
  }
}
