package fan.plan.lanes;

/** What vector code is tuned for. It gives right answers on any machine, at that one's width. */
public enum VectorUnit {
  /** The kernel has no vector code. */
  NONE(1, 8, 4, 400_000),

  BITS_128(2, 8, 4, 400_000),
  BITS_256(4, 8, 4, 400_000),

  /** With twice the registers, and a larger cache. */
  BITS_512(8, 18, 6, 700_000);

  public final int lanes;

  /** The JIT spills the vectors of a loop that carries more. */
  public final int mostCarried;

  /** How many rows of a matrix product are kept in registers at once. */
  public final int tileRows;

  /** What a loop may keep going back to, and count on finding in one core's own cache. */
  public final int cachedBytes;

  VectorUnit(int lanes, int mostCarried, int tileRows, int cachedBytes) {
    this.lanes = lanes;
    this.mostCarried = mostCarried;
    this.tileRows = tileRows;
    this.cachedBytes = cachedBytes;
  }

  public static VectorUnit ofBits(int bits) {
    return bits >= 512 ? BITS_512 : bits >= 256 ? BITS_256 : BITS_128;
  }
}
