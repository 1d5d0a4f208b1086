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

  public static void main(String[] arguments) throws InterruptedException {
    Thread loading = Thread.ofPlatform().start(Main::loadVectorModule);
    FanCommand command =
        new FanCommand(writer(FileDescriptor.out), writer(FileDescriptor.err), arguments);
    loading.join();
    System.exit(command.execute());
  }

  private static PrintWriter writer(FileDescriptor stream) {
    return new PrintWriter(new OutputStreamWriter(new FileOutputStream(stream), UTF_8), true);
  }

  /**
   * Does what {@code --add-modules} would. That option prints a warning which nothing can silence,
   * and makes the JVM give up most of its start-up cache.
   */
  private static void loadVectorModule() {
    if (ModuleLayer.boot().findModule(VECTOR_MODULE).isPresent()) {
      return;
    }
    try {
      Class.forName("jdk.internal.module.Modules")
          .getMethod("loadModule", String.class)
          .invoke(null, VECTOR_MODULE);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("start Java with --add-modules " + VECTOR_MODULE, e);
    }
  }
}
