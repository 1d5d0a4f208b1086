package fan.core;

import fan.core.run.Times;
import java.util.List;

/**
 * One version of a program, predicted and timed, in seconds.
 *
 * @param times of warm runs, from inputs in memory to fresh outputs in memory
 * @param firstRunSeconds planning, compiling and the first run, which {@code times} leaves out
 * @param equations those that have a pass, a loop or a call; none on the reference interpreter
 */
public record Measured(
    double predictedSeconds, Times times, double firstRunSeconds, List<Equation> equations) {

  /** An equation's time includes the delayed stages that it reads. */
  public record Equation(String name, double predictedSeconds, double seconds) {}
}
