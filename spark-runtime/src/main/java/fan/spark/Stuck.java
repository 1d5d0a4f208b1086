package fan.spark;

/** Ends a run for a reason that is not in the program, so that the written order would not help. */
final class Stuck extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Stuck(String words) {
    super(words);
  }
}
