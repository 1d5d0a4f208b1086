package fan.runtime.load;

import fan.language.tree.Key;
import fan.runtime.emit.JavaSource;
import fan.runtime.support.Externs;
import fan.runtime.support.Task;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.zip.CRC32;

/**
 * Loads generated source, compiling it only if a folder does not have its classes. A file is named
 * for the source and all that it links to, appears whole, and is used only if its checksum holds.
 */
public final class ClassCache {
  private static final String LINKAGE = Key.ofText(Linkage.fingerprint()).digest();
  private static final long COMPILER_STACK_BYTES = 256L << 20;

  private final Path folder;

  public ClassCache(Path folder) {
    this.folder = folder;
  }

  /** The externs are the methods that the source calls, by their numbers. */
  public Class<? extends Task> load(String source, List<Method> externs) {
    return define(classesOf(source), externs);
  }

  /** The bytes of each class, by name. */
  public Map<String, byte[]> classesOf(String source) {
    Path file = folder.resolve(Key.ofText(LINKAGE + source).digest());
    return read(file).orElseGet(() -> compileInto(file, source));
  }

  public static Class<? extends Task> define(Map<String, byte[]> classes, List<Method> externs) {
    ClassLoader loader = new Loader(classes, externs);
    try {
      return loader.loadClass(JavaSource.MAIN_CLASS).asSubclass(Task.class);
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException(e);
    }
  }

  private static final class Loader extends ClassLoader implements Externs.Source {
    private final Map<String, byte[]> classes;
    private final List<Method> externs;

    Loader(Map<String, byte[]> classes, List<Method> externs) {
      super(Task.class.getClassLoader());
      this.classes = classes;
      this.externs = externs;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) {
        return super.loadClass(name, resolve);
      }
      synchronized (getClassLoadingLock(name)) {
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
      }
    }

    @Override
    public Method extern(int number) {
      return externs.get(number);
    }
  }

  /** On a thread of its own, as an interrupt would close the files that the compiler keeps open. */
  private Map<String, byte[]> compileInto(Path file, String source) {
    FutureTask<Map<String, byte[]>> compiling = new FutureTask<>(() -> Javac.compile(source));
    Thread.ofPlatform().daemon().name("fan-javac").stackSize(COMPILER_STACK_BYTES).start(compiling);
    try {
      Map<String, byte[]> classes = compiling.get();
      write(file, classes);
      return classes;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  private static Optional<Map<String, byte[]>> read(Path file) {
    try {
      byte[] bytes = Files.readAllBytes(file);
      DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
      if (in.readLong() != checksum(bytes)) {
        return Optional.empty();
      }
      Map<String, byte[]> classes = new LinkedHashMap<>();
      for (int count = in.readInt(); count > 0; count--) {
        classes.put(in.readUTF(), in.readNBytes(in.readInt()));
      }
      return Optional.of(classes);
    } catch (IOException absentOrCutShort) {
      return Optional.empty();
    }
  }

  private void write(Path file, Map<String, byte[]> classes) {
    try {
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      DataOutputStream out = new DataOutputStream(content);
      out.writeLong(0);
      out.writeInt(classes.size());
      for (Map.Entry<String, byte[]> each : classes.entrySet()) {
        out.writeUTF(each.getKey());
        out.writeInt(each.getValue().length);
        out.write(each.getValue());
      }
      byte[] bytes = content.toByteArray();
      ByteBuffer.wrap(bytes).putLong(checksum(bytes));
      Path draft = Files.createTempFile(Files.createDirectories(folder), "draft", "");
      try {
        Files.move(Files.write(draft, bytes), file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException unwritable) {
      // The classes are only compiled again next time.
    }
  }

  /** Of all that follows the checksum itself. */
  private static long checksum(byte[] bytes) {
    CRC32 sum = new CRC32();
    sum.update(bytes, Long.BYTES, bytes.length - Long.BYTES);
    return sum.getValue();
  }
}
