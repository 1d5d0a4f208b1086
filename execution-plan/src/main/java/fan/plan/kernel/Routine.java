package fan.plan.kernel;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A body that is called. A procedure reads only its parameters, and may be recursive; any other
 * routine stands in one place, and may read the variables there. It equals only itself.
 */
public final class Routine {
  private final boolean procedure;
  private @Nullable Body body;

  private Routine(boolean procedure, @Nullable Body body) {
    this.procedure = procedure;
    this.body = body;
  }

  /** One whose body is given later, so that it can call itself. */
  public static Routine procedure() {
    return new Routine(true, null);
  }

  public static Routine nested(Body body) {
    return new Routine(false, body);
  }

  public boolean isProcedure() {
    return procedure;
  }

  public Body body() {
    return Objects.requireNonNull(body);
  }

  public void define(Body changed) {
    body = changed;
  }
}
