package fan.language.check;

import fan.language.source.FanException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The folders and jars whose classes an {@code extern} may be bound to. No other class can be, not
 * even one of the JDK's, so a program's text alone never chooses code to run. Each class is read
 * once, and is initialised only when a run first calls it.
 */
public final class ClassPath {
  public static final ClassPath NONE = of(List.of());

  private final List<Path> entries;
  private final ClassLoader loader;

  private ClassPath(List<Path> entries, ClassLoader loader) {
    this.entries = entries;
    this.loader = loader;
  }

  /** Throws a {@link FanException} if an entry does not exist. */
  public static ClassPath of(List<Path> entries) {
    List<URL> places = new ArrayList<>();
    for (Path entry : entries) {
      try {
        places.add(entry.toRealPath().toUri().toURL());
      } catch (IOException e) {
        throw missing(entry.toString());
      }
    }
    return new ClassPath(
        List.copyOf(entries),
        new URLClassLoader(places.toArray(URL[]::new), ClassLoader.getPlatformClassLoader()));
  }

  /** Reads one as {@code java} does, except that an empty entry stands for nothing. */
  public static ClassPath parse(String text) {
    List<Path> entries = new ArrayList<>();
    for (String entry : text.split(File.pathSeparator, -1)) {
      try {
        if (entry.equals("*") || entry.endsWith(File.separator + "*")) {
          entries.addAll(jarsIn(Path.of(entry.substring(0, entry.length() - 1))));
        } else if (!entry.isBlank()) {
          entries.add(Path.of(entry));
        }
      } catch (IOException | InvalidPathException e) {
        throw missing(entry);
      }
    }
    return of(entries);
  }

  private static List<Path> jarsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    }
  }

  private static FanException missing(String entry) {
    return new FanException(
        null, "the class path names `" + entry + "`, but there is no such folder or jar");
  }

  public List<Path> entries() {
    return entries;
  }

  /** The class of this name, in which a nested one may follow a dot; null if it is not here. */
  @Nullable Class<?> find(String name) {
    try {
      Class<?> found = Class.forName(name, false, loader);
      return loader.equals(found.getClassLoader()) && !found.isArray() ? found : null;
    } catch (ClassNotFoundException e) {
      int dot = name.lastIndexOf('.');
      return dot < 0 ? null : find(name.substring(0, dot) + "$" + name.substring(dot + 1));
    }
  }
}
