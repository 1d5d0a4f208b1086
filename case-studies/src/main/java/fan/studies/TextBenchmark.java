package fan.studies;

import fan.language.check.Checker;
import fan.language.parse.Parser;
import fan.language.print.Formatter;
import fan.language.print.Printer;
import fan.language.source.Diagnostics;
import fan.language.source.Source;
import fan.language.tree.Program;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;

/** Times reading and writing a long program, and one of ten times its length. */
public final class TextBenchmark {
  private static final int RUNS = 10;

  private TextBenchmark() {}

  public static void main(String[] arguments) {
    System.out.println("equations   parse  format   check   print  (ms of processor time)");
    for (int equations : List.of(20_000, 2_000)) {
      Source source = LongProgram.of(equations);
      Program program = Checker.program(source.text());
      System.out.printf(
          "%9d %7.0f %7.0f %7.0f %7.0f%n",
          equations,
          bestMilliseconds(() -> Parser.parse(source, new Diagnostics())),
          bestMilliseconds(() -> Formatter.format(source)),
          bestMilliseconds(() -> Checker.program(source.text())),
          bestMilliseconds(() -> Printer.print(program)));
    }
  }

  private static double bestMilliseconds(Runnable work) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long best = Long.MAX_VALUE;
    for (int run = 0; run < RUNS; run++) {
      long start = clock.getCurrentThreadCpuTime();
      work.run();
      best = Math.min(best, clock.getCurrentThreadCpuTime() - start);
    }
    return best / 1e6;
  }
}
