package fan.rewrite.rule;

import fan.language.tree.Expr;
import fan.language.tree.Type;

/** What the matcher sees of one node: the construct's spelling, and how many children it has. */
public record Label(String spelling, int arity) {
  public static final Label INDEX = new Label("[]", 2);
  public static final Label IF = new Label("if", 3);

  /** Every node that no pattern can name. */
  public static final Label OTHER = new Label("?", 0);

  public static Label of(Expr node) {
    return switch (node) {
      case Expr.Call call -> new Label(call.skeleton().spelling(), call.arguments().size());
      case Expr.Operation e -> new Label(e.op().spelling(), e.operands().size());
      case Expr.Project project -> projection(project.component());
      case Expr.Tuple tuple -> tuple(tuple.components().size());
      case Expr.Apply apply -> application(apply.arguments().size());
      case Expr.Index _ -> INDEX;
      case Expr.If _ -> IF;
      case Expr.Literal literal when literal.type() == Type.Scalar.BOOL ->
          truth(literal.bits() != 0);
      case Expr.Literal literal ->
          literal.type() == Type.Scalar.REAL ? number(literal.realValue()) : number(literal.bits());
      default -> OTHER;
    };
  }

  public static Label projection(int component) {
    return new Label("proj" + (component + 1), 1);
  }

  public static Label tuple(int components) {
    return new Label("(,)", components);
  }

  public static Label application(int arguments) {
    return new Label("a call", arguments + 1);
  }

  public static Label truth(boolean value) {
    return new Label(value ? "True" : "False", 0);
  }

  public static Label number(long value) {
    return new Label(Long.toString(value), 0);
  }

  /** A whole Real has the label of the whole number, which is how a pattern may write it. */
  public static Label number(double value) {
    long whole = (long) value;
    return Double.compare(value, (double) whole) == 0
        ? number(whole)
        : new Label(Double.toString(value), 0);
  }
}
