package fan.language.check;

import fan.language.source.Span;
import fan.language.tree.ScalarOp;
import java.util.List;

/** An operation's operand is a scalar that it takes, or a tuple of what it takes in turn. */
record Components(ScalarOp op, OpenType operand, Span span) implements Goal {

  @Override
  public boolean attempt(Solver solver) {
    if (operand.known() instanceof OpenType.Tuple tuple) {
      for (OpenType part : tuple.components()) {
        solver.post(
            TupleOperations.goesByComponent(op)
                ? new Arithmetic(op, part, part, part, true, 0, span)
                : new Components(op, part, span));
      }
    } else if (operand.mayBe(Form.TUPLE)) {
      return false;
    } else if (!Unifier.unify(operand, Unknown.of(Kind.of(op.domain())))) {
      solver.typeError(
          span, "scalars and tuples of them have an order, but this cannot order arrays");
    }
    return true;
  }

  @Override
  public void guess() {
    if (!Unifier.unify(operand, Unknown.of(Kind.of(op.domain())))) {
      Unifier.unify(operand, OpenType.tuple(Unknown.data(), Unknown.data()));
    }
  }

  @Override
  public List<OpenType> types() {
    return List.of(operand);
  }

  @Override
  public int guessOrder() {
    return Integer.MAX_VALUE;
  }
}
