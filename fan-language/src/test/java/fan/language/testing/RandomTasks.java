package fan.language.testing;

import static fan.language.tree.Type.Scalar.INT;

import fan.language.testing.Draft.Phrase;
import java.util.ArrayList;
import java.util.List;

/** Random farms, pipes and divide and conquer over an array, and strategies for them. */
record RandomTasks(Draft draft, RandomValues values, RandomOperators operators) {
  Phrase over(Phrase array) {
    Sort.Many sort = (Sort.Many) array.sort();
    int way = draft.random.nextInt(sort.isVector() ? 5 : 2);
    return governed(way == 0 ? farm(array) : way == 1 ? pipe(array) : divcon(array));
  }

  private Phrase farm(Phrase array) {
    Sort.Many sort = (Sort.Many) array.sort();
    Sort result = draft.flatSort();
    String order =
        draft.oneIn(2)
            ? " using largestFirst " + values.function(List.of(sort.element()), Sort.of(INT), 1)
            : "";
    return new Phrase(
        "(farm "
            + values.function(List.of(sort.element()), result, 2)
            + " "
            + array.text()
            + order
            + ")",
        sort.holding(result));
  }

  private Phrase pipe(Phrase array) {
    Sort.Many sort = (Sort.Many) array.sort();
    List<String> stages = new ArrayList<>();
    Sort given = sort.element();
    for (int count = 1 + draft.random.nextInt(3); count > 0; count--) {
      Sort result = draft.flatSort();
      stages.add(values.function(List.of(given), result, 1));
      given = result;
    }
    return new Phrase(
        "(pipe (" + String.join(", ", stages) + ") " + array.text() + ")", sort.holding(given));
  }

  /** Each way to divide gives parts that are all shorter, and that differ in length. */
  private Phrase divcon(Phrase array) {
    Sort element = ((Sort.Many) array.sort()).element();
    String halves = "[slice (0, length w div 2) w, slice (length w div 2, length w) w]";
    String thirds = "map (\\j -> slice (j * length w div 3, (j + 1) * length w div 3) w) (iota 3)";
    String divide =
        draft.any(
            halves,
            thirds,
            "if length w mod 3 == 0 then split 3 w else " + halves,
            "filter (\\u -> length u > 0) (reverse (" + thirds + "))",
            "[slice (0, 1) w] ++ (\\w -> " + halves + ") (slice (1, length w) w)");
    String start = "divcon (\\w -> length w <= " + (1 + draft.random.nextInt(3)) + ") ";
    String rest = " (\\w -> " + divide + ") ";
    if (element.isFlat() && draft.oneIn(3)) {
      String solve =
          "(\\w -> fold %s %s w)".formatted(operators.on(element), values.of(element, 0));
      return new Phrase(
          "["
              + start
              + solve
              + rest
              + "(reduce "
              + operators.on(element)
              + ") "
              + array.text()
              + "]",
          Sort.vector("1", element));
    }
    String solve =
        draft.any("reverse", "(\\w -> w ++ w)", "(\\w -> slice (0, min 1 (length w)) w)");
    String combine =
        draft.any(
            "join",
            "(reduce (++))",
            "(expand reverse)",
            "(\\rs -> rs[length rs - 1] ++ rs[0])",
            "(fold (++) [] . map reverse)");
    return new Phrase(
        "(" + start + solve + rest + combine + " " + array.text() + ")",
        Sort.vector("?" + draft.name(), element));
  }

  private Phrase governed(Phrase value) {
    String strategy =
        draft.any(
            "", "", " using seq", " using chunk 3", " using chunk (k + 1)", " using threshold 4");
    return new Phrase("(" + value.text() + strategy + ")", value.sort());
  }
}
