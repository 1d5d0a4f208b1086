package fan.rewrite.verify;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;
import static fan.language.tree.Type.Scalar.WORD;
import static java.util.stream.Collectors.joining;

import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * The text of functions for one instance of a rule. Each scalar that one gives depends on every
 * scalar that it takes, and on their order, so that a mix-up shows. Some can fail.
 */
final class RandomFunctions {
  /** In each pair the first distributes over the second, as rules so often require. */
  private static final List<List<String>> PAIRS =
      List.of(
          List.of("(*)", "(+)"),
          List.of("(*)", "(+)"),
          List.of("(+)", "max"),
          List.of("max", "min"),
          List.of("(+)", "(\\x y -> x)"),
          List.of("(\\x y -> y)", "(+)"),
          List.of("(\\x y -> y)", "(\\x y -> if y == 0 then x else y)"));

  private static final List<String> LAWLESS =
      List.of("(-)", "(\\x y -> 2 * x + y)", "(\\x y -> max (x + y) y)");
  private static final List<String> ON_BOOLS =
      List.of("(and)", "(or)", "(!=)", "(\\x y -> y)", "(\\x y -> y and not x)");

  /**
   * Associative, not commutative, and distributing over the pair's second operator by component.
   */
  private static final List<List<String>> ON_PAIRS =
      List.of(
          List.of("(\\(x, y) (u, v) -> (max (x + v) u, y + v))", "max"),
          List.of("(\\(x, y) (u, v) -> (x * v + u, y * v))", "(\\x y -> x)"));

  private final Random random;
  private final String size;
  private final List<String> pair;
  private final List<String> pairOnPairs;
  private int operators;

  /** An index is sometimes reduced by {@code size}, so that it is in range. */
  RandomFunctions(Random random, String size) {
    this.random = random;
    this.size = size;
    this.pair = pick(PAIRS);
    this.pairOnPairs = pick(ON_PAIRS);
    this.operators = random.nextInt(2);
  }

  String of(Type.Function type) {
    if (type.result() instanceof Type.Function(Type second, Type result)
        && second.equals(type.parameter())
        && result.equals(second)
        && result.isData()
        && random.nextInt(8) > 0) {
      return operator(result, operators++ % 2);
    }
    List<String> parameters = new ArrayList<>();
    List<String> numbers = new ArrayList<>();
    Type result = type;
    while (result instanceof Type.Function(Type parameter, Type rest)) {
      String name = "x" + (parameters.size() + 1);
      parameters.add(name);
      numbers.addAll(numbersIn(name, parameter));
      result = rest;
    }
    return "(\\" + String.join(" ", parameters) + " -> " + value(result, numbers) + ")";
  }

  private String operator(Type type, int role) {
    return switch (type) {
      case Type.Scalar.BOOL -> pick(ON_BOOLS);
      case Type.Tuple(List<Type> parts)
          when parts.equals(List.of(INT, INT)) && random.nextBoolean() ->
          role == 0
              ? pairOnPairs.getFirst()
              : byComponent(parts.stream().map(_ -> pairOnPairs.getLast()).toList());
      case Type.Tuple(List<Type> parts) ->
          byComponent(parts.stream().map(part -> operator(part, role)).toList());
      case Type.Array(_, Type element) ->
          "(\\x y -> map " + operator(element, role) + " (pair (x, y)))";
      case Type.Scalar _, Type.Function _ ->
          switch (random.nextInt(8)) {
            case 0 -> pick(LAWLESS);
            case 1 -> pick(pick(PAIRS));
            default -> pair.get(role);
          };
    };
  }

  private static String byComponent(List<String> operators) {
    return IntStream.rangeClosed(1, operators.size())
        .mapToObj(i -> "%s (proj%d x) (proj%d y)".formatted(operators.get(i - 1), i, i))
        .collect(joining(", ", "(\\x y -> (", "))"));
  }

  /** Ints that between them depend on all of a value. */
  private static List<String> numbersIn(String value, Type type) {
    return switch (type) {
      case Type.Scalar.INT -> List.of(value);
      case Type.Scalar.REAL -> List.of("int (2 * " + value + ")");
      case Type.Scalar.WORD -> List.of("int (" + value + " mod 97)");
      case Type.Scalar.BOOL -> List.of("int " + value);
      case Type.Tuple(List<Type> parts) ->
          IntStream.range(0, parts.size())
              .boxed()
              .flatMap(i -> numbersIn("(proj" + (i + 1) + " " + value + ")", parts.get(i)).stream())
              .toList();
      case Type.Array(_, Type element) ->
          List.of(
              "fold (\\t e -> (2 * t + %s) mod 97) 1 %s"
                  .formatted(String.join(" - ", numbersIn("e", element)), value));
      case Type.Function _ -> List.of();
    };
  }

  private String value(Type type, List<String> numbers) {
    return switch (type) {
      case Type.Scalar scalar -> scalar(scalar, numbers);
      case Type.Tuple(List<Type> parts) ->
          parts.stream().map(part -> value(part, numbers)).collect(joining(", ", "(", ")"));
      case Type.Array(int rank, Type element) -> {
        String length = random.nextInt(4) == 0 ? "(" + mix(numbers) + " mod 3)" : "2";
        List<String> more = new ArrayList<>(numbers);
        more.add(rank == 1 ? "k" : "(proj1 k)");
        yield "map (\\k -> %s) (iota %s)"
            .formatted(value(element, more), rank == 1 ? length : "(" + length + ", 2)");
      }
      case Type.Function function -> of(function);
    };
  }

  private String scalar(Type.Scalar type, List<String> numbers) {
    String mix = mix(numbers);
    String whole =
        switch (random.nextInt(type == INT ? 6 : 5)) {
          case 0 -> "12 div (" + mix + " mod 3)";
          case 1, 5 -> mix + " mod " + size;
          default -> mix;
        };
    if (type == BOOL) {
      return whole + " mod 3 != 1";
    }
    return type == INT ? whole : (type == WORD ? "word (" : "real (") + whole + ")";
  }

  private String mix(List<String> numbers) {
    StringBuilder sum = new StringBuilder("(").append(random.nextInt(3));
    for (String number : numbers) {
      sum.append(pick(List.of(" + ", " - ", " + 2 * ", " + 4 * "))).append(number);
    }
    return sum.append(')').toString();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
