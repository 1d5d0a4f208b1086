package fan.core.profile;

/**
 * One point of a sweep.
 *
 * @param at a count of processors, or a cut-off
 */
public record SpeedUp(long at, double time, double speedUp, long tasks) {
  /** A program with no work gains nothing and loses nothing. */
  public static SpeedUp of(long at, double work, double time, long tasks) {
    return new SpeedUp(at, time, time > 0 ? work / time : 1, tasks);
  }
}
