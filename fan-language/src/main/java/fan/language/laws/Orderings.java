package fan.language.laws;

import fan.language.interpret.Operations;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.util.List;

/**
 * Decides conditions that only compare and choose. Such a condition sees nothing of k numbers but
 * their order, so trying the values 0 to k - 1 for each covers every case, and is a proof.
 */
final class Orderings {
  private static final int MOST_STEPS = 3_000_000;

  private Orderings() {}

  /** Any other part of the condition counts as one more number that may be anything. */
  static boolean isNeverTrue(Formula condition) {
    List<Formula> parts = condition.parts(Orderings::onlyOrders);
    List<Formula> free = parts.stream().filter(part -> !onlyOrders(part)).toList();
    long[] ranges = new long[parts.size()];
    long cases = 1;
    for (Formula part : free) {
      long range =
          part.type() == Type.Scalar.BOOL
              ? 2
              : free.stream().filter(other -> other.type() == part.type()).count();
      ranges[parts.indexOf(part)] = range;
      cases *= range;
      if (cases * parts.size() > MOST_STEPS) {
        return false;
      }
    }
    int[][] operands =
        parts.stream()
            .map(part -> part.operands().stream().mapToInt(parts::indexOf).toArray())
            .toArray(int[][]::new);
    long[] values = new long[parts.size()];
    for (long number = 0; number < cases; number++) {
      long digits = number;
      for (int i = 0; i < values.length; i++) {
        if (ranges[i] > 0) {
          values[i] = digits % ranges[i];
          digits /= ranges[i];
        } else {
          values[i] = valueOf(parts.get(i), operands[i], values);
        }
      }
      if (values[values.length - 1] != 0) {
        return false;
      }
    }
    return true;
  }

  private static long valueOf(Formula part, int[] operands, long[] values) {
    return switch (part.head()) {
      case Formula.Operation(ScalarOp op) ->
          Operations.apply(
              op, Type.Scalar.INT, values[operands[0]], values[operands[operands.length - 1]]);
      case Formula.Choice _ -> values[operands[values[operands[0]] != 0 ? 1 : 2]];
      case Formula.Constant _, Formula.Symbol _ -> part.isConstant(1) ? 1 : 0;
    };
  }

  private static boolean onlyOrders(Formula part) {
    return switch (part.head()) {
      case Formula.Operation(ScalarOp op) ->
          switch (op) {
            case MAX, MIN, EQUAL, LESS, AND, OR, NOT -> true;
            default -> false;
          };
      case Formula.Choice _ -> true;
      case Formula.Constant _ -> part.type() == Type.Scalar.BOOL;
      case Formula.Symbol _ -> false;
    };
  }
}
