package fan.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;

/** Starts the {@code fan} command as a process. */
public final class Main {
  private static final String VECTOR_MODULE = "jdk.incubator.vector";

  private Main() {}

  public static void main(String[] arguments) throws ReflectiveOperationException {
    loadVectorModule();
    System.exit(
        FanCommand.execute(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments));
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), true);
  }

  /**
   * Does what {@code --add-modules} would. That option prints a warning which nothing can silence,
   * and makes the JVM give up most of its start-up cache.
   */
  private static void loadVectorModule() throws ReflectiveOperationException {
    if (ModuleLayer.boot().findModule(VECTOR_MODULE).isEmpty()) {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, VECTOR_MODULE);
    }
  }
}
