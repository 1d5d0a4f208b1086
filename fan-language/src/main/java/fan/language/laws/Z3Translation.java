package fan.language.laws;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;
import static fan.language.tree.Type.Scalar.WORD;

import com.microsoft.z3.ArithExpr;
import com.microsoft.z3.BitVecExpr;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.IntExpr;
import com.microsoft.z3.RealExpr;
import com.microsoft.z3.Sort;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Says formulas in Z3's terms. An operation that Z3 has no theory of is an unknown function. */
final class Z3Translation {
  private final Context z3;
  private final Map<Formula, Expr<?>> translated = new HashMap<>();

  Z3Translation(Context z3) {
    this.z3 = z3;
  }

  BoolExpr condition(Formula formula) {
    return (BoolExpr) of(formula);
  }

  Expr<?> of(Formula formula) {
    Expr<?> known = translated.get(formula);
    if (known == null) {
      known = translate(formula, formula.operands().stream().<Expr<?>>map(this::of).toList());
      translated.put(formula, known);
    }
    return known;
  }

  private Expr<?> translate(Formula formula, List<Expr<?>> operands) {
    return switch (formula.head()) {
      case Formula.Constant(BigDecimal value) ->
          formula.type() == BOOL
              ? z3.mkBool(value.signum() > 0)
              : z3.mkNumeral(value.toPlainString(), sortOf(formula.type()));
      case Formula.Symbol(String name) -> unknown(name, formula, operands);
      case Formula.Choice _ -> choice((BoolExpr) operands.get(0), operands.get(1), operands.get(2));
      case Formula.Operation(ScalarOp op) -> {
        Expr<?> known =
            operation(op, formula.operand(0).type(), operands.getFirst(), operands.getLast());
        yield known != null ? known : unknown("built-in " + op, formula, operands);
      }
    };
  }

  private Expr<?> unknown(String name, Formula formula, List<Expr<?>> operands) {
    Sort[] domain = formula.operands().stream().map(o -> sortOf(o.type())).toArray(Sort[]::new);
    return z3.mkFuncDecl(name, domain, sortOf(formula.type()))
        .apply(operands.toArray(Expr<?>[]::new));
  }

  private Sort sortOf(Type.Scalar type) {
    return switch (type) {
      case INT -> z3.getIntSort();
      case REAL -> z3.getRealSort();
      case BOOL -> z3.getBoolSort();
      case WORD -> z3.mkBitVecSort(Long.SIZE);
    };
  }

  private @Nullable Expr<?> operation(ScalarOp op, Type.Scalar type, Expr<?> a, Expr<?> b) {
    return switch (op) {
      case EQUAL -> z3.mkEq(a, b);
      case LESS -> less(type, a, b);
      case MAX -> choice(less(type, a, b), b, a);
      case MIN -> choice(less(type, a, b), a, b);
      case AND -> z3.mkAnd(new BoolExpr[] {(BoolExpr) a, (BoolExpr) b});
      case OR -> z3.mkOr(new BoolExpr[] {(BoolExpr) a, (BoolExpr) b});
      case NOT -> z3.mkNot((BoolExpr) a);
      default ->
          type == WORD
              ? onWords(
                  op, (BitVecExpr) a, b instanceof IntExpr count ? word(count) : (BitVecExpr) b)
              : onNumbers(op, type, (ArithExpr<?>) a, (ArithExpr<?>) b);
    };
  }

  private BoolExpr less(Type.Scalar type, Expr<?> a, Expr<?> b) {
    return switch (type) {
      case INT, REAL -> z3.mkLt((ArithExpr<?>) a, (ArithExpr<?>) b);
      case WORD -> z3.mkBVULT((BitVecExpr) a, (BitVecExpr) b);
      case BOOL -> z3.mkNot(z3.mkImplies((BoolExpr) b, (BoolExpr) a));
    };
  }

  private @Nullable Expr<?> onWords(ScalarOp op, BitVecExpr a, BitVecExpr b) {
    return switch (op) {
      case ADD -> z3.mkBVAdd(a, b);
      case SUBTRACT -> z3.mkBVSub(a, b);
      case MULTIPLY -> z3.mkBVMul(a, b);
      case DIV -> z3.mkBVUDiv(a, b);
      case MOD -> z3.mkBVURem(a, b);
      case NEGATE -> z3.mkBVNeg(a);
      case ABS -> a;
      case TO_INT -> z3.mkBV2Int(a, false);
      case TO_REAL -> z3.mkInt2Real(z3.mkBV2Int(a, false));
      case BIT_AND -> z3.mkBVAND(a, b);
      case BIT_OR -> z3.mkBVOR(a, b);
      case BIT_XOR -> z3.mkBVXOR(a, b);
      case SHIFT_LEFT -> z3.mkBVSHL(a, b);
      case SHIFT_RIGHT -> z3.mkBVLSHR(a, b);
      default -> null;
    };
  }

  /** Z3 rounds a quotient down only for a positive divisor, so a negative one is turned round. */
  private @Nullable Expr<?> onNumbers(
      ScalarOp op, Type.Scalar type, ArithExpr<?> a, ArithExpr<?> b) {
    return switch (op) {
      case ADD -> z3.mkAdd(new ArithExpr<?>[] {a, b});
      case SUBTRACT -> z3.mkSub(new ArithExpr<?>[] {a, b});
      case MULTIPLY -> z3.mkMul(new ArithExpr<?>[] {a, b});
      case DIVIDE -> z3.mkDiv(a, b);
      case DIV -> choice(isNegative(b), z3.mkDiv(minus(a), minus(b)), z3.mkDiv(a, b));
      case MOD -> choice(isNegative(b), minus(mod(minus(a), minus(b))), mod(a, b));
      case NEGATE -> minus(a);
      case ABS -> choice(isNegative(a), minus(a), a);
      case FLOOR -> floor(a);
      case CEIL -> minus(floor(minus(a)));
      case TO_INT -> choice(isNegative(a), minus(floor(minus(a))), floor(a));
      case TO_REAL -> z3.mkInt2Real((IntExpr) a);
      case TO_WORD -> type == INT ? word((IntExpr) a) : null;
      default -> null;
    };
  }

  private Expr<?> choice(BoolExpr condition, Expr<?> whenTrue, Expr<?> whenFalse) {
    return z3.<Sort>mkITE(condition, whenTrue, whenFalse);
  }

  private BoolExpr isNegative(ArithExpr<?> number) {
    return z3.mkLt(number, z3.mkInt(0));
  }

  private ArithExpr<?> minus(ArithExpr<?> number) {
    return z3.mkUnaryMinus(number);
  }

  private IntExpr mod(ArithExpr<?> dividend, ArithExpr<?> divisor) {
    return z3.mkMod((IntExpr) dividend, (IntExpr) divisor);
  }

  private IntExpr floor(ArithExpr<?> real) {
    return z3.mkReal2Int((RealExpr) real);
  }

  private BitVecExpr word(IntExpr whole) {
    return z3.mkInt2BV(Long.SIZE, whole);
  }
}
