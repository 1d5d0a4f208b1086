package fan.cost.machine;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import fan.language.cache.CacheFolder;
import fan.language.source.FanException;
import fan.language.source.Source;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The file that holds the machine {@code local}, so that every command costs alike. */
public record LocalProfile(Path file) {
  /** Estimates that could not be saved. It is also this process's lock: a file's is not. */
  private static final Map<Path, Machine> UNSAVED = new HashMap<>();

  /** In the user's cache folder, named for the processors, since computers may share a home. */
  public static LocalProfile standard() {
    String name =
        "local-%s-%d.toml"
            .formatted(System.getProperty("os.arch"), Runtime.getRuntime().availableProcessors());
    return new LocalProfile(CacheFolder.standard().resolve(name));
  }

  /** The saved machine. If there is none, one process makes a quick estimate while others wait. */
  public Machine machine() {
    synchronized (UNSAVED) {
      if (!Files.exists(file) && !UNSAVED.containsKey(file)) {
        try (FileChannel _ = lock()) {
          if (!Files.exists(file)) {
            write(QuickEstimate.ofThisComputer());
          }
        } catch (IOException e) {
          UNSAVED.put(file, QuickEstimate.ofThisComputer());
        }
      }
      Machine unsaved = Files.exists(file) ? null : UNSAVED.get(file);
      return unsaved != null ? unsaved : MachineFile.parse(Source.read(file));
    }
  }

  /**
   * Replaces the file in one step, so that no reader sees half of it.
   *
   * @throws FanException if it cannot be written
   */
  public void save(Machine machine) {
    synchronized (UNSAVED) {
      try (FileChannel _ = lock()) {
        write(machine);
      } catch (IOException e) {
        throw new FanException(file + ": cannot be written (" + e.getMessage() + ")", e);
      }
    }
  }

  private FileChannel lock() throws IOException {
    Files.createDirectories(file.toAbsolutePath().getParent());
    FileChannel channel = FileChannel.open(sibling(".lock"), CREATE, WRITE);
    try {
      channel.lock();
      return channel;
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  private void write(Machine machine) throws IOException {
    Files.move(Files.writeString(sibling(".new"), MachineFile.print(machine)), file, ATOMIC_MOVE);
  }

  private Path sibling(String suffix) {
    return file.resolveSibling(file.getFileName() + suffix);
  }
}
