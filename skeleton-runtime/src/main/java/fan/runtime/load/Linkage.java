package fan.runtime.load;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import fan.language.interpret.Scalars;
import fan.runtime.support.Task;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The classes that generated code is compiled against. */
final class Linkage {
  private static final List<String> SUPPORT =
      List.of(
          "Cell",
          "Externs",
          "Failure",
          "Lanes",
          "Numbers",
          "Pile",
          "Shuffles",
          "Sorting",
          "Task",
          "Tasks",
          "Trail",
          "Turns",
          "Worker");

  private Linkage() {}

  static List<Path> classPath() {
    return Stream.of(Task.class, Scalars.class).map(Linkage::homeOf).distinct().toList();
  }

  /** A class from a start-up cache has no code source once its jar has moved, so ask its file. */
  private static Path homeOf(Class<?> type) {
    try {
      URL home =
          type.getResource(type.getSimpleName() + ".class").openConnection()
                  instanceof JarURLConnection jar
              ? jar.getJarFileURL()
              : type.getProtectionDomain().getCodeSource().getLocation();
      return Path.of(home.toURI());
    } catch (IOException | URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Differs whenever the same source might compile to other classes. */
  static String fingerprint() {
    StringBuilder text = new StringBuilder(Runtime.version().toString());
    text.append(bytesOf(Scalars.class, "Scalars"));
    SUPPORT.forEach(name -> text.append(bytesOf(Task.class, name)));
    return text.toString();
  }

  private static String bytesOf(Class<?> neighbour, String name) {
    try (InputStream in = Objects.requireNonNull(neighbour.getResourceAsStream(name + ".class"))) {
      return new String(in.readAllBytes(), ISO_8859_1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
