package fan.core;

import fan.core.run.Times;

/**
 * One version of a program, predicted and timed, in seconds.
 *
 * @param times of warm runs, from inputs in memory to fresh outputs in memory
 * @param firstRunSeconds planning, compiling and the first run, which {@code times} leaves out
 */
public record Measured(double predictedSeconds, Times times, double firstRunSeconds) {}
