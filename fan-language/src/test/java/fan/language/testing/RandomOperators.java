package fan.language.testing;

import fan.language.tree.Type;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Operators for reductions and scans: with every law, with some, with none, and fit for lifting.
 */
final class RandomOperators {
  private static final List<String> ANY_TYPE = List.of("max", "min", "A B -> A", "A B -> B");
  private static final List<String> NUMBERS =
      List.of(
          "(+)",
          "(+)",
          "(+)",
          "(*)",
          "max",
          "(-)",
          "A B -> if B > A then B else A",
          "A B -> max (A + B) B",
          "A B -> 2 * A + B",
          "A B -> A + B * B",
          "A B -> min 5 (max 0 (A + B))",
          "A B -> if B > 1 then A + 1 else 0",
          "A B -> if A > 0 then A + B else B",
          "A B -> if B > 0 then max A B else A",
          "A B -> if B == 0 then A else B");
  private static final List<String> INTS =
      List.of(
          "A B -> (A + B) div 2",
          "A B -> (A * B) mod 7",
          "A B -> (A * 31 + B) mod 101",
          "A B -> if B == 0 then A else A + 12 div B",
          "A B -> if A > 0 then A + 12 div A else B");
  private static final List<String> WORDS = List.of("band", "bor", "bxor");
  private static final List<String> BOOLS =
      List.of("(and)", "(or)", "(!=)", "A B -> B and not A", "A B -> A or not B");
  private static final List<String> PAIRS_OF_NUMBERS =
      List.of(
          "(A, B) (C, D) -> (max (A + D) C, B + D)",
          "(A, B) (C, D) -> (A * D + C, B * D)",
          "(A, B) (C, D) -> if C > A then (C, D) else (A, B)",
          "(A, B) (C, _) -> (min A C, max B C)",
          "(A, B) (C, _) -> (max (A + C) C, max B (max (A + C) C))",
          "(A, B) (C, D) -> (B + C, A - D)");

  private final Draft draft;

  RandomOperators(Draft draft) {
    this.draft = draft;
  }

  String on(Sort sort) {
    return switch (sort) {
      case Sort.Single(Type.Scalar type) -> spell(draft.pick(choices(type)));
      case Sort.Several(List<Sort> parts)
          when parts.size() == 2
              && parts.getFirst().equals(parts.getLast())
              && isNumber(parts.getFirst())
              && draft.oneIn(2) ->
          spell(draft.pick(PAIRS_OF_NUMBERS));
      case Sort.Several(List<Sort> parts) when sort.isFlat() && draft.oneIn(3) ->
          parts.stream().allMatch(RandomOperators::isNumber)
              ? draft.any("(+)", "(-)", "max")
              : "min";
      case Sort.Several(List<Sort> parts) -> byComponent(parts);
      case Sort.Many many when isNumber(many.element()) && !draft.oneIn(4) ->
          draft.any("(+)", "(+)", "(*)", "max", "(-)");
      case Sort.Many many -> spell("A B -> map " + on(many.element()) + " (pair (A, B))");
    };
  }

  /** Two operators of which the first often distributes over the second. */
  List<String> distributing(Sort sort) {
    if (isNumber(sort)) {
      return draft.pick(
          List.of(List.of("(+)", "max"), List.of("(*)", "(+)"), List.of("max", "min")));
    }
    return List.of(on(sort), on(sort));
  }

  private List<String> choices(Type.Scalar type) {
    if (draft.oneIn(6)) {
      return ANY_TYPE;
    }
    return switch (type) {
      case INT -> draft.oneIn(6) ? INTS : NUMBERS;
      case REAL -> NUMBERS;
      case WORD -> draft.oneIn(3) ? WORDS : NUMBERS;
      case BOOL -> BOOLS;
    };
  }

  private String byComponent(List<Sort> parts) {
    List<String> left = parts.stream().map(_ -> draft.name()).toList();
    List<String> right = parts.stream().map(_ -> draft.name()).toList();
    List<String> results =
        IntStream.range(0, parts.size())
            .mapToObj(i -> on(parts.get(i)) + " " + left.get(i) + " " + right.get(i))
            .toList();
    return spell(
        "(%s) (%s) -> (%s)"
            .formatted(
                String.join(", ", left), String.join(", ", right), String.join(", ", results)));
  }

  static boolean isNumber(Sort sort) {
    return sort instanceof Sort.Single(Type.Scalar type) && type != Type.Scalar.BOOL;
  }

  /** Names the parameters A to D, and makes it a lambda or a definition. */
  private String spell(String operator) {
    int arrow = operator.indexOf(" -> ");
    if (arrow < 0) {
      return operator;
    }
    String text = operator;
    for (String parameter : List.of("A", "B", "C", "D")) {
      text = text.replace(parameter, draft.name());
    }
    String[] halves = text.split(" -> ", 2);
    return draft.oneIn(2) ? draft.define(halves[0], halves[1]) : "(\\" + text + ")";
  }
}
