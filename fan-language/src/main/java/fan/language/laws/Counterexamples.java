package fan.language.laws;

import static java.util.stream.Collectors.joining;

import fan.language.interpret.Interpreter;
import fan.language.interpret.Value;
import fan.language.interpret.Values;
import fan.language.source.FanException;
import fan.language.tree.Assumption;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks for operands on which the interpreter shows a law to be false, and tells of them. */
final class Counterexamples {
  private static final int TRIALS = 240;
  private static final int TRIALS_FOR_EACH_SIZE = 80;
  private static final long FUEL = 10_000;
  private static final double ROUNDING = 1e-6;

  private final Problem problem;
  private final List<Type> types;

  Counterexamples(Problem problem) {
    this.problem = problem;
    this.types = problem.unknowns().stream().map(Binder::type).toList();
  }

  /** Tries small values first, then larger ones and the numbers that the operators mention. */
  Optional<Verdict> search() {
    if (!canBeRun()) {
      return Optional.empty();
    }
    List<Expr.Literal> literals = new ArrayList<>();
    for (Expr term : problem.terms()) {
      Trees.forEach(
          term,
          node -> {
            if (node instanceof Expr.Literal literal
                && Values.isFinite(new Value.Scalar(literal.bits()), literal.type())) {
              literals.add(literal);
            }
          });
    }
    Random random = new Random(0);
    for (int trial = 0; trial < TRIALS; trial++) {
      int size = 1 + trial / TRIALS_FOR_EACH_SIZE;
      int boldness = trial % TRIALS_FOR_EACH_SIZE;
      List<Value> values =
          types.stream()
              .map(type -> Samples.of(type, size, s -> scalar(s, boldness, literals, random)))
              .toList();
      Optional<Verdict> verdict = confirm(values);
      if (verdict.isPresent()) {
        return verdict;
      }
    }
    return Optional.empty();
  }

  private static Value scalar(
      Type.Scalar type, int boldness, List<Expr.Literal> literals, Random random) {
    boolean bold = boldness > TRIALS_FOR_EACH_SIZE / 3 && random.nextInt(3) == 0;
    if (bold && !literals.isEmpty()) {
      Expr.Literal literal = literals.get(random.nextInt(literals.size()));
      if (literal.type() == type) {
        return new Value.Scalar(literal.bits());
      }
    }
    int reach = 2 + boldness / 8;
    int small = random.nextInt(-reach, reach + 1);
    return switch (type) {
      case INT -> new Value.Scalar(bold ? random.nextInt(-1000, 1000) : small);
      case REAL -> Value.of(bold ? small / 8.0 : small);
      case WORD -> new Value.Scalar(bold ? random.nextLong() : Math.abs(small));
      case BOOL -> new Value.Scalar(small & 1);
    };
  }

  /** The refutation, if these values of the unknowns make one. */
  Optional<Verdict> confirm(List<Value> values) {
    if (!canBeRun() || !sidesDiffer(values)) {
      return Optional.empty();
    }
    return Stream.of(Samples.shrink(values, types, this::sidesDiffer), values)
        .filter(candidate -> !agreeExactly(candidate))
        .findFirst()
        .map(candidate -> new Verdict.Refuted(tell(candidate)));
  }

  private boolean canBeRun() {
    return types.stream().allMatch(Type::isData);
  }

  /** An error or an infinity refutes nothing. */
  private boolean sidesDiffer(List<Value> values) {
    Value left = replay(problem.sides().left(), values);
    Value right = left == null ? null : replay(problem.sides().right(), values);
    return left != null
        && right != null
        && !Values.agree(left, right, problem.carrier(), ROUNDING)
        && Values.isFinite(left, problem.carrier())
        && Values.isFinite(right, problem.carrier());
  }

  /** Whether the difference is one of rounding alone. */
  private boolean agreeExactly(List<Value> values) {
    try {
      return Obligations.at(problem, values).equations().reversed().stream()
          .skip(1)
          .allMatch(equation -> Normaliser.provesEqual(equation.left(), equation.right()));
    } catch (SymbolicEvaluator.TooLarge e) {
      return false;
    }
  }

  private @Nullable Value replay(Expr side, List<Value> values) {
    Map<Binder, Value> given = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      given.put(problem.unknowns().get(i), values.get(i));
    }
    try {
      return new Interpreter(FUEL).valueOf(side, given, problem.definitions());
    } catch (FanException | Interpreter.OutOfFuel e) {
      return null;
    }
  }

  private String tell(List<Value> values) {
    int operands = Statement.operandsOf(problem.claim().law());
    List<String> texts =
        Execution.each(values.size(), i -> Values.format(values.get(i), types.get(i)));
    List<String> names = operatorNames(problem);
    Statement<String> sides =
        Statement.of(
            problem.claim().law(),
            infix(names.getFirst()),
            infix(names.getLast()),
            texts.subList(0, operands));
    String others =
        IntStream.range(operands, values.size())
            .mapToObj(i -> problem.unknowns().get(i).name() + " = " + texts.get(i))
            .collect(joining(", "));
    return tell(sides.left(), problem.sides().left(), values)
        + " but "
        + tell(sides.right(), problem.sides().right(), values)
        + (others.isEmpty() ? "" : ", where " + others);
  }

  private String tell(String bracketed, Expr side, List<Value> values) {
    Value value = Objects.requireNonNull(replay(side, values));
    return bracketed.substring(1, bracketed.length() - 1)
        + " = "
        + Values.format(value, problem.carrier());
  }

  private static BinaryOperator<String> infix(String name) {
    return (a, b) -> "(" + a + " " + name + " " + b + ")";
  }

  /** What the user calls each operator; a lambda is {@code op}, or {@code op1} and {@code op2}. */
  static List<String> operatorNames(Problem problem) {
    List<Expr> operators = problem.claim().operators();
    return Execution.each(
        operators.size(),
        i ->
            Problem.namesOf(operators.get(i), problem.scope()).stream()
                .map(Assumption.Subject::name)
                .findFirst()
                .orElse(operators.size() == 1 ? "op" : "op" + (i + 1)));
  }
}
