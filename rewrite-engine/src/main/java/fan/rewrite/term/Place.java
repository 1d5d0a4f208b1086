package fan.rewrite.term;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One occurrence of a node in a program, with the way up to the root. It equals only itself. */
public final class Place {
  private final Expr node;
  private final @Nullable Place parent;
  private final int index;
  private final @Nullable Place function;

  Place(Expr node, @Nullable Place parent, int index) {
    this.node = node;
    this.parent = parent;
    this.index = index;
    this.function = parent == null || parent.node instanceof Expr.Lambda ? parent : parent.function;
  }

  public Expr node() {
    return node;
  }

  /** Null at the root. */
  public @Nullable Place parent() {
    return parent;
  }

  /** The parent of a place that is known not to be the root. */
  public Place above() {
    return Objects.requireNonNull(parent);
  }

  /** Its position among its parent's children. */
  public int index() {
    return index;
  }

  /** The innermost lambda around it. */
  public @Nullable Place function() {
    return function;
  }

  public boolean sharesFunctionWith(Place other) {
    return Objects.equals(function, other.function);
  }

  /** The binding whose whole value it is. */
  public @Nullable Binding binding() {
    return parent != null && parent.node instanceof Expr.Let let && index < let.bindings().size()
        ? let.bindings().get(index)
        : null;
  }

  /** Whether it is the file's definitions, or a program's body with its {@code where}. */
  public boolean holdsUnits() {
    return parent == null || parent.node instanceof Expr.Contract;
  }

  /** The value of the equation or definition that it is in, outside any expression. */
  public Place unit() {
    return above().holdsUnits() ? this : above().unit();
  }

  public Binding unitBinding() {
    return Objects.requireNonNull(unit().binding());
  }

  /** What a script calls its equation or definition: any name that this binds. */
  public List<String> unitNames() {
    List<Binder> binders = unitBinding().pattern().binders();
    return binders.isEmpty() ? List.of("_") : binders.stream().map(Binder::name).toList();
  }

  public boolean isInside(Place outer) {
    return equals(outer) || (parent != null && parent.isInside(outer));
  }

  /** Whether it is evaluated, once, whenever its parent is. */
  public boolean isStrict() {
    return switch (above().node) {
      case Expr.Lambda _, Expr.Contract _ -> false;
      case Expr.If _ -> index == 0;
      case Expr.Operation operation -> index == 0 || !operation.op().shortCircuits();
      case Expr.Let _ -> binding() == null || !binding().isLazy();
      default -> true;
    };
  }

  /**
   * The term before which an equation for this node can stand: the nearest equation or body of a
   * {@code let}, or else the whole of the branch or function that the node is in.
   */
  public Place statement() {
    return !isStrict() || above().node instanceof Expr.Let ? this : above().statement();
  }

  /** Whether it is an equation's value or a body, so that its {@code let} can take another. */
  public boolean isInSequence() {
    return isStrict() && above().node instanceof Expr.Let;
  }
}
