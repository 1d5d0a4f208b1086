package fan.core.measure;

import static java.util.stream.Collectors.joining;

import fan.core.Measured;
import fan.language.tree.Program;
import fan.rewrite.Step;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The times of some versions of a program, at one set of sizes and one thread count. */
public record Series(Map<String, Long> sizes, int threads, List<Row> rows) {

  /**
   * One version of a program.
   *
   * @param step the last step to it, where that is known; the original has none
   */
  public record Version(String label, Program program, @Nullable Step step) {
    /** The original, and what each step makes of it. */
    public static List<Version> along(Program original, List<Step> steps) {
      return Stream.concat(
              Stream.of(new Version("as written", original, null)),
              steps.stream().map(step -> new Version(step.line(), step.program(), step)))
          .toList();
    }
  }

  /**
   * The times of one version.
   *
   * @param speedUp against the same version on the first thread count of the sweep
   * @param efficiency the speed-up for each added thread: 1 if the time falls in proportion
   */
  public record Row(Version version, Measured measured, double speedUp, double efficiency) {
    public String label() {
      return version.label();
    }

    /** The equations' times, where there are several to tell apart. */
    public List<Measured.Equation> parts() {
      return measured.equations().size() > 1 ? measured.equations() : List.of();
    }

    public double seconds() {
      return measured.times().median();
    }
  }

  /** Such as {@code n = 1000, 2 threads}. */
  public String title() {
    return sizes.entrySet().stream()
            .map(size -> size.getKey() + " = " + size.getValue() + ", ")
            .collect(joining())
        + inWords(threads);
  }

  static String inWords(int threads) {
    return threads + (threads == 1 ? " thread" : " threads");
  }
}
