package fan.plan.kernel;

import java.util.Optional;

/** The whole numbers from {@code low} to {@code high}, both included, that a value lies among. */
public record Range(long low, long high) {
  /** No array has more elements than this. */
  public static final int MOST_ELEMENTS = Integer.MAX_VALUE - 8;

  public static final Range SIZES = new Range(0, MOST_ELEMENTS);

  public static Range of(Kind kind) {
    return kind == Kind.INDEX
        ? new Range(Integer.MIN_VALUE, Integer.MAX_VALUE)
        : new Range(Long.MIN_VALUE, Long.MAX_VALUE);
  }

  public boolean within(long least, long most) {
    return least <= low && high <= most;
  }

  public Range union(Range other) {
    return new Range(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** Of a sum, a difference or a product; empty if that may not fit in 64 bits. */
  Optional<Range> exactly(Op op, Range other) {
    try {
      return Optional.of(
          switch (op) {
            case ADD -> new Range(Math.addExact(low, other.low), Math.addExact(high, other.high));
            case SUBTRACT ->
                new Range(Math.subtractExact(low, other.high), Math.subtractExact(high, other.low));
            default -> times(other.low).union(times(other.high));
          });
    } catch (ArithmeticException overflow) {
      return Optional.empty();
    }
  }

  private Range times(long factor) {
    long first = Math.multiplyExact(low, factor);
    long second = Math.multiplyExact(high, factor);
    return new Range(Math.min(first, second), Math.max(first, second));
  }
}
