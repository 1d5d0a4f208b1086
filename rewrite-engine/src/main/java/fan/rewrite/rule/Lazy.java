package fan.rewrite.rule;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is computed once, when it is first needed. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> compute;
  private @Nullable T value;

  public Lazy(Supplier<T> compute) {
    this.compute = compute;
  }

  @Override
  public synchronized T get() {
    if (value == null) {
      value = compute.get();
    }
    return value;
  }
}
