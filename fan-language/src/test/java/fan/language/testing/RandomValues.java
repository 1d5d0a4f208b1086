package fan.language.testing;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;
import static fan.language.tree.Type.Scalar.REAL;
import static fan.language.tree.Type.Scalar.WORD;
import static java.util.stream.Collectors.joining;

import fan.language.testing.Draft.Phrase;
import fan.language.tree.Type;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Random expressions of a given sort. Reals stay multiples of a small power of two, so that a
 * regrouping seldom rounds, and so seldom turns a comparison round.
 */
final class RandomValues {
  /** {@code $I}, {@code $R}, {@code $B} and {@code $W} stand for operands of those types. */
  private static final Map<Type.Scalar, List<String>> FORMS =
      Map.of(
          INT,
          List.of(
              "$I + $I",
              "$I + $I",
              "$I - $I",
              "$I * $I",
              "max $I $I",
              "min $I $I",
              "abs $I",
              "-$I",
              "$I div 2",
              "$I mod 3",
              "$I mod (-4)",
              "$I ^ 2",
              "int $B",
              "floor $R",
              "ceil $R",
              "round $R",
              "int $R",
              "int (band $W 255)",
              "2 ^ ($I mod 5)",
              "let d = $I in if d != 0 then $I div d else 0"),
          REAL,
          List.of(
              "$R + $R",
              "$R - $R",
              "$R * $R",
              "max $R $R",
              "min $R $R",
              "abs $R",
              "-$R",
              "$R / 4",
              "$R ^ 2",
              "real $I",
              "real $B",
              "real ($W mod 16)",
              "real (round (8 * sqrt (abs $R))) / 8",
              "real (round (8 * (sin (min 9 (abs $R)) + tanh $R))) / 8",
              "real (round (exp (min 2 $R) + log (1 + abs $R))) / 4"),
          BOOL,
          List.of(
              "$I < $I",
              "$I >= $I",
              "$I == $I",
              "$R <= $R",
              "$R > $R",
              "$W < $W",
              "$B != $B",
              "$B and $B",
              "$B or $B",
              "not $B",
              "max $B $B",
              "$I mod 2 == 0",
              "let d = $I in d != 0 and 12 mod d == 0"),
          WORD,
          List.of(
              "$W + $W",
              "$W - $W",
              "$W * $W",
              "band $W $W",
              "bor $W $W",
              "bxor $W $W",
              "max $W $W",
              "shl $W 3",
              "shr $W ($I mod 64)",
              "$W div 3",
              "$W ^ 3",
              "-$W",
              "word $I"));

  private static final Map<String, Type.Scalar> OPERANDS =
      Map.of("$I", INT, "$R", REAL, "$B", BOOL, "$W", WORD);
  private static final Pattern OPERAND = Pattern.compile("\\$.");

  private final Draft draft;
  private final RandomOperators operators;

  RandomValues(Draft draft) {
    this.draft = draft;
    this.operators = new RandomOperators(draft);
  }

  /** The sort has no array in it. */
  String of(Sort sort, int depth) {
    if (depth <= 0) {
      return leaf(sort);
    }
    return switch (draft.random.nextInt(16)) {
      case 0, 1 -> leaf(sort);
      case 2 ->
          "(if %s then %s else %s)"
              .formatted(of(Sort.of(BOOL), depth - 1), of(sort, depth - 1), of(sort, depth - 1));
      case 3 -> let(sort, depth - 1);
      case 4, 5 -> fromArray(sort, depth - 1);
      case 6 -> call(sort, depth - 1);
      default -> compound(sort, depth - 1);
    };
  }

  private String compound(Sort sort, int depth) {
    if (sort instanceof Sort.Several(List<Sort> parts)) {
      return parts.stream().map(part -> of(part, depth)).collect(joining(", ", "(", ")"));
    }
    Type.Scalar type = ((Sort.Single) sort).type();
    String form = type == INT && draft.oneIn(60) ? "$I div $I" : draft.pick(FORMS.get(type));
    return "("
        + OPERAND
            .matcher(form)
            .replaceAll(
                hole -> Matcher.quoteReplacement(of(Sort.of(OPERANDS.get(hole.group())), depth)))
        + ")";
  }

  private String leaf(Sort sort) {
    List<Phrase> fitting = draft.visible.stream().filter(each -> each.sort().equals(sort)).toList();
    if (!fitting.isEmpty() && !draft.oneIn(5)) {
      return draft.pickRecent(fitting).text();
    }
    if (!(sort instanceof Sort.Single(Type.Scalar type))) {
      return compound(sort, 0);
    }
    List<Phrase> scalars =
        draft.visible.stream().filter(each -> each.sort() instanceof Sort.Single).toList();
    if (fitting.isEmpty() && !scalars.isEmpty() && !draft.oneIn(4)) {
      return converted(draft.pickRecent(scalars), type);
    }
    return switch (type) {
      case INT -> draft.any("0", "1", "1", "2", "3", "(-1)", "(-2)", "7");
      case REAL -> draft.any("0.0", "1.0", "0.5", "(-1.5)", "2.0");
      case BOOL -> draft.any("True", "False");
      case WORD -> "(word %s)".formatted(draft.any("0", "1", "5", "0xFF", "(-1)"));
    };
  }

  private static String converted(Phrase scalar, Type.Scalar type) {
    String small =
        scalar.sort().equals(Sort.of(WORD)) ? "(" + scalar.text() + " mod 9)" : scalar.text();
    return switch (type) {
      case INT -> "(int " + small + ")";
      case REAL -> "(real " + small + ")";
      case WORD -> "(word (int " + small + "))";
      case BOOL -> "(real " + small + " > 0.5)";
    };
  }

  private String let(Sort sort, int depth) {
    Sort named = draft.flatSort();
    String value = of(named, depth);
    return draft.within(
        draft.visible,
        () -> "(let %s = %s in %s)".formatted(draft.bind(named), value, of(sort, depth)));
  }

  /** A function from values of some sorts to one with no array in it. */
  String function(List<Sort> parameters, Sort result, int depth) {
    return draft.function(parameters, _ -> new Phrase(of(result, depth), result)).text();
  }

  private String call(Sort sort, int depth) {
    String start = of(sort, depth);
    String step = function(List.of(sort), sort, depth);
    String counted = "(\\(s, c) -> (%s s, c + 1)) (%s, 0)".formatted(step, start);
    return switch (draft.random.nextInt(8)) {
      case 0 ->
          "(loopfor (1, %s, %s) %s %s)"
              .formatted(draft.any("0", "3", "k"), draft.any("1", "2"), step, start);
      case 1 -> "(proj1 (loopwhile (\\(_, c) -> c < k) %s))".formatted(counted);
      case 2 -> "(proj1 (looprepeat (\\(_, c) -> c >= 2) %s))".formatted(counted);
      case 3 -> {
        String name = draft.name();
        String again = draft.any("%s (c - 1) g (g s)", "g (%s (c - 1) g s)").formatted(name);
        draft.definitions.add("%s c g s = if c <= 0 then s else %s;".formatted(name, again));
        yield "(%s k %s %s)".formatted(name, step, start);
      }
      case 4 ->
          "(loopfor# (0, k, 2) %s %s)"
              .formatted(function(List.of(Sort.of(INT), sort), sort, depth), start);
      case 5 -> "((%s . %s) %s)".formatted(step, function(List.of(sort), sort, depth), start);
      default -> "(%s %s)".formatted(step, start);
    };
  }

  /** Reads an array in sight: inside an element function, that makes a nested skeleton. */
  String fromArray(Sort sort, int depth) {
    List<Phrase> arrays =
        draft.visible.stream().filter(each -> each.sort() instanceof Sort.Many).toList();
    if (arrays.isEmpty()) {
      return leaf(sort);
    }
    Phrase array = draft.pickRecent(arrays);
    Sort.Many many = (Sort.Many) array.sort();
    if (many.isVector() && many.element().equals(sort) && draft.oneIn(3)) {
      return "(let j = %s in let w = %s in if j >= 0 and j < length w then w[j] else %s)"
          .formatted(of(Sort.of(INT), depth), array.text(), leaf(sort));
    }
    if (many.isVector() && sort.equals(Sort.of(INT)) && draft.oneIn(6)) {
      return "(length " + array.text() + ")";
    }
    if (draft.oneIn(4)) {
      return "(fold %s %s %s)"
          .formatted(
              function(List.of(sort, many.element()), sort, depth + 1), leaf(sort), array.text());
    }
    String elements =
        many.element().equals(sort) && !draft.oneIn(3)
            ? array.text()
            : "(map %s %s)".formatted(function(List.of(many.element()), sort, depth), array.text());
    return combined(elements, many.holding(sort));
  }

  /** A reduce, or where the array may well be empty mostly a fold. */
  String combined(String array, Sort.Many sort) {
    String op = operators.on(sort.element());
    return sort.element().isFlat() && (draft.oneIn(3) || (!sort.hasKnownSizes() && !draft.oneIn(5)))
        ? "(fold %s %s %s)".formatted(op, leaf(sort.element()), array)
        : "(reduce %s %s)".formatted(op, array);
  }
}
