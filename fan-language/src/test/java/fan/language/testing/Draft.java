package fan.language.testing;

import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A random program while it is written: its dice, its definitions and the variables in sight. */
final class Draft {
  /** An expression that needs no more brackets, and its sort, or that of a function's result. */
  record Phrase(String text, Sort sort) {}

  private static final List<String> NAMES = List.of("a", "b", "x", "i", "v", "f", "op", "acc");

  final Random random;
  final List<String> definitions = new ArrayList<>();

  /** What {@code where} sees. */
  final List<Phrase> globals = new ArrayList<>();

  List<Phrase> visible = new ArrayList<>();
  private int names;

  Draft(Random random) {
    this.random = random;
  }

  /** The stems are those that rules use too, so that captured names would show. */
  String name() {
    return pick(NAMES) + ++names;
  }

  boolean oneIn(int odds) {
    return random.nextInt(odds) == 0;
  }

  <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  String any(String... choices) {
    return pick(List.of(choices));
  }

  /** Favours the newest, so that equations chain and parameters are read. */
  <T> T pickRecent(List<T> choices) {
    int size = choices.size();
    return choices.get(
        oneIn(3) ? random.nextInt(size) : size - 1 - random.nextInt(Math.min(size, 2)));
  }

  Sort scalarSort() {
    int roll = random.nextInt(10);
    return Sort.of(
        roll < 6
            ? Type.Scalar.INT
            : roll < 8 ? Type.Scalar.REAL : roll < 9 ? Type.Scalar.WORD : Type.Scalar.BOOL);
  }

  Sort flatSort() {
    Sort first = scalarSort();
    return oneIn(4) ? Sort.tuple(first, oneIn(2) ? first : flatSort()) : first;
  }

  /** A pattern for a value, whose variables come into sight. */
  String bind(Sort sort) {
    if (sort instanceof Sort.Several(List<Sort> parts) && sort.isFlat() && !oneIn(4)) {
      return parts.stream()
          .map(part -> oneIn(8) ? "_" : bind(part))
          .collect(Collectors.joining(", ", "(", ")"));
    }
    String name = name();
    show(new Phrase(name, sort));
    return name;
  }

  private void show(Phrase value) {
    visible.add(value);
    if (value.sort() instanceof Sort.Several(List<Sort> parts)) {
      for (int i = 0; i < parts.size(); i++) {
        show(new Phrase("(proj" + (i + 1) + " " + value.text() + ")", parts.get(i)));
      }
    }
  }

  /** What is bound while the text is written goes out of sight afterwards. */
  <T> T within(List<Phrase> start, Supplier<T> write) {
    List<Phrase> before = visible;
    visible = new ArrayList<>(start);
    T written = write.get();
    visible = before;
    return written;
  }

  /** A lambda, or the name of a new definition. The body is given the parameters' patterns. */
  Phrase function(List<Sort> parameters, Function<List<String>, Phrase> body) {
    boolean named = oneIn(3);
    return within(
        named ? globals : visible,
        () -> {
          List<String> patterns = parameters.stream().map(this::bind).toList();
          Phrase result = body.apply(patterns);
          String head = String.join(" ", patterns);
          return new Phrase(
              named ? define(head, result.text()) : "(\\" + head + " -> " + result.text() + ")",
              result.sort());
        });
  }

  String define(String parameters, String body) {
    String name = name();
    definitions.add(name + " " + parameters + " = " + body + ";");
    return name;
  }
}
