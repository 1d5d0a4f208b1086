package fan.core.measure;

import static java.util.stream.Collectors.joining;

import fan.core.Measured;
import fan.rewrite.Step;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The times of some versions of a program, at one set of sizes and one thread count. */
public record Series(Map<String, Long> sizes, int threads, List<Row> rows) {

  /**
   * One version.
   *
   * @param step the last step to it; the original has none
   * @param speedUp against the same version on the first thread count of the sweep
   * @param efficiency the speed-up for each added thread: 1 if the time falls in proportion
   */
  public record Row(@Nullable Step step, Measured measured, double speedUp, double efficiency) {
    public String label() {
      return step == null ? "as written" : step.line();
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
        + threads
        + (threads == 1 ? " thread" : " threads");
  }
}
