package fan.language.laws;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.REAL;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.z3.Context;
import fan.language.interpret.Operations;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds each means of proof against the interpreter's own operations. */
class SoundnessTest {
  private static final int FORMULAS = Integer.getInteger("fan.formulas", 3_000);
  private static final int POINTS = 60;
  private static final long[] NUMBERS = {0, 1, -1, 2, -3, 7};
  private static final List<ScalarOp> EXACT =
      Arrays.stream(ScalarOp.values())
          .filter(op -> op.domain() != ScalarOp.Domain.REALS || op.fixedResult() != null)
          .toList();

  private final Formulas formulas = new Formulas();

  /** A formula with its value at each point. */
  private record Sampled(Formula formula, List<Long> values) {}

  /** Formulas that agree at the first few points are those that a faulty proof would confuse. */
  @ParameterizedTest
  @EnumSource(Type.Scalar.class)
  void algebraNeverEquatesFormulasThatDiffer(Type.Scalar type) {
    Random random = new Random(1);
    List<Sampled> known = leaves(type, random);
    Map<List<?>, Sampled> byFirstValues = new HashMap<>();
    int proved = 0;
    while (known.size() < FORMULAS) {
      Sampled next = combine(known, random);
      if (next == null) {
        continue;
      }
      known.add(next);
      Formula a = next.formula();
      Sampled twin = byFirstValues.put(List.of(a.type(), next.values().subList(0, 3)), next);
      if (twin != null
          && !a.equals(twin.formula())
          && (Normaliser.provesEqual(a, twin.formula())
              || Orderings.isNeverTrue(formulas.not(formulas.equal(a, twin.formula()))))) {
        proved++;
        assertThat(next.values()).isEqualTo(twin.values());
      }
    }
    assertThat(proved).isGreaterThan(FORMULAS / 100);
  }

  @Test
  void z3ComputesAsTheInterpreterDoes() {
    int compared = 0;
    try (Context z3 = new Context()) {
      Z3Translation translation = new Z3Translation(z3);
      for (ScalarOp op : ScalarOp.values()) {
        for (Type.Scalar type : op.domain().types()) {
          Type.Scalar second = op.fixedSecond() == null ? type : op.fixedSecond();
          for (int at = 0; at < NUMBERS.length * NUMBERS.length; at++) {
            long a = bits(type, NUMBERS[at / NUMBERS.length]);
            long b = bits(second, NUMBERS[at % NUMBERS.length]);
            Long result = valueOf(op, type, a, op.arity() == 1 ? a : b);
            List<Formula> operands =
                List.of(formulas.constant(type, a), formulas.constant(second, b));
            Formula formula =
                formulas.apply(op, operands.subList(0, op.arity()).toArray(Formula[]::new));
            if (result != null) {
              Formula same = formulas.equal(formula, formulas.constant(formula.type(), result));
              var verdict = translation.of(same).simplify();
              assertThat(verdict.isFalse()).as("%s on %s", op, verdict).isFalse();
              compared += verdict.isTrue() ? 1 : 0;
            }
          }
        }
      }
    }
    assertThat(compared).isGreaterThan(2_000);
  }

  private List<Sampled> leaves(Type.Scalar type, Random random) {
    List<Sampled> leaves = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      leaves.add(
          new Sampled(
              formulas.fresh(type),
              Execution.each(POINTS, _ -> bits(type, random.nextInt(-4, 5)))));
      long constant = bits(type, 2L * i);
      leaves.add(
          new Sampled(formulas.constant(type, constant), Execution.each(POINTS, _ -> constant)));
    }
    return leaves;
  }

  /** Mostly of early formulas, so that the results stay small and are often equal. */
  private Sampled combine(List<Sampled> known, Random random) {
    List<Sampled> picked =
        Execution.each(3, _ -> known.get((int) (known.size() * Math.pow(random.nextDouble(), 4))));
    Sampled a = picked.get(0);
    Sampled b = picked.get(1);
    Sampled condition = picked.get(2);
    Type.Scalar type = a.formula().type();
    if (condition.formula().type() == BOOL && type == b.formula().type() && random.nextBoolean()) {
      return new Sampled(
          formulas.choice(condition.formula(), a.formula(), b.formula()),
          Execution.each(POINTS, i -> (condition.values().get(i) != 0 ? a : b).values().get(i)));
    }
    ScalarOp op = EXACT.get(random.nextInt(EXACT.size()));
    if (!op.domain().types().contains(type)
        || b.formula().type() != (op.fixedSecond() == null ? type : op.fixedSecond())) {
      return null;
    }
    List<Long> values =
        Execution.each(POINTS, i -> valueOf(op, type, a.values().get(i), b.values().get(i)));
    Formula formula =
        op.arity() == 1
            ? formulas.apply(op, a.formula())
            : formulas.apply(op, a.formula(), b.formula());
    return values.contains(null) ? null : new Sampled(formula, values);
  }

  /** Null where the operation fails, or a Real may have been rounded. */
  private static Long valueOf(ScalarOp op, Type.Scalar type, long a, long b) {
    try {
      long bits = Operations.apply(op, type, a, b);
      if ((op.fixedResult() == null ? type : op.fixedResult()) != REAL) {
        return bits;
      }
      double real = Double.longBitsToDouble(bits) + 0.0;
      boolean exact = Math.abs(real) < 1e4 && real * 1024 == Math.rint(real * 1024);
      return exact ? Double.doubleToLongBits(real) : null;
    } catch (ArithmeticException e) {
      return null;
    }
  }

  private static long bits(Type.Scalar type, long number) {
    return switch (type) {
      case INT, WORD -> number;
      case REAL -> Double.doubleToLongBits(number / 2.0);
      case BOOL -> number & 1;
    };
  }
}
