package fan.rewrite.search;

/** How good a program is: its cost, and among equal costs, how few skeletons it is written with. */
record Merit(double cost, int skeletons) {
  /** Differences below this share of the cost are rounding. */
  private static final double TOLERANCE = 1e-9;

  boolean beats(Merit other) {
    return isBelow(cost, other.cost) || (!isBelow(other.cost, cost) && skeletons < other.skeletons);
  }

  static boolean isBelow(double cost, double other) {
    return cost < other * (1 - TOLERANCE);
  }
}
