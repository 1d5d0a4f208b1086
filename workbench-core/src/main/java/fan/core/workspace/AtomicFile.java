package fan.core.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import fan.language.source.FanException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.UUID;

/** Writes a file so that a crash leaves either all of the old content or all of the new. */
public final class AtomicFile {
  private AtomicFile() {}

  public static void write(Path file, String text) {
    write(file, text.getBytes(UTF_8));
  }

  public static void write(Path file, byte[] content) {
    try {
      replace(Files.exists(file) ? file.toRealPath() : file, content);
    } catch (NoSuchFileException e) {
      throw new FanException(file + ": cannot be saved, as its folder does not exist", e);
    } catch (AccessDeniedException e) {
      throw new FanException(file + ": cannot be saved, as you may not write there", e);
    } catch (IOException e) {
      throw new FanException(file + ": cannot be saved (" + e.getMessage() + ")", e);
    }
  }

  private static void replace(Path file, byte[] content) throws IOException {
    Path draft = file.resolveSibling(".fan-" + UUID.randomUUID() + ".tmp");
    try {
      if (Files.exists(file)) {
        // The new file keeps the old one's permissions.
        Files.copy(file, draft, COPY_ATTRIBUTES);
      }
      Files.write(draft, content, CREATE, TRUNCATE_EXISTING, SYNC);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
