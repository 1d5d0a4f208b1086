package fan.plan.kernel;

/** A scalar in 64 bits, as a literal holds it; or, of another kind, nothing. */
public record Constant(Kind kind, long bits) implements Atom {
  public static final Constant TRUE = new Constant(Kind.BOOL, 1);
  public static final Constant FALSE = new Constant(Kind.BOOL, 0);
  public static final Constant ZERO = index(0);
  public static final Constant ONE = index(1);

  public static Constant index(int value) {
    return new Constant(Kind.INDEX, value);
  }

  public static Constant whole(long value) {
    return new Constant(Kind.LONG, value);
  }

  public static Constant real(double value) {
    return new Constant(Kind.REAL, Double.doubleToRawLongBits(value));
  }

  public static Constant truth(boolean value) {
    return value ? TRUE : FALSE;
  }

  public double realValue() {
    return Double.longBitsToDouble(bits);
  }

  @Override
  public Range range() {
    return new Range(bits, bits);
  }

  @Override
  public int depth() {
    return 0;
  }
}
