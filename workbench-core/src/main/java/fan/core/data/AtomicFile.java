package fan.core.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import fan.language.source.FanException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a file whole or not at all, so that a failure leaves the old one as it was. */
public final class AtomicFile {
  private static final int BUFFER_BYTES = 1 << 16;

  /** Produces a file's bytes. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** Fills a file that is already there, and empty. */
  @FunctionalInterface
  interface Draft {
    void fill(Path file) throws IOException;
  }

  private AtomicFile() {}

  /** Says before long work, rather than after it, that its result could not be saved here. */
  public static void requireFolder(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || !Files.isDirectory(folder)) {
      throw new FanException(null, file + ": cannot be written, as its folder does not exist");
    }
  }

  public static void write(Path file, String text) {
    write(file, out -> out.write(text.getBytes(UTF_8)));
  }

  public static void write(Path file, Content content) {
    replaceWith(file, draft -> fill(draft, content));
  }

  static void replaceWith(Path file, Draft content) {
    requireFolder(file);
    try {
      if (!Files.exists(file)) {
        replace(file, content);
      } else if (Files.isRegularFile(file)) {
        replace(file.toRealPath(), content);
      } else {
        // A pipe or a device must be written to, never replaced.
        content.fill(file);
      }
    } catch (AccessDeniedException e) {
      throw new FanException(file + ": cannot be written (permission denied)", e);
    } catch (IOException e) {
      throw new FanException(file + ": cannot be written (" + e.getMessage() + ")", e);
    }
  }

  private static void replace(Path file, Draft content) throws IOException {
    Path draft = file.resolveSibling(".fan-%x".formatted(ThreadLocalRandom.current().nextLong()));
    try {
      // Ctrl-C ends the process without running the `finally` below.
      Files.createFile(draft).toFile().deleteOnExit();
      var access = Files.getFileAttributeView(draft, PosixFileAttributeView.class);
      if (access != null && Files.exists(file)) {
        access.setPermissions(Files.getPosixFilePermissions(file));
      }
      content.fill(draft);
      // Otherwise a power cut could leave the new name on a file with nothing in it.
      try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
        channel.force(false);
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private static void fill(Path file, Content content) throws IOException {
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER_BYTES)) {
      content.writeTo(out);
    }
  }
}
