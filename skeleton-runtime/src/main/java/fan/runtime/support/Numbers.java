package fan.runtime.support;

/** The kernel form's total operations that are not single Java operators. */
public final class Numbers {
  private Numbers() {}

  public static int quotient(int a, int b) {
    return b == 0 ? 0 : Math.floorDiv(a, b);
  }

  public static long quotient(long a, long b) {
    return b == 0 ? 0 : Math.floorDiv(a, b);
  }

  public static int remainder(int a, int b) {
    return b == 0 ? 0 : Math.floorMod(a, b);
  }

  public static long remainder(long a, long b) {
    return b == 0 ? 0 : Math.floorMod(a, b);
  }

  public static int wrap(long index, int size) {
    return (int) (index >= 0 && index < size ? index : remainder(index, (long) size));
  }
}
