package fan.plan.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A variable that is given its value in one place. It equals only itself. */
public final class Var implements Atom {
  private final Kind kind;
  private final Range range;
  private final int depth;
  private final @Nullable Op op;
  private final List<Atom> operands;

  Var(Kind kind, Range range, int depth, @Nullable Op op, List<Atom> operands) {
    this.kind = kind;
    this.range = range;
    this.depth = depth;
    this.op = op;
    this.operands = operands;
  }

  @Override
  public Kind kind() {
    return kind;
  }

  @Override
  public Range range() {
    return range;
  }

  @Override
  public int depth() {
    return depth;
  }

  /** The operands of an atom that this operation defines; null for any other atom. */
  public static @Nullable List<Atom> operandsOf(Atom atom, Op op) {
    return atom instanceof Var variable && variable.op == op ? variable.operands : null;
  }
}
