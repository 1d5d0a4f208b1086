package fan.rewrite.verify;

import static fan.language.tree.Type.Scalar.INT;
import static java.util.stream.Collectors.joining;

import fan.language.check.Checker;
import fan.language.check.PatternTypes;
import fan.language.interpret.Value;
import fan.language.size.Shape;
import fan.language.source.FanException;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A program around a rule's left side. The pattern's data variables are its inputs.
 *
 * @param functions the definition of each of the other variables
 */
record Instance(Program program, List<String> functions) {
  /** The size that most arrays share. No rule is likely to use the names that are made up here. */
  private static final String SIZE = "theSize";

  private static final String OTHER_SIZE = "theOtherSize";
  private static final double[] NOT_FINITE = {Double.NaN, Double.POSITIVE_INFINITY};

  /** Nothing comes of a choice of functions and sizes that does not check. */
  static Optional<Instance> of(
      String term, List<String> helpers, PatternTypes types, Random random) {
    if (!types.result().isData()) {
      return Optional.empty();
    }
    String size = commonSize(types, random);
    RandomFunctions writer = new RandomFunctions(random, size);
    List<String> inputs = new ArrayList<>();
    List<String> functions = new ArrayList<>();
    Supplier<String> sizes = () -> random.nextInt(4) == 0 ? OTHER_SIZE : size;
    types
        .variables()
        .forEach((name, type) -> {
          if (type instanceof Type.Function function) {
            functions.add(name + " = " + writer.of(function));
          } else {
            inputs.add(name + " : " + declare(type, sizes));
          }
        });
    if (size.equals(SIZE)) {
      inputs.add(SIZE + " : Int");
    }
    var counter = IntStream.iterate(1, i -> i + 1).iterator();
    String text =
        "theInstance (%s out theResult : %s)\n  theResult = %s;\n  where\n    theEnd = 0;\n%s"
            .formatted(
                inputs.isEmpty() ? "" : "in " + String.join(", ", inputs) + ",",
                declare(types.result(), () -> "resultSize" + counter.nextInt()),
                term,
                Stream.concat(functions.stream().map(each -> each + ";"), helpers.stream())
                    .map(definition -> "    " + definition + "\n")
                    .collect(joining()));
    try {
      return Optional.of(new Instance(Checker.program(text), functions));
    } catch (FanException e) {
      return Optional.empty();
    }
  }

  /** A condition on sizes may need them to be one name, a number, or a variable of the pattern. */
  private static String commonSize(PatternTypes types, Random random) {
    List<String> choices = new ArrayList<>(List.of(SIZE, SIZE, SIZE, "3"));
    types
        .variables()
        .forEach(
            (name, type) -> choices.addAll(type == INT ? List.of(name, name, name) : List.of()));
    return choices.get(random.nextInt(choices.size()));
  }

  private static String declare(Type type, Supplier<String> sizes) {
    return switch (type) {
      case Type.Tuple(List<Type> parts) ->
          parts.stream().map(part -> declare(part, sizes)).collect(joining(", ", "(", ")"));
      case Type.Array(int rank, Type element) ->
          "Array (%s) (%s)"
              .formatted(
                  Stream.generate(sizes).limit(rank).collect(joining(", ")),
                  declare(element, sizes));
      case Type.Scalar _, Type.Function _ -> type.toString();
    };
  }

  List<Header.Port> ports() {
    return program.header().inputs();
  }

  /** Inputs whose common size is given. An Int on its own is mostly a count, so seldom negative. */
  List<Value> inputs(int size, boolean anyReals, Random random) {
    Map<String, Integer> sizes = new HashMap<>(Map.of("3", 3, OTHER_SIZE, random.nextInt(4)));
    List<String> used =
        ports().stream()
            .flatMap(port -> port.shape().sizesInside().stream())
            .map(Object::toString)
            .toList();
    used.forEach(name -> sizes.putIfAbsent(name, size));
    sizes.put(SIZE, size);
    return ports().stream()
        .map(port ->
            sizes.containsKey(port.name())
                ? new Value.Scalar(size)
                : value(port.type(), port.shape(), sizes, new Dice(random, anyReals, true)))
        .toList();
  }

  private record Dice(Random random, boolean anyReals, boolean counts) {
    Value scalar(Type.Scalar type) {
      int small = counts && random.nextInt(8) > 0 ? random.nextInt(4) : random.nextInt(-3, 5);
      return switch (type) {
        case INT, WORD -> new Value.Scalar(small);
        case BOOL -> new Value.Scalar(small & 1);
        case REAL ->
            Value.of(anyReals && random.nextInt(4) == 0 ? NOT_FINITE[small & 1] : small / 2.0);
      };
    }
  }

  private static Value value(Type type, Shape shape, Map<String, Integer> sizes, Dice dice) {
    if (type instanceof Type.Tuple(List<Type> types)
        && shape instanceof Shape.Tuple(List<Shape> shapes)) {
      return new Value.Tuple(
          IntStream.range(0, types.size())
              .mapToObj(i -> value(types.get(i), shapes.get(i), sizes, dice))
              .toList());
    }
    if (type instanceof Type.Array(_, Type element) && shape instanceof Shape.Array array) {
      List<Integer> extents =
          array.sizes().stream().map(size -> sizes.getOrDefault(size.toString(), 0)).toList();
      Dice forElements = new Dice(dice.random(), dice.anyReals(), false);
      return new Value.Array(
          extents,
          Stream.generate(() -> value(element, array.element(), sizes, forElements))
              .limit(extents.stream().reduce(1, Math::multiplyExact))
              .toList());
    }
    return dice.scalar((Type.Scalar) type);
  }
}
