package fan.language.check;

import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import org.jspecify.annotations.Nullable;

/** A variable of one type. Its binder is made once that type is settled. */
final class Local implements Environment.Entry {
  private final String name;
  private final OpenType type;
  private final Span span;
  private @Nullable Binder binder;

  Local(String name, OpenType type, Span span) {
    this.name = name;
    this.type = type;
    this.span = span;
  }

  /** A variable of a program that has been checked already. */
  static Local of(Binder binder) {
    Local local = new Local(binder.name(), OpenType.of(binder.type()), binder.span());
    local.binder = binder;
    return local;
  }

  String name() {
    return name;
  }

  OpenType type() {
    return type;
  }

  @Override
  public Span span() {
    return span;
  }

  Binder binder() {
    if (binder == null) {
      binder = Binder.named(name, type.close(), span);
    }
    return binder;
  }

  Typed use(Span at) {
    return Typed.of(type, at, () -> new Expr.Variable(binder(), at));
  }
}
