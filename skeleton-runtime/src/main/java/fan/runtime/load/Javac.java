package fan.runtime.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import fan.language.source.FanException;
import fan.runtime.emit.JavaSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** Compiles generated source in memory, with the JDK's compiler. */
final class Javac {
  private static final List<String> OPTIONS =
      List.of("--add-modules", "jdk.incubator.vector", "-proc:none", "-implicit:none", "-g:none");

  /** Kept, as it has the JDK's classes indexed. It serves one thread at a time. */
  private static @Nullable StandardJavaFileManager files;

  private Javac() {}

  /** The bytes of each class, by name. */
  static synchronized Map<String, byte[]> compile(String source) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new FanException(null, "running a program needs a JDK, and this Java has no compiler");
    }
    Map<String, ByteArrayOutputStream> written = new LinkedHashMap<>();
    JavaFileManager output =
        new ForwardingJavaFileManager<>(filesOf(compiler)) {
          @Override
          public JavaFileObject getJavaFileForOutput(
              Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(
                URI.create("memory:///" + name + kind.extension), kind) {
              @Override
              public OutputStream openOutputStream() {
                return written.computeIfAbsent(name, _ -> new ByteArrayOutputStream());
              }
            };
          }
        };
    URI name = URI.create("memory:///" + JavaSource.MAIN_CLASS + ".java");
    List<JavaFileObject> input = List.of(SimpleJavaFileObject.forSource(name, source));
    StringWriter complaints = new StringWriter();
    if (!compiler.getTask(complaints, output, null, OPTIONS, null, input).call()) {
      throw new IllegalStateException("the generated Java does not compile:\n" + complaints);
    }
    Map<String, byte[]> classes = new LinkedHashMap<>();
    written.forEach((each, bytes) -> classes.put(each, bytes.toByteArray()));
    return classes;
  }

  private static StandardJavaFileManager filesOf(JavaCompiler compiler) {
    if (files == null) {
      StandardJavaFileManager opened = compiler.getStandardFileManager(null, null, UTF_8);
      try {
        opened.setLocationFromPaths(StandardLocation.CLASS_PATH, Linkage.classPath());
        // No source on the class path is ever compiled.
        opened.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      files = opened;
    }
    return files;
  }
}
