package fan.language.testing;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;

import fan.language.testing.Draft.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Random chains of skeletons over the arrays in sight. */
final class RandomArrays {
  private final Draft draft;
  private final RandomValues values;
  private final RandomOperators operators;

  RandomArrays(Draft draft) {
    this.draft = draft;
    this.values = new RandomValues(draft);
    this.operators = new RandomOperators(draft);
  }

  /** The right side of an equation: an array, or what one reduces to. */
  Phrase equation(int depth) {
    Phrase array = array(depth);
    Sort.Many sort = sortOf(array);
    return switch (draft.random.nextInt(10)) {
      case 0, 1 -> new Phrase(values.combined(array.text(), sort), sort.element());
      case 2 -> {
        List<String> ops = operators.distributing(sort.element());
        yield phrase(
            sort.element(), "reduce %s (scanL %s %s)", ops.getLast(), ops.getFirst(), array.text());
      }
      case 3 -> {
        Sort flat = draft.flatSort();
        yield new Phrase(draft.oneIn(2) ? values.fromArray(flat, 2) : values.of(flat, 3), flat);
      }
      default -> transformed(array, 2);
    };
  }

  private Phrase array(int depth) {
    if (depth > 0) {
      return transformed(array(depth - 1), 1);
    }
    if (draft.oneIn(7)) {
      return made(
          draft.pick(
              List.of(List.of("n"), List.of("n"), List.of("m"), List.of("4"), List.of("n", "m"))));
    }
    return draft.pickRecent(arraysInSight());
  }

  private List<Phrase> arraysInSight() {
    return draft.visible.stream().filter(each -> each.sort() instanceof Sort.Many).toList();
  }

  private Phrase made(List<String> sizes) {
    Sort.Many sort = new Sort.Many(sizes, draft.flatSort());
    if (sizes.equals(List.of("4"))) {
      Supplier<String> element = () -> values.of(sort.element(), 1);
      return phrase(
          sort, "[%s, %s, %s, %s]", element.get(), element.get(), element.get(), element.get());
    }
    return switch (draft.random.nextInt(5)) {
      case 0, 1 -> phrase(sort.holding(sort.index()), "iota %s", sort.counts());
      case 2 -> {
        Phrase row = draft.pick(arraysInSight());
        yield phrase(sort.holding(row.sort()), "copy %s %s", sort.counts(), row.text());
      }
      default -> phrase(sort, "copy %s %s", sort.counts(), values.of(sort.element(), 1));
    };
  }

  /** One skeleton, or a few that rules look for together, on an array. */
  Phrase transformed(Phrase array, int depth) {
    Sort.Many sort = sortOf(array);
    String x = array.text();
    List<Supplier<Phrase>> ways = new ArrayList<>();
    for (int weight = 0; weight < 4; weight++) {
      ways.add(() -> mapped(array, depth));
    }
    ways.add(() -> paired(array));
    ways.add(() -> mapped(paired(array), depth));
    ways.add(() -> phrase(sort, "scanL %s %s", operators.on(sort.element()), x));
    ways.add(() ->
        phrase(sort, "%s %s %s", draft.any("scanL", "scanR"), operators.on(sort.element()), x));
    ways.add(() ->
        draft.oneIn(2)
            ? phrase(sort, "delay %s", mapped(array, depth, true).text())
            : looped(array));
    ways.add(() -> windows(array));
    ways.add(() -> new RandomTasks(draft, values, operators).over(array));
    if (sort.element().isFlat()) {
      ways.add(() ->
          phrase(
              sort,
              "scanFrom %s %s %s",
              operators.on(sort.element()),
              values.of(sort.element(), 0),
              x));
    }
    if (RandomOperators.isNumber(sort.element())) {
      ways.add(() -> arithmetic(array));
    }
    if (sort.element() instanceof Sort.Several(List<Sort> parts)) {
      int at = draft.random.nextInt(parts.size());
      for (int weight = 0; weight < 4; weight++) {
        ways.add(() -> phrase(sort.holding(parts.get(at)), "proj%d %s", at + 1, x));
      }
    }
    if (sort.isVector()) {
      addVectorWays(array, depth, ways);
    } else {
      addGridWays(array, ways);
    }
    return draft.pick(ways).get();
  }

  private void addVectorWays(Phrase array, int depth, List<Supplier<Phrase>> ways) {
    Sort.Many sort = sortOf(array);
    Sort element = sort.element();
    String x = array.text();
    String n = sort.sizes().getFirst();
    Sort.Many shorter = Sort.vector("?" + draft.name(), element);
    ways.add(() ->
        phrase(
            shorter, "filter %s %s", values.function(List.of(element), Sort.of(BOOL), depth), x));
    ways.add(
        () -> phrase(sort, "%s %s", element.isFlat() && draft.oneIn(3) ? "sort" : "reverse", x));
    ways.add(() -> histogram(array, depth));
    ways.add(() -> resized(array, shorter));
    ways.add(() ->
        draft.oneIn(2)
            ? phrase(shorter, "let w = %s in slice (min 1 (length w), length w) w", x)
            : phrase(sort, "let w = %s in rearrange (\\j -> (2 * j + 1) mod length w) w", x));
    if (sort.hasKnownSizes()) {
      String blocks = "(2 - (%s) mod 2)".formatted(n);
      Sort.Many block = Sort.vector("(%s) div %s".formatted(n, blocks), element);
      ways.add(() -> phrase(Sort.vector(blocks, block), "split %s %s", blocks, x));
    }
    if (element instanceof Sort.Many row && row.isVector()) {
      // Sizes inside an empty array are lost, so these depend on data.
      String m = "?" + draft.name();
      ways.add(() -> phrase(Sort.vector(m, row.element()), "join %s", x));
      ways.add(() -> phrase(Sort.vector(m, row.element()), "join %s", x));
      ways.add(() -> phrase(Sort.vector(m, Sort.vector(n, row.element())), "transpose %s", x));
      ways.add(() -> phrase(new Sort.Many(List.of(n, m), row.element()), "grid %s", x));
    }
  }

  private void addGridWays(Phrase array, List<Supplier<Phrase>> ways) {
    Sort.Many sort = sortOf(array);
    Sort element = sort.element();
    String x = array.text();
    String n = sort.sizes().getFirst();
    String m = sort.sizes().getLast();
    for (int weight = 0; weight < 2; weight++) {
      ways.add(() -> phrase(new Sort.Many(List.of(m, n), element), "transpose %s", x));
      ways.add(() -> phrase(Sort.vector(n, Sort.vector(m, element)), "rows %s", x));
    }
    if (sort.hasKnownSizes()) {
      ways.add(() -> phrase(sort, "rearrange (\\(j, l) -> ((j + l) mod (%s), l div 2)) %s", n, x));
      String blocks = "2 - (%s) mod 2".formatted(n);
      Sort.Many block = new Sort.Many(List.of("(%s) div (%s)".formatted(n, blocks), m), element);
      ways.add(
          () -> phrase(new Sort.Many(List.of(blocks, "1"), block), "split (%s, 1) %s", blocks, x));
    }
  }

  private Phrase mapped(Phrase array, int depth) {
    return mapped(array, depth, false);
  }

  private Phrase mapped(Phrase array, int depth, boolean keepSort) {
    Sort.Many sort = sortOf(array);
    Sort element = sort.element();
    boolean indexed = draft.oneIn(4);
    Phrase function =
        draft.function(
            indexed ? List.of(sort.index(), element) : List.of(element),
            patterns -> {
              Phrase given = new Phrase(patterns.getLast(), element);
              return keepSort ? like(given, depth) : imageOf(given, depth);
            });
    return phrase(
        sort.holding(function.sort()),
        "%s %s %s",
        indexed ? "map#" : "map",
        function.text(),
        array.text());
  }

  private Phrase imageOf(Phrase element, int depth) {
    Sort flat = element.sort().isFlat() && draft.oneIn(2) ? element.sort() : draft.flatSort();
    if (element.sort() instanceof Sort.Many inner) {
      return switch (draft.random.nextInt(4)) {
        case 0 -> new Phrase(values.combined(element.text(), inner), inner.element());
        case 1 -> new Phrase(values.fromArray(flat, depth), flat);
        case 2 -> mapped(element, depth - 1);
        default -> like(element, depth);
      };
    }
    if (depth > 0 && draft.oneIn(15)) {
      return mapped(draft.globals.getFirst(), depth - 1);
    }
    return new Phrase(values.of(flat, depth), flat);
  }

  /** Another value of the same sort. */
  private Phrase like(Phrase value, int depth) {
    Sort sort = value.sort();
    if (sort.isFlat()) {
      return new Phrase(values.of(sort, depth), sort);
    }
    if (sort instanceof Sort.Many many) {
      return draft.oneIn(2)
          ? phrase(sort, "scanL %s %s", operators.on(many.element()), value.text())
          : mapped(value, depth - 1, true);
    }
    return value;
  }

  private Phrase paired(Phrase array) {
    Sort.Many sort = sortOf(array);
    List<Phrase> fitting =
        arraysInSight().stream().filter(each -> sortOf(each).sizes().equals(sort.sizes())).toList();
    Phrase other = fitting.isEmpty() ? array : draft.pick(fitting);
    if (draft.oneIn(3)) {
      other = sort.hasKnownSizes() && draft.oneIn(3) ? made(sort.sizes()) : mapped(other, 1);
    }
    Sort second = sortOf(other).element();
    if (draft.oneIn(8)) {
      return phrase(
          sort.holding(Sort.tuple(second, sort.element(), second)),
          "pair (%s, %s, %s)",
          other.text(),
          array.text(),
          other.text());
    }
    return phrase(
        sort.holding(Sort.tuple(sort.element(), second)),
        "pair (%s, %s)",
        array.text(),
        other.text());
  }

  private Phrase arithmetic(Phrase array) {
    Sort.Many sort = sortOf(array);
    String scalar = values.of(sort.element(), 1);
    return switch (draft.random.nextInt(4)) {
      case 0 -> phrase(sort, "%s * %s", scalar, array.text());
      case 1 -> phrase(sort, "map (%s %s) %s", draft.any("+", "*"), scalar, array.text());
      case 2 -> phrase(sort, "%s - %s", array.text(), like(array, 1).text());
      default -> {
        List<String> ops = operators.distributing(sort.element());
        yield phrase(sort, "scanL %s (scanL %s %s)", ops.getLast(), ops.getFirst(), array.text());
      }
    };
  }

  private Phrase windows(Phrase array) {
    Sort.Many sort = sortOf(array);
    List<String> halos = new ArrayList<>();
    List<String> widths = new ArrayList<>();
    for (int axis = 0; axis < sort.sizes().size(); axis++) {
      int before = draft.random.nextInt(3);
      int after = draft.random.nextInt(2);
      halos.add("(" + before + ", " + after + ")");
      widths.add(Integer.toString(before + after + 1));
    }
    Sort.Many window = new Sort.Many(widths, sort.element());
    String edge = draft.any("part", "part", "partClamp");
    if (sort.element().isFlat() && draft.oneIn(4)) {
      edge = "partFill " + values.of(sort.element(), 0);
    }
    Phrase parts =
        phrase(sort.holding(window), "%s (%s) %s", edge, String.join(", ", halos), array.text());
    if (draft.oneIn(2)) {
      List<String> corner = widths.stream().map(width -> width + " - 1").toList();
      return phrase(
          sort,
          "map (\\w -> %s w[%s] w[%s]) %s",
          operators.on(sort.element()),
          sort.isVector() ? "0" : "0, 0",
          String.join(", ", corner),
          parts.text());
    }
    return mapped(parts, 1);
  }

  /** The skeletons that put pieces together. */
  private Phrase resized(Phrase array, Sort.Many ofUnknownSize) {
    String x = array.text();
    String key = values.function(List.of(ofUnknownSize.element()), Sort.of(INT), 1);
    return switch (draft.random.nextInt(3)) {
      case 0 -> phrase(ofUnknownSize, "%s ++ %s", x, like(array, 1).text());
      case 1 -> phrase(ofUnknownSize, "expand (\\e -> copy (%s e mod 3) e) %s", key, x);
      default ->
          phrase(
              array.sort(),
              "let w = %s in scatter w (map (\\e -> (%s e mod length w, e)) w)",
              x,
              key);
    };
  }

  private Phrase histogram(Phrase array, int depth) {
    Sort flat = draft.flatSort();
    Phrase entry =
        draft.function(
            List.of(sortOf(array).element()),
            _ ->
                phrase(
                    flat, "%s mod 3, %s", values.of(Sort.of(INT), depth), values.of(flat, depth)));
    return phrase(
        Sort.vector("3", flat),
        "histogram %s %s 3 (map %s %s)",
        operators.on(flat),
        values.of(flat, 0),
        entry.text(),
        array.text());
  }

  private Phrase looped(Phrase array) {
    Phrase step =
        draft.function(
            List.of(array.sort()), state -> like(new Phrase(state.getFirst(), array.sort()), 2));
    return phrase(array.sort(), "loopfor (1, k, 1) %s %s", step.text(), array.text());
  }

  private static Sort.Many sortOf(Phrase array) {
    return (Sort.Many) array.sort();
  }

  @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not on the class path.
  private static Phrase phrase(Sort sort, String format, Object... parts) {
    return new Phrase("(" + format.formatted(parts) + ")", sort);
  }
}
