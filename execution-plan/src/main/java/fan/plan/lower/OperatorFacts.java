package fan.plan.lower;

import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What can be read off an operator's code: its neutral element, and what it does with Reals. */
public final class OperatorFacts {
  private static final Set<ScalarOp> SUMS_AND_PRODUCTS =
      EnumSet.of(ScalarOp.ADD, ScalarOp.SUBTRACT, ScalarOp.MULTIPLY);

  /** Null unless it is one built-in for each component, each with a neutral element. */
  final @Nullable List<Atom> neutral;

  private final Block function;
  private final Set<ScalarOp> onReals = EnumSet.noneOf(ScalarOp.class);
  private boolean straight = true;
  private int stepsOnReals;

  public OperatorFacts(Block function) {
    this.function = function;
    this.neutral = neutralOf(function);
    function.forEachStep(step -> {
      if (!(step instanceof Step.Compute compute)) {
        straight = false;
      } else if (compute.operandType() == Type.Scalar.REAL) {
        onReals.add(compute.op());
        stepsOnReals++;
      }
    });
  }

  /** Whether it has no branch, loop, call or array in it. */
  boolean isStraight() {
    return straight;
  }

  public boolean hasNeutral() {
    return neutral != null;
  }

  public int stepsOnReals() {
    return stepsOnReals;
  }

  boolean computesReals() {
    return onReals.stream().anyMatch(SUMS_AND_PRODUCTS::contains);
  }

  /** Whether an infinity or a NaN on the way is sure to show in the total, or does no harm. */
  public boolean showsTrouble() {
    return neutral != null || (straight && SUMS_AND_PRODUCTS.containsAll(onReals));
  }

  /** Whether one of its results is the plain sum of two Ints. */
  boolean addsInts(int result) {
    Value value = function.results().get(result);
    return neutral != null
        && value.type() == Type.Scalar.INT
        && definer(function, value).op() == ScalarOp.ADD;
  }

  /** Whether one of its results is a Real that can have overflowed. */
  boolean canOverflow(int result) {
    Value value = function.results().get(result);
    return value.type() == Type.Scalar.REAL
        && (neutral == null
            ? computesReals()
            : SUMS_AND_PRODUCTS.contains(definer(function, value).op()));
  }

  private static Step.Compute definer(Block function, Value result) {
    return (Step.Compute)
        function.steps().stream()
            .filter(s -> s.results().contains(result))
            .findFirst()
            .orElseThrow();
  }

  private static @Nullable List<Atom> neutralOf(Block function) {
    List<Value> parameters = function.parameters();
    int width = function.results().size();
    if (parameters.size() != 2 * width || function.steps().size() != width) {
      return null;
    }
    List<Atom> neutral = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      List<Value> operands = List.of(parameters.get(i), parameters.get(width + i));
      Atom own = null;
      for (Step step : function.steps()) {
        if (step instanceof Step.Compute compute
            && compute.result().equals(function.results().get(i))
            && compute.operands().containsAll(operands)) {
          own = neutralOf(compute.op(), compute.operandType());
        }
      }
      if (own == null) {
        return null;
      }
      neutral.add(own);
    }
    return neutral;
  }

  private static @Nullable Atom neutralOf(ScalarOp op, Type.Scalar type) {
    boolean real = type == Type.Scalar.REAL;
    return switch (op) {
      case ADD -> real ? Constant.real(-0.0) : Constant.whole(0);
      case MULTIPLY -> real ? Constant.real(1) : Constant.whole(1);
      case OR, BIT_OR, BIT_XOR, MAX -> least(type);
      case AND, BIT_AND, MIN -> greatest(type);
      default -> null;
    };
  }

  private static Atom least(Type.Scalar type) {
    return switch (type) {
      case INT -> Constant.whole(Long.MIN_VALUE);
      case REAL -> Constant.real(Double.NEGATIVE_INFINITY);
      case WORD, BOOL -> new Constant(Kind.of(type), 0);
    };
  }

  private static Atom greatest(Type.Scalar type) {
    return switch (type) {
      case INT -> Constant.whole(Long.MAX_VALUE);
      case REAL -> Constant.real(Double.POSITIVE_INFINITY);
      case WORD -> Constant.whole(-1);
      case BOOL -> Constant.TRUE;
    };
  }
}
