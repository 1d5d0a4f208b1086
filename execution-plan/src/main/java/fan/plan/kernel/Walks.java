package fan.plan.kernel;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The choice in a merge or any such walk along two arrays: it compares an element of each, and
 * steps past one of them. No processor can guess it, so it is made with masks and not with a jump.
 */
final class Walks {
  private static final int LONGEST_BRANCH = 12;

  private Walks() {}

  /** Whether it is such a choice, and both of its branches can be computed either way. */
  static boolean isStep(Atom condition, Body first, Body second) {
    List<List<Atom>> loads =
        Stream.of(Op.LESS, Op.LESS_OR_EQUAL, Op.BELOW, Op.EQUAL)
            .flatMap(op -> operandsOf(condition, op).stream())
            .map(side -> operandsOf(side, Op.LOAD))
            .filter(load -> !load.isEmpty())
            .toList();
    if (loads.size() < 2 || !isLight(first) || !isLight(second)) {
      return false;
    }
    return IntStream.range(0, first.results().size())
        .filter(i -> !first.results().get(i).equals(second.results().get(i)))
        .boxed()
        .flatMap(i -> Stream.of(first.results().get(i), second.results().get(i)))
        .anyMatch(kept -> loads.stream().anyMatch(load -> feeds(kept, load.getLast())));
  }

  private static boolean isLight(Body branch) {
    return branch.results().stream().allMatch(result -> result.kind().isScalar())
        && branch.statements().size() <= LONGEST_BRANCH
        && branch.statements().stream()
            .allMatch(s -> s instanceof Stmt.Do step && isQuick(step.op()));
  }

  private static boolean isQuick(Op op) {
    return switch (op) {
      case ADD, SUBTRACT, MULTIPLY, AND, OR, XOR, NOT, SELECT, REINTERPRET -> true;
      case EQUAL, LESS, LESS_OR_EQUAL, BELOW -> true;
      default -> false;
    };
  }

  /** Whether a position in a buffer is this Int, from some offset. */
  private static boolean feeds(Atom number, Atom position) {
    return operandsOf(position, Op.CONVERT).contains(number)
        || operandsOf(position, Op.ADD).stream().anyMatch(term -> feeds(number, term));
  }

  private static List<Atom> operandsOf(Atom atom, Op op) {
    List<Atom> operands = Var.operandsOf(atom, op);
    return operands == null ? List.of() : operands;
  }

  /** The JIT would turn a plain selection back into a jump. */
  static Atom blend(Builder builder, Atom condition, Atom first, Atom second) {
    Kind kind = first.kind();
    if (first.equals(second) || kind == Kind.BOOL) {
      return builder.op(Op.SELECT, condition, first, second);
    }
    if (kind == Kind.REAL) {
      Atom bits =
          blend(
              builder,
              condition,
              builder.op(Op.REINTERPRET, Kind.LONG, first),
              builder.op(Op.REINTERPRET, Kind.LONG, second));
      return builder.op(Op.REINTERPRET, Kind.REAL, bits);
    }
    Atom taken = builder.op(Op.SELECT, condition, new Constant(kind, 1), new Constant(kind, 0));
    Atom mask = builder.op(Op.SUBTRACT, new Constant(kind, 0), taken);
    return builder.op(
        Op.ADD, second, builder.op(Op.AND, builder.op(Op.SUBTRACT, first, second), mask));
  }
}
