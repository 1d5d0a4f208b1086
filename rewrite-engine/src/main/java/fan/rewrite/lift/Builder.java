package fan.rewrite.lift;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.WORD;

import fan.language.interpret.Operations;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.ScalarOp;
import fan.language.tree.Scope;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import fan.rewrite.term.Equivalence;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds scalar expressions at one place, without the {@code + 0} and {@code * 1} of raw algebra.
 */
record Builder(Span span, Scope scope) {

  Expr.Literal literal(Type.Scalar type, long value) {
    return switch (type) {
      case INT -> Expr.Literal.ofInt(value, span);
      case WORD -> Expr.Literal.ofWord(value, span);
      case REAL -> Expr.Literal.ofReal((double) value, span);
      case BOOL -> Expr.Literal.ofBool(value != 0, span);
    };
  }

  Expr truth(boolean value) {
    return Expr.Literal.ofBool(value, span);
  }

  static boolean is(Expr term, boolean truth) {
    return term instanceof Expr.Literal literal
        && literal.type() == BOOL
        && (literal.bits() != 0) == truth;
  }

  boolean same(Expr first, @Nullable Expr second) {
    return second != null && Equivalence.same(first, second, scope);
  }

  /** The value that leaves the other operand as it is, where the type has one. */
  @Nullable Expr identity(ScalarOp op, Type.Scalar type) {
    return switch (op) {
      case ADD, OR, BIT_OR, BIT_XOR -> literal(type, 0);
      case MULTIPLY, AND -> literal(type, 1);
      case BIT_AND -> literal(type, -1);
      case NOT_EQUAL -> type == BOOL ? literal(type, 0) : null;
      case MAX -> type == WORD ? literal(type, 0) : null;
      case MIN -> type == WORD ? literal(type, -1) : null;
      default -> null;
    };
  }

  Expr apply(ScalarOp op, Expr a, Expr b) {
    Type.Scalar type = (Type.Scalar) a.type();
    Expr identity = identity(op, type);
    if (same(b, identity)) {
      return a;
    }
    if (same(a, identity)) {
      return b;
    }
    if (op.shortCircuits() && (is(a, op == ScalarOp.OR) || is(b, op == ScalarOp.OR))) {
      return truth(op == ScalarOp.OR);
    }
    if ((op.shortCircuits() || op == ScalarOp.MAX || op == ScalarOp.MIN) && same(a, b)) {
      return a;
    }
    if (type == BOOL && a instanceof Expr.Literal x && b instanceof Expr.Literal y) {
      return literal(BOOL, Operations.apply(op, BOOL, x.bits(), y.bits()));
    }
    if (op == ScalarOp.ADD && isResultOf(ScalarOp.NEGATE, b)) {
      return operation(ScalarOp.SUBTRACT, a, negate(b));
    }
    if (op == ScalarOp.MULTIPLY && isResultOf(ScalarOp.NEGATE, a)) {
      return negate(apply(op, negate(a), b));
    }
    if (op == ScalarOp.MULTIPLY && isResultOf(ScalarOp.NEGATE, b)) {
      return negate(apply(op, a, negate(b)));
    }
    return operation(op, a, b);
  }

  Expr negate(Expr number) {
    List<Expr> operands = Trees.children(number);
    if ((isResultOf(ScalarOp.MAX, number) || isResultOf(ScalarOp.MIN, number))
        && operands.stream().allMatch(operand -> isResultOf(ScalarOp.NEGATE, operand))) {
      ScalarOp other = isResultOf(ScalarOp.MAX, number) ? ScalarOp.MIN : ScalarOp.MAX;
      return operation(other, negate(operands.getFirst()), negate(operands.getLast()));
    }
    return opposite(ScalarOp.NEGATE, number);
  }

  Expr not(Expr truth) {
    return truth instanceof Expr.Literal ? truth(is(truth, false)) : opposite(ScalarOp.NOT, truth);
  }

  private Expr opposite(ScalarOp op, Expr term) {
    return isResultOf(op, term) ? Trees.children(term).getFirst() : operation(op, term);
  }

  private static boolean isResultOf(ScalarOp op, Expr term) {
    return term instanceof Expr.Operation operation && operation.op() == op;
  }

  Expr operation(ScalarOp op, Expr... operands) {
    return new Expr.Operation(op, List.of(operands), span);
  }

  Expr choose(Expr condition, Expr whenTrue, Expr whenFalse) {
    if (is(condition, true) || same(whenTrue, whenFalse)) {
      return whenTrue;
    }
    if (is(condition, false)) {
      return whenFalse;
    }
    if (whenTrue.type() == BOOL && whenFalse instanceof Expr.Literal) {
      return is(whenFalse, false)
          ? apply(ScalarOp.AND, condition, whenTrue)
          : apply(ScalarOp.OR, not(condition), whenTrue);
    }
    if (whenTrue.type() == BOOL && whenTrue instanceof Expr.Literal) {
      return choose(not(condition), whenFalse, whenTrue);
    }
    return new Expr.If(condition, whenTrue, whenFalse, span);
  }

  Expr use(Binder variable) {
    return new Expr.Variable(variable, span);
  }

  /** The scalars of a value with no array in it, from left to right. */
  List<Expr> leaves(Expr value) {
    return value.type() instanceof Type.Tuple(List<Type> types)
        ? IntStream.range(0, types.size())
            .boxed()
            .flatMap(i -> leaves(component(value, i)).stream())
            .toList()
        : List.of(value);
  }

  Expr component(Expr tuple, int position) {
    return switch (tuple) {
      case Expr.Tuple written -> written.components().get(position);
      case Expr.If choice ->
          new Expr.If(
              choice.condition(),
              component(choice.whenTrue(), position),
              component(choice.whenFalse(), position),
              choice.span());
      default -> new Expr.Project(position, tuple, span);
    };
  }

  /** The value of a type that has the next scalars as its leaves. */
  Expr assemble(Type type, Iterator<Expr> leaves) {
    return type instanceof Type.Tuple(List<Type> types)
        ? new Expr.Tuple(types.stream().map(each -> assemble(each, leaves)).toList(), span)
        : leaves.next();
  }

  /** The pattern that binds the variables of a tuple of variables. */
  static Pattern patternOf(Expr variables) {
    return variables instanceof Expr.Tuple tuple
        ? new Pattern.Tuple(tuple.components().stream().map(Builder::patternOf).toList())
        : new Pattern.Name(((Expr.Variable) variables).binder());
  }
}
