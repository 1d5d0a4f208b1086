package fan.plan.lanes;

/** What vector code is tuned for. It gives right answers on any machine, at that one's width. */
public enum VectorUnit {
  /** The kernel has no vector code. */
  NONE(8, 4, 400_000),

  /** Sixteen registers, as with AVX2. */
  SMALL(8, 4, 400_000),

  /** Thirty-two registers, as with AVX-512, and the larger cache that goes with them. */
  LARGE(18, 6, 700_000);

  /** The JIT spills the vectors of a loop that carries more. */
  final int mostCarried;

  /** How many rows of a matrix product are kept in registers at once. */
  public final int tileRows;

  /** What a loop may keep going back to, and count on finding in one core's own cache. */
  public final int cachedBytes;

  VectorUnit(int mostCarried, int tileRows, int cachedBytes) {
    this.mostCarried = mostCarried;
    this.tileRows = tileRows;
    this.cachedBytes = cachedBytes;
  }
}
