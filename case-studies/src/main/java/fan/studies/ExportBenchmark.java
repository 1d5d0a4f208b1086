package fan.studies;

import fan.core.Entry;
import fan.core.Gallery;
import fan.core.JavaClass;
import fan.core.Target;
import fan.core.Workbench;
import fan.core.data.Inputs;
import fan.core.run.Runner;
import fan.core.run.Stopwatch;
import fan.cost.machine.Machines;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.tree.Program;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Times optimized case studies as {@code fan run} runs them and as exported classes, each in a JVM
 * of its own: with no options but the vector module, and with the launcher's. Arguments name some.
 */
public final class ExportBenchmark {
  private static final String VECTORS = "--add-modules=jdk.incubator.vector";
  private static final String CHILD = "--time";
  private static final long LARGE = 1 << 24;
  private static final Map<String, Map<String, Long>> SIZES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("blackscholes", Map.of("n", 1L << 22)),
              Map.entry("dot", Map.of("n", LARGE)),
              Map.entry("ema", Map.of("n", LARGE)),
              Map.entry("heat", Map.of("n", 2048L, "m", 2048L, "steps", 32L)),
              Map.entry("histogram", Map.of("n", LARGE)),
              Map.entry("life", Map.of("n", 4096L, "m", 4096L, "steps", 32L)),
              Map.entry("mandelbrot", Map.of("n", 1024L, "limit", 256L)),
              Map.entry("matmul", Map.of("n", 1024L, "k", 1024L, "m", 1024L)),
              Map.entry("mss", Map.of("n", LARGE)),
              Map.entry("nbody", Map.of("n", 8192L)),
              Map.entry("poly", Map.of("m", 1L << 21, "n", 128L)),
              Map.entry("stats", Map.of("n", LARGE))));

  private final Workbench workbench = Workbench.open();
  private final String name;
  private final Map<String, Long> sizes;
  private final Program program;
  private final Program best;

  private ExportBenchmark(String name) {
    var study = Gallery.studies().stream().filter(each -> each.name().equals(name)).findFirst();
    this.name = name;
    this.sizes = SIZES.getOrDefault(name, study.orElseThrow().sizes());
    this.program = workbench.load(study.orElseThrow().program(), Entry.DEFAULT);
    this.best =
        workbench.optimize(program, new Target(Machines.named(Machines.LOCAL), sizes)).program();
  }

  public static void main(String[] arguments) throws Exception {
    if (arguments.length > 0 && arguments[0].equals(CHILD)) {
      new ExportBenchmark(arguments[1]).time(arguments[2]);
      return;
    }
    System.out.println(
        "program         fan run   exported, plain java   with the launcher's options");
    for (String name : arguments.length == 0 ? SIZES.keySet() : List.of(arguments)) {
      new ExportBenchmark(name).compare();
    }
  }

  private void compare() throws IOException, InterruptedException {
    Path folder = Files.createTempDirectory("fan-export");
    JavaClass exported =
        workbench.export(program, best, "", new JavaClass.Options(null, "Exported", false));
    Path source = Files.writeString(folder.resolve("Exported.java"), exported.text());
    ToolProvider.getSystemJavaCompiler()
        .run(null, null, null, VECTORS, "-nowarn", "-Xlint:none", source.toString());
    List<String> launchers = ManagementFactory.getRuntimeMXBean().getInputArguments();
    double own = inChild(launchers, "");
    double plain = inChild(List.of(VECTORS), folder.toString());
    double tuned = inChild(launchers, folder.toString());
    System.out.printf(
        "%-12s %7.2f ms   %7.2f ms %+5.0f%%      %7.2f ms %+5.0f%%%n",
        name, own, plain, 100 * (plain / own - 1), tuned, 100 * (tuned / own - 1));
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }

  private double inChild(List<String> options, String folder)
      throws IOException, InterruptedException {
    List<String> call = new ArrayList<>();
    call.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    call.addAll(options);
    call.addAll(
        List.of(
            "-cp",
            System.getProperty("java.class.path"),
            getClass().getName(),
            CHILD,
            name,
            folder));
    Process child = new ProcessBuilder(call).redirectErrorStream(true).start();
    List<String> lines = child.inputReader().lines().toList();
    if (child.waitFor() != 0) {
      throw new IllegalStateException(String.join("\n", lines));
    }
    return Double.parseDouble(lines.getLast());
  }

  /** Prints the milliseconds of the class in a folder, or with none of the workbench's own code. */
  private void time(String folder) throws Exception {
    List<Data> inputs = new Inputs(program.header()).completeRandomly(sizes, 1);
    Runnable run;
    if (folder.isEmpty()) {
      Runner runner = workbench.runner(program, best, Runner.Engine.JVM);
      run = () -> runner.run(inputs, Runner.allThreads());
    } else {
      URL[] path = {Path.of(folder).toUri().toURL()};
      run = call(new URLClassLoader(path, ClassLoader.getPlatformClassLoader()), inputs);
    }
    System.out.println(1e3 * Stopwatch.time(List.of(run), _ -> {}).getFirst().median());
  }

  private static Runnable call(ClassLoader loader, List<Data> inputs)
      throws ReflectiveOperationException {
    Method run =
        Arrays.stream(loader.loadClass("Exported").getMethods())
            .filter(
                each -> each.getName().equals("run") && each.getParameterCount() == inputs.size())
            .findFirst()
            .orElseThrow();
    Object[] arguments = new Object[inputs.size()];
    for (int each = 0; each < arguments.length; each++) {
      Tensor input = inputs.get(each).leaves().getFirst();
      int[] shape = input.shape().stream().mapToInt(size -> size).toArray();
      arguments[each] =
          switch (shape.length) {
            case 0 -> Array.get(input.elements(), 0);
            case 1 -> input.elements();
            default ->
                run.getParameterTypes()[each].getConstructors()[0].newInstance(
                    input.elements(), shape);
          };
    }
    return () -> {
      try {
        run.invoke(null, arguments);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("the exported class failed", e);
      }
    };
  }
}
