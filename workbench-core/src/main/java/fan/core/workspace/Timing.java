package fan.core.workspace;

/**
 * The latest measurement of one version, beside what was predicted for it on this computer.
 *
 * @param sizes the sizes of the inputs in words, such as {@code n = 1000}
 */
public record Timing(int version, String sizes, double predictedSeconds, double measuredSeconds) {}
