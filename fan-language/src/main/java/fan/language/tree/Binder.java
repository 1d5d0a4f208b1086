package fan.language.tree;

import fan.language.source.Span;

/**
 * One variable. It equals only itself, and is bound in exactly one place in a program, so nothing
 * can capture it; its name matters to people alone. Iterate over binders only in insertion order,
 * as their hash codes change from run to run.
 */
public final class Binder {
  private final String name;
  private final Type type;
  private final Span span;
  private final boolean generated;

  private Binder(String name, Type type, Span span, boolean generated) {
    this.name = name;
    this.type = type;
    this.span = span;
    this.generated = generated;
  }

  /** A variable whose name someone wrote, in a program or in a rule. */
  public static Binder named(String name, Type type, Span span) {
    return new Binder(name, type, span, false);
  }

  /** A variable that a shorthand needs. The printer leaves it out where it can. */
  public static Binder generated(String hint, Type type, Span span) {
    return new Binder(hint, type, span, true);
  }

  /** Another variable like this one, for a copy of the term that binds it. */
  public Binder fresh() {
    return new Binder(name, type, span, generated);
  }

  public String name() {
    return name;
  }

  public Type type() {
    return type;
  }

  /** Where the name is defined. Copies, and one function's instances, share it. */
  public Span span() {
    return span;
  }

  public boolean isGenerated() {
    return generated;
  }

  @Override
  public String toString() {
    return name;
  }
}
