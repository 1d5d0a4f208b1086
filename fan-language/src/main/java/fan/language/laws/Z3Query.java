package fan.language.laws;

import com.microsoft.z3.AlgebraicNum;
import com.microsoft.z3.BitVecNum;
import com.microsoft.z3.BoolExpr;
import com.microsoft.z3.Context;
import com.microsoft.z3.Expr;
import com.microsoft.z3.IntNum;
import com.microsoft.z3.Model;
import com.microsoft.z3.Params;
import com.microsoft.z3.RatNum;
import com.microsoft.z3.Solver;
import fan.language.interpret.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;

/** Asks Z3 whether an equation can be false. Z3's library loads when this class is first used. */
final class Z3Query {
  /** What Z3 made of an equation. */
  sealed interface Answer {}

  /** It is always true. */
  record Holds() implements Answer {}

  /** Values of the unknowns that may refute it: only a replay can tell. */
  record Doubted(List<Value> values) implements Answer {}

  /** Z3 met its limit. */
  record Undecided() implements Answer {}

  /** Z3 counts its own work, so unlike a time this limit is the same on every machine. */
  private static final int RESOURCE_LIMIT = 1_000_000;

  /** Only for the few of Z3's procedures that do not count their work. */
  private static final int BACKSTOP_MILLISECONDS = 20_000;

  private static final int LONGEST_ARRAY = 4;

  private final Z3Translation translation;
  private final Formulas formulas;

  private Z3Query(Context z3, Formulas formulas) {
    this.translation = new Z3Translation(z3);
    this.formulas = formulas;
  }

  /** Each query has a context of its own, so that no answer depends on an earlier one. */
  static Answer ask(
      Obligations obligations, Obligations.Equation equation, List<Obligations.Axiom> axioms) {
    try (Context z3 = new Context()) {
      Z3Query query = new Z3Query(z3, obligations.formulas());
      Solver solver = z3.mkSolver();
      Params limits = z3.mkParams();
      limits.add("rlimit", RESOURCE_LIMIT);
      limits.add("timeout", BACKSTOP_MILLISECONDS);
      limits.add("smt.mbqi", false);
      solver.setParameters(limits);
      for (Obligations.Axiom axiom : axioms) {
        Expr<?>[] variables =
            axiom.variables().stream().map(query.translation::of).toArray(Expr<?>[]::new);
        BoolExpr body = query.translation.condition(axiom.condition());
        solver.add(new BoolExpr[] {z3.mkForall(variables, body, 1, null, null, null, null)});
      }
      solver.add(new BoolExpr[] {query.translation.condition(obligations.violationOf(equation))});
      return switch (solver.check()) {
        case UNSATISFIABLE -> new Holds();
        case UNKNOWN -> new Undecided();
        case SATISFIABLE -> {
          Model model = solver.getModel();
          yield new Doubted(
              obligations.unknowns().stream().map(u -> query.read(u, model)).toList());
        }
      };
    }
  }

  /** Where the model has no such value, as for a function or a huge array, any other will do. */
  private Value read(Symbolic unknown, Model model) {
    return switch (unknown) {
      case Symbolic.Scalar(Formula formula) -> read(formula, model);
      case Symbolic.Tuple(List<Symbolic> components) ->
          new Value.Tuple(components.stream().map(each -> read(each, model)).toList());
      case Symbolic.Array array -> {
        List<Integer> sizes =
            array.sizes().stream()
                .map(size -> Math.clamp(read(size, model).bits(), 1, LONGEST_ARRAY))
                .toList();
        int width = sizes.getLast();
        yield new Value.Array(
            sizes,
            Execution.each(
                sizes.size() == 1 ? width : sizes.getFirst() * width,
                at -> {
                  List<Formula> index =
                      List.of(formulas.whole(at / width), formulas.whole(at % width));
                  return read(array.at(index.subList(2 - sizes.size(), 2)), model);
                }));
      }
      case Symbolic.Mapping _ -> new Value.Scalar(0);
    };
  }

  private Value read(Formula formula, Model model) {
    Expr<?> value = model.eval(translation.of(formula), true);
    return switch (value) {
      case IntNum whole -> new Value.Scalar(whole.getBigInteger().longValue());
      case BitVecNum word -> new Value.Scalar(word.getBigInteger().longValue());
      case RatNum fraction -> real(fraction);
      case AlgebraicNum root -> real(root.toUpper(MathContext.DECIMAL64.getPrecision()));
      default -> new Value.Scalar(value.isTrue() ? 1 : 0);
    };
  }

  private static Value real(RatNum fraction) {
    BigDecimal quotient =
        new BigDecimal(fraction.getBigIntNumerator())
            .divide(new BigDecimal(fraction.getBigIntDenominator()), MathContext.DECIMAL128);
    return Value.of(Math.clamp(quotient.doubleValue(), -Double.MAX_VALUE, Double.MAX_VALUE));
  }
}
