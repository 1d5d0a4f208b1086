package fan.plan;

import fan.language.tree.Expr;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Code that is not inlined: a function that is recursive, large and much used, or chosen at run
 * time, or a lazy value. Its body may read values that are in scope wherever it is called. The
 * sizes of its parameters are names of its own. It equals only itself.
 */
public final class Procedure {
  private final String name;
  private final Expr source;
  private final int number;
  private @Nullable Block body;

  Procedure(String name, Expr source) {
    this(name, source, -1);
  }

  /** For a {@code divcon}, or for a {@code reduce} or a {@code fold} that is a tournament. */
  static Procedure dividing(Expr.Call skeleton, int number) {
    return new Procedure(skeleton.skeleton().spelling(), skeleton, number);
  }

  private Procedure(String name, Expr source, int number) {
    this.number = number;
    this.name = name;
    this.source = source;
  }

  /** What the user calls it. */
  public String name() {
    return name;
  }

  public Expr source() {
    return source;
  }

  /** Whether it solves one problem of the skeleton whose call is its source. */
  public boolean dividesAndConquers() {
    return number >= 0;
  }

  /** Tells apart those that divide. Each plan of one program numbers them alike. */
  public int number() {
    return number;
  }

  public Block body() {
    return Objects.requireNonNull(body);
  }

  void define(Block block) {
    body = block;
  }
}
