package fan.language.interpret;

import static java.util.stream.Collectors.joining;

import fan.language.data.Fault;
import fan.language.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** Makes, indexes and rearranges arrays, and reports what goes wrong at one place in the text. */
final class Arrangements {
  private static final int MOST_ELEMENTS = Integer.MAX_VALUE - 8;

  private final Interpreter interpreter;
  private final Span place;

  Arrangements(Interpreter interpreter, Span place) {
    this.interpreter = interpreter;
    this.place = place;
  }

  /** Computes the elements in row-major order. */
  Value.Array make(List<Integer> sizes, IntFunction<Value> element) {
    int count = size(sizes.stream().mapToLong(Integer::longValue).reduce(1, Math::multiplyExact));
    interpreter.spend(count);
    List<Value> elements = new ArrayList<>(count);
    boolean lenient = interpreter.allowsRagged();
    Ragged.Clash clash = null;
    for (int i = 0; i < count; i++) {
      elements.add(element.apply(i));
      if (lenient) {
        Ragged.refuse(elements.getLast(), place);
      }
      clash = clash != null ? clash : Ragged.clash(elements.getFirst(), elements.getLast());
      if (clash != null && (!lenient || sizes.size() > 1)) {
        throw clash.at(place);
      }
    }
    return new Value.Array(sizes, clash == null ? elements : new Ragged(elements, clash));
  }

  Value.Array of(List<Value> elements) {
    return make(List.of(elements.size()), elements::get);
  }

  private void requireOneShape(Value first, Value other) {
    Ragged.Clash clash = Ragged.clash(first, other);
    if (clash != null) {
      throw clash.at(place);
    }
  }

  /** A count, or a pair of them. */
  List<Integer> sizes(Value counts) {
    return numbers(counts).stream().map(this::size).toList();
  }

  private int size(long count) {
    if (count < 0) {
      throw Fault.NEGATIVE_SIZE.at(place, count);
    }
    if (count > MOST_ELEMENTS) {
      throw Fault.TOO_LARGE.at(place);
    }
    return (int) count;
  }

  private static List<Long> numbers(Value value) {
    return value instanceof Value.Tuple tuple
        ? List.of(tuple.component(0).bits(), tuple.component(1).bits())
        : List.of(value.bits());
  }

  static String describe(List<? extends Number> numbers) {
    String text = numbers.stream().map(Number::toString).collect(joining(", "));
    return numbers.size() == 1 ? text : "(" + text + ")";
  }

  /** The index of the element at a row-major position. */
  static Value indexOf(List<Integer> sizes, int position) {
    int width = sizes.getLast();
    return sizes.size() == 1
        ? new Value.Scalar(position)
        : new Value.Tuple(
            List.of(new Value.Scalar(position / width), new Value.Scalar(position % width)));
  }

  Value at(Value.Array array, Value index) {
    return array.elements().get(position(array, index));
  }

  Value append(List<Value> arrays) {
    return of(arrays.stream().flatMap(each -> ((Value.Array) each).elements().stream()).toList());
  }

  Value scatter(Value.Array base, List<Value> updates) {
    List<Value> elements = new ArrayList<>(base.elements());
    for (Value update : updates) {
      Value replaced = elements.set(position(base, update.component(0)), update.component(1));
      requireOneShape(replaced, update.component(1));
    }
    return make(base.sizes(), elements::get);
  }

  private int position(Value.Array array, Value index) {
    List<Long> coordinates = numbers(index);
    int position = 0;
    for (int axis = 0; axis < coordinates.size(); axis++) {
      long coordinate = coordinates.get(axis);
      if (coordinate < 0 || coordinate >= array.sizes().get(axis)) {
        throw Fault.INDEX.at(place, describe(coordinates), describe(array.sizes()));
      }
      position = position * array.sizes().get(axis) + (int) coordinate;
    }
    return position;
  }

  Value project(int component, Value whole) {
    return whole instanceof Value.Array array
        ? make(array.sizes(), i -> array.elements().get(i).component(component))
        : whole.component(component);
  }

  Value pair(Value.Tuple operands) {
    List<Value.Array> arrays = operands.components().stream().map(Value.Array.class::cast).toList();
    List<Integer> sizes = arrays.getFirst().sizes();
    for (Value.Array other : arrays) {
      if (!other.sizes().equals(sizes)) {
        throw Fault.UNEQUAL_SIZES.at(place, describe(sizes), describe(other.sizes()));
      }
    }
    return make(
        sizes, i -> new Value.Tuple(arrays.stream().map(a -> a.elements().get(i)).toList()));
  }

  Value split(Value counts, Value.Array array) {
    List<Long> blocks = numbers(counts);
    List<Integer> block = new ArrayList<>();
    for (int axis = 0; axis < blocks.size(); axis++) {
      int size = array.sizes().get(axis);
      if (blocks.get(axis) <= 0 || size % blocks.get(axis) != 0) {
        throw Fault.SPLIT.at(place, size, blocks.get(axis));
      }
      block.add((int) (size / blocks.get(axis)));
    }
    return windows(array, sizes(counts), block, (axis, i, k) -> i * block.get(axis) + k, null);
  }

  /** The edge maps a coordinate and a size to a coordinate; outside the array lies the filling. */
  Value part(Value halo, Value.Array array, LongBinaryOperator edge, @Nullable Value filling) {
    if (filling != null && array.count() > 0) {
      requireOneShape(array.elements().getFirst(), filling);
    }
    List<Value> halos =
        array.sizes().size() == 1 ? List.of(halo) : ((Value.Tuple) halo).components();
    List<List<Integer>> reach = halos.stream().map(this::sizes).toList();
    List<Integer> window = reach.stream().map(r -> size(1L + r.getFirst() + r.getLast())).toList();
    Placement centred =
        (axis, i, k) ->
            edge.applyAsLong(i - reach.get(axis).getFirst() + k, array.sizes().get(axis));
    return windows(array, array.sizes(), window, centred, filling);
  }

  /** Where along an axis element k of window i comes from. */
  private interface Placement {
    long of(int axis, long i, long k);
  }

  private Value windows(
      Value.Array array,
      List<Integer> outer,
      List<Integer> inner,
      Placement placement,
      @Nullable Value filling) {
    return make(
        outer,
        i ->
            make(
                inner,
                k -> {
                  int position = 0;
                  for (int axis = 0; axis < outer.size(); axis++) {
                    long at =
                        placement.of(axis, coordinate(outer, i, axis), coordinate(inner, k, axis));
                    int size = array.sizes().get(axis);
                    if (filling != null && (at < 0 || at >= size)) {
                      return filling;
                    }
                    position = position * size + (int) at;
                  }
                  return array.elements().get(position);
                }));
  }

  private static long coordinate(List<Integer> sizes, int position, int axis) {
    return axis == sizes.size() - 1 ? position % sizes.getLast() : position / sizes.getLast();
  }

  Value.Array grid(Value.Array rows) {
    int width = rows.count() == 0 ? 0 : ((Value.Array) rows.elements().getFirst()).length();
    return make(
        List.of(rows.length(), width),
        i -> ((Value.Array) rows.elements().get(i / width)).elements().get(i % width));
  }

  Value rows(Value.Array grid) {
    interpreter.spend(grid.length());
    return Values.rows(grid);
  }

  Value transpose(Value.Array array) {
    return array.sizes().size() == 2 ? transposeGrid(array) : rows(transposeGrid(grid(array)));
  }

  private Value.Array transposeGrid(Value.Array grid) {
    int height = grid.length();
    int width = grid.sizes().getLast();
    return make(List.of(width, height), i -> grid.elements().get(i % height * width + i / height));
  }

  Value slice(Value range, Value.Array array) {
    long from = range.component(0).bits();
    long to = range.component(1).bits();
    if (from < 0 || from > to || to > array.length()) {
      throw Fault.SLICE.at(place, from, to, array.length());
    }
    return of(array.elements().subList((int) from, (int) to));
  }
}
