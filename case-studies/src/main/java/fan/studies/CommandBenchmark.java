package fan.studies;

import fan.core.data.DataFiles;
import fan.core.run.Times;
import fan.cost.formula.Numbers;
import fan.language.data.Data;
import fan.language.data.Tensor;
import fan.language.tree.Type;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Times whole calls of the command, as processes with warm caches: how soon it answers, and how
 * fast and in how much memory it reads large files. It writes 1.8 GB to the temporary folder.
 */
public final class CommandBenchmark {
  private static final int RUNS = 5;
  private static final int GIGABYTE_OF_REALS = 125_000_000;
  private static final int TABLE_ROWS = 16_000_000;
  private static final int POLL_MILLISECONDS = 5;

  private final String launcher;
  private long peakBytes;

  private CommandBenchmark(String launcher) {
    this.launcher = launcher;
  }

  /** The one argument is the launcher; by default {@code ./fan}. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    CommandBenchmark benchmark =
        new CommandBenchmark(arguments.length > 0 ? arguments[0] : "./fan");
    Path folder = Files.createTempDirectory("fan-benchmark");
    try {
      Path sum =
          Files.writeString(
              folder.resolve("sum.fan"),
              "sum (in x : Array n Real, out r : Real) r = reduce (+) x;");
      String program = sum.toString();
      benchmark.report("check", 0, "check", program);
      benchmark.report("run", 0, "run", program, "--in", "x=[1,2,3]");
      benchmark.report("run --optimize", 0, "run", program, "--in", "x=[1,2,3]", "--optimize");
      benchmark.read(program, folder.resolve("x.npy"), GIGABYTE_OF_REALS);
      benchmark.read(program, folder.resolve("x.csv"), TABLE_ROWS);
      benchmark.read(
          program, folder.resolve("small.csv"), "x", number -> Integer.toString(number % 1000));
      benchmark.read(
          program,
          folder.resolve("sales.csv"),
          "day,item,x,count",
          number ->
              "2020-01-"
                  + (10 + number % 20)
                  + ",item"
                  + number % 500
                  + ","
                  + number % 99_999 / 100.0
                  + ","
                  + number % 37);
    } finally {
      for (File file : folder.toFile().listFiles()) {
        Files.delete(file.toPath());
      }
      Files.delete(folder);
    }
  }

  private void read(String program, Path file, int count) throws IOException, InterruptedException {
    Tensor reals =
        new Tensor(
            Type.Scalar.REAL, List.of(count), new SplittableRandom(1).doubles(count).toArray());
    DataFiles.write(file, new Data(new Type.Array(1, Type.Scalar.REAL), List.of(reals)));
    report("run on " + file.getFileName(), Files.size(file), "run", program, "--in", "x=" + file);
  }

  /** Reads the column {@code x} of a table whose rows are made from random numbers. */
  private void read(String program, Path file, String header, IntFunction<String> row)
      throws IOException, InterruptedException {
    Stream<String> rows =
        new SplittableRandom(1).ints(TABLE_ROWS, 0, Integer.MAX_VALUE).mapToObj(row);
    Files.write(file, Stream.concat(Stream.of(header), rows).toList());
    report(
        "run on " + file.getFileName(),
        Files.size(file),
        "run",
        program,
        "--inputs",
        file.toString());
  }

  private void report(String task, long bytes, String... arguments)
      throws IOException, InterruptedException {
    call(arguments);
    peakBytes = 0;
    List<Double> seconds = new ArrayList<>();
    while (seconds.size() < RUNS) {
      seconds.add(call(arguments));
    }
    double median = Times.of(seconds).median();
    System.out.printf(
        "%-17s %9s  peak %4d MB%s%n",
        task,
        Numbers.formatSeconds(median),
        peakBytes / 1_000_000,
        bytes == 0
            ? ""
            : "  %d MB at %.0f MB/s".formatted(bytes / 1_000_000, (double) bytes / 1e6 / median));
  }

  private double call(String... arguments) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(launcher).inheritIO().redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder.command().addAll(List.of(arguments));
    builder.environment().keySet().removeAll(List.of("FAN_MAIN", "FAN_JAVA_OPTS"));
    long start = System.nanoTime();
    Process process = builder.start();
    while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
      peakBytes = Math.max(peakBytes, peakOf(process));
    }
    if (process.exitValue() != 0) {
      throw new IOException(builder.command() + " failed");
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** The most memory that it has held so far, or 0 where the system does not say. */
  private static long peakOf(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException _) {
      return 0;
    }
  }
}
