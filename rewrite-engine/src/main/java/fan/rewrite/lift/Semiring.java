package fan.rewrite.lift;

import static fan.language.tree.ScalarOp.ADD;
import static fan.language.tree.ScalarOp.AND;
import static fan.language.tree.ScalarOp.BIT_AND;
import static fan.language.tree.ScalarOp.BIT_OR;
import static fan.language.tree.ScalarOp.BIT_XOR;
import static fan.language.tree.ScalarOp.MAX;
import static fan.language.tree.ScalarOp.MIN;
import static fan.language.tree.ScalarOp.MULTIPLY;
import static fan.language.tree.ScalarOp.OR;

import fan.language.tree.Expr;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A sum, and a product that distributes over it, on entries.
 *
 * @param sum writes the sum of the accumulator's side and the other side
 */
record Semiring(Operators operators, Type.Scalar type, BinaryOperator<Expr> sum, Builder build) {

  /**
   * With no product, the accumulator can only be kept or dropped, and its coefficient is a token.
   */
  record Operators(ScalarOp plus, @Nullable ScalarOp times) {}

  static List<Operators> operatorsOn(Type.Scalar type) {
    Operators ring = new Operators(ADD, MULTIPLY);
    Operators product = new Operators(MULTIPLY, null);
    return switch (type) {
      case INT, REAL -> List.of(ring, new Operators(MAX, ADD), new Operators(MIN, ADD), product);
      case BOOL -> List.of(new Operators(OR, AND), new Operators(AND, OR));
      case WORD ->
          List.of(
              ring,
              product,
              new Operators(MAX, null),
              new Operators(MIN, null),
              new Operators(BIT_XOR, BIT_AND),
              new Operators(BIT_OR, BIT_AND),
              new Operators(BIT_AND, BIT_OR));
    };
  }

  boolean isRing() {
    return operators.plus() == ADD;
  }

  Entry always(Expr value) {
    return new Entry(build.truth(true), value);
  }

  Entry never() {
    return new Entry(build.truth(false), build.literal(type, 0));
  }

  Entry one() {
    ScalarOp times = operators.times();
    return always(
        times == null
            ? build.literal(type, 1)
            : Objects.requireNonNull(build.identity(times, type)));
  }

  /** What can stand for a missing constant term, or for a missing coefficient. */
  @Nullable Expr zero(boolean coefficient) {
    return coefficient && operators.times() == null ? null : build.identity(operators.plus(), type);
  }

  Entry plus(Entry a, Entry b) {
    if (a.isNever() || b.isNever()) {
      return a.isNever() ? b : a;
    }
    Expr both = sum.apply(a.value(), b.value());
    return new Entry(
        build.apply(OR, a.present(), b.present()),
        build.choose(b.present(), build.choose(a.present(), both, b.value()), a.value()));
  }

  /** Without a product, the second must be a coefficient. */
  Entry times(Entry a, Entry b) {
    if (a.isNever() || b.isNever()) {
      return never();
    }
    ScalarOp times = operators.times();
    return new Entry(
        build.apply(AND, a.present(), b.present()),
        times == null ? a.value() : build.apply(times, a.value(), b.value()));
  }

  /** Each side is computed only under its own guard. */
  Entry choose(Expr condition, Entry a, Entry b, @Nullable Expr zero) {
    if (a.isNever() && b.isNever()) {
      return a;
    }
    if (zero != null) {
      return always(
          build.choose(condition, a.isNever() ? zero : a.value(), b.isNever() ? zero : b.value()));
    }
    Expr present = build.choose(condition, a.present(), b.present());
    if (a.isNever() != b.isNever() && (a.isNever() ? b : a).value() instanceof Expr.Literal only) {
      return new Entry(present, only);
    }
    return new Entry(present, build.choose(condition, a.value(), b.value()));
  }
}
