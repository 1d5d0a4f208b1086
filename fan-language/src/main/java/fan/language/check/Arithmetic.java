package fan.language.check;

import fan.language.source.Span;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.util.List;

/**
 * The types of an operation that also works elementwise. One of one operand has it on both sides.
 *
 * @param paired whether these are the elements of two arrays, which must then have one shape
 * @param depth how many arrays lie around these operands
 */
record Arithmetic(
    ScalarOp op,
    OpenType left,
    OpenType right,
    OpenType result,
    boolean paired,
    int depth,
    Span span)
    implements Goal {
  /** Only a type that must contain itself, as in {@code v = v + [v]}, nests this deeply. */
  private static final int MOST_DEPTH = 64;

  @Override
  public boolean attempt(Solver solver) {
    if (depth > MOST_DEPTH) {
      solver.typeError(
          span,
          "`%s` would need arrays nested without end here; check that its result is like its operands"
              .formatted(op.spelling()));
      return true;
    }
    boolean leftScalar = !left.mayBe(Form.ARRAY);
    boolean rightScalar = !right.mayBe(Form.ARRAY);
    if (!result.mayBe(Form.ARRAY)
        || (paired ? leftScalar || rightScalar : leftScalar && rightScalar)) {
      onScalars(solver);
      return true;
    }
    boolean leftArray = left.known() instanceof OpenType.Array;
    boolean rightArray = right.known() instanceof OpenType.Array;
    if (paired ? leftArray || rightArray : leftArray && rightArray) {
      onArrays(solver, true, true);
    } else if ((leftArray && rightScalar) || (leftScalar && rightArray)) {
      onArrays(solver, leftArray, rightArray);
    } else {
      return false;
    }
    return true;
  }

  private void onScalars(Solver solver) {
    OpenType operand = Unknown.of(Kind.of(op.domain()).orTuplesFor(op));
    Type.Scalar second = op.fixedSecond();
    OpenType other = second == null ? operand : new OpenType.Scalar(second);
    if (!Unifier.unify(OpenType.tuple(left, right), OpenType.tuple(operand, other))) {
      reject(solver);
    } else if (!Unifier.unify(result, operand)) {
      rejectResult(solver, operand);
    } else {
      solver.post(new Components(op, operand, span));
    }
  }

  private void onArrays(Solver solver, boolean overLeft, boolean overRight) {
    OpenType index = Unknown.of(Kind.INDEX);
    OpenType a = overLeft ? Unknown.data() : left;
    OpenType b = overRight ? Unknown.data() : right;
    OpenType element = Unknown.data();
    if ((overLeft && !Unifier.unify(left, new OpenType.Array(index, a)))
        || (overRight && !Unifier.unify(right, new OpenType.Array(index, b)))) {
      reject(solver);
    } else if (!Unifier.unify(result, new OpenType.Array(index, element))) {
      rejectResult(solver, new OpenType.Array(index, element));
    } else {
      solver.post(new Arithmetic(op, a, b, element, overLeft && overRight, depth + 1, span));
    }
  }

  private void reject(Solver solver) {
    if (!paired && left.isSurelyScalar() != right.isSurelyScalar() && result.isSurelyScalar()) {
      OpenType array = left.isSurelyScalar() ? right : left;
      if (array.mayBe(Form.ARRAY)) {
        rejectResult(solver, array);
        return;
      }
    }
    String operands =
        op.arity() == 1
            ? TypeWords.describe(left)
            : TypeWords.describe(left) + " and " + TypeWords.describe(right);
    solver.typeError(span, "`" + op.spelling() + "` cannot take " + operands + "; " + advice());
  }

  private String advice() {
    if (left.known() instanceof OpenType.Tuple || right.known() instanceof OpenType.Tuple) {
      return "it takes two tuples of one type, or none";
    }
    if (!left.isSurelyScalar() || !right.isSurelyScalar()) {
      return "it works on scalars, on arrays of one shape, or on a scalar and an array";
    }
    return switch (op) {
      case DIVIDE -> "it is for Reals, so convert with `real`, or use `div`";
      case DIV, MOD -> "it is for two Ints or two Words, so convert with `int`, or use `/`";
      case POWER -> "it takes a number and an Int exponent, so use `pow` for a Real one";
      default -> "nothing converts silently, so use `real`, `int` or `word`";
    };
  }

  private void rejectResult(Solver solver, OpenType actual) {
    solver.typeError(
        span,
        "`%s` gives %s here, but %s is needed%s"
            .formatted(
                op.spelling(),
                TypeWords.describe(actual),
                TypeWords.describe(result),
                TypeWords.advice(result, actual)));
  }

  /** An operand that nothing else describes is like the result, or else a scalar. */
  @Override
  public void guess() {
    OpenType open = left.mayBe(Form.ARRAY) && left.known() instanceof Unknown ? left : right;
    if (!(result.known() instanceof OpenType.Array(OpenType index, _)
            && Unifier.unify(open, new OpenType.Array(index, Unknown.data())))
        && !Unifier.unify(open, Unknown.of(Kind.SCALAR))) {
      Unifier.unify(open, new OpenType.Array(Unknown.of(Kind.INDEX), Unknown.data()));
    }
  }

  @Override
  public List<OpenType> types() {
    return List.of(left, right, result);
  }

  @Override
  public int guessOrder() {
    return Integer.MAX_VALUE;
  }
}
