package fan.language.size;

import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** How each construct's shape follows from those of its arguments. */
public final class ShapeRules {
  /** What the rules need from the analysis that uses them. */
  public interface Context {
    /** A new variable, for a size that depends on data. */
    Size unknown();

    /** Told of two sizes that a run will require to be equal. */
    void requireEqual(Size first, Size second);
  }

  /** Larger polynomials are no use as sizes, and can grow exponentially. */
  private static final int MOST_FACTORS = 24;

  private final Context context;

  public ShapeRules(Context context) {
    this.context = context;
  }

  /**
   * The shape of a skeleton's result. In the place of a function argument, give the shape of what
   * the function returns, on whichever call: for an operator or a loop's step, one that holds for
   * every accumulator or state on the way.
   */
  public Shape of(Skeleton skeleton, List<Shape> arguments) {
    Shape first = arguments.getFirst();
    Shape last = arguments.getLast();
    return switch (skeleton) {
      case DIVCON -> first;
      case USING_SEQ, USING_CHUNK, USING_THRESHOLD, USING_LARGEST_FIRST -> last;
      case MAP, MAP_INDEXED, SCAN_FROM, FARM, PIPE ->
          new Shape.Array(sizes(last), first.withoutValues());
      case REDUCE -> either(element(last), first);
      case FOLD -> either(arguments.get(1), first);
      case SCAN_LEFT, SCAN_RIGHT, SORT, REARRANGE, REVERSE, DELAY -> last;
      case FILTER -> vector(context.unknown(), element(last));
      case EXPAND -> vector(context.unknown(), element(first));
      case SCATTER -> first;
      case APPEND ->
          vector(length(first).plus(length(last)), either(element(first), element(last)));
      case HISTOGRAM ->
          vector(value(arguments.get(2)), either(arguments.get(1), first).withoutValues());
      case LOOP_WHILE, LOOP_REPEAT, LOOP_FOR, LOOP_FOR_INDEXED -> either(last, arguments.get(1));
      case PAIR -> pair(components(first));
      case COPY -> new Shape.Array(values(first), last.withoutValues());
      case IOTA -> new Shape.Array(values(first), first.withoutValues());
      case SPLIT -> split(values(first), last);
      case JOIN -> vector(length(last).times(length(element(last))), element(element(last)));
      case PART, PART_CLAMP, PART_FILL ->
          new Shape.Array(sizes(last), window(arguments.get(arguments.size() - 2), last));
      case TRANSPOSE ->
          sizes(last).size() == 2
              ? new Shape.Array(sizes(last).reversed(), element(last))
              : vector(length(element(last)), vector(length(last), element(element(last))));
      case ROWS -> vector(length(last), vector(sizes(last).getLast(), element(last)));
      case GRID ->
          new Shape.Array(List.of(length(last), length(element(last))), element(element(last)));
      case SLICE -> vector(values(first).getLast().minus(values(first).getFirst()), element(last));
      case LENGTH -> new Shape.Scalar(length(last));
    };
  }

  /** The value of an operation on Ints, where it is size arithmetic on known values. */
  public static Shape of(ScalarOp op, List<Shape> operands) {
    if (!(operands.getFirst() instanceof Shape.Scalar(var a) && a != null)
        || !(operands.getLast() instanceof Shape.Scalar(var b) && b != null)) {
      return Shape.Scalar.UNKNOWN;
    }
    Size value =
        switch (op) {
          case ADD -> a.plus(b);
          case SUBTRACT -> a.minus(b);
          case MULTIPLY -> a.times(b);
          case DIV -> a.div(b);
          case MOD -> a.mod(b);
          case NEGATE -> Size.ZERO.minus(a);
          default -> null;
        };
    return value == null || complexity(value) > MOST_FACTORS
        ? Shape.Scalar.UNKNOWN
        : new Shape.Scalar(value);
  }

  private static int complexity(Size size) {
    int total = 0;
    for (Size.Summand summand : size.summands()) {
      total += summand.coefficient().bitLength() < Long.SIZE ? 1 : MOST_FACTORS + 1;
      for (Size.Atom atom : summand.factors()) {
        total += atom instanceof Size.Quotient(Size a, Size b) ? complexity(a) + complexity(b) : 1;
      }
    }
    return total;
  }

  /** A component of a tuple, or of each element of an array of tuples. */
  public static Shape project(int component, Shape whole) {
    return whole instanceof Shape.Array array
        ? new Shape.Array(array.sizes(), components(array.element()).get(component))
        : components(whole).get(component);
  }

  /** What holds for a value that may have either shape, as after an {@code if}. */
  public Shape either(Shape first, Shape second) {
    return switch (first) {
      case Shape.Scalar _ -> first.equals(second) ? first : Shape.Scalar.UNKNOWN;
      case Shape.Tuple(List<Shape> parts) ->
          new Shape.Tuple(
              IntStream.range(0, parts.size())
                  .mapToObj(i -> either(parts.get(i), components(second).get(i)))
                  .toList());
      case Shape.Array(List<Size> own, Shape element) ->
          new Shape.Array(
              IntStream.range(0, own.size())
                  .mapToObj(
                      i -> own.get(i).equals(sizes(second).get(i)) ? own.get(i) : context.unknown())
                  .toList(),
              either(element, element(second)));
    };
  }

  private Shape pair(List<Shape> arrays) {
    List<Size> sizes = sizes(arrays.getFirst());
    for (Shape other : arrays.subList(1, arrays.size())) {
      for (int axis = 0; axis < sizes.size(); axis++) {
        context.requireEqual(sizes.get(axis), sizes(other).get(axis));
      }
    }
    return new Shape.Array(
        sizes, new Shape.Tuple(arrays.stream().map(ShapeRules::element).toList()));
  }

  private static Shape split(List<Size> blocks, Shape array) {
    List<Size> block = new ArrayList<>();
    for (int axis = 0; axis < blocks.size(); axis++) {
      block.add(sizes(array).get(axis).div(blocks.get(axis)));
    }
    return new Shape.Array(blocks, new Shape.Array(block, element(array)));
  }

  private Shape window(Shape halo, Shape array) {
    List<Shape> halos = sizes(array).size() == 1 ? List.of(halo) : components(halo);
    return new Shape.Array(
        halos.stream().map(each -> values(each).stream().reduce(Size.ONE, Size::plus)).toList(),
        element(array));
  }

  private List<Size> values(Shape counts) {
    return counts instanceof Shape.Tuple tuple
        ? tuple.components().stream().map(this::value).toList()
        : List.of(value(counts));
  }

  private Size value(Shape count) {
    Size known = ((Shape.Scalar) count).value();
    return known == null ? context.unknown() : known;
  }

  private static Shape vector(Size length, Shape element) {
    return new Shape.Array(List.of(length), element);
  }

  private static List<Size> sizes(Shape array) {
    return ((Shape.Array) array).sizes();
  }

  private static Size length(Shape array) {
    return sizes(array).getFirst();
  }

  private static Shape element(Shape array) {
    return ((Shape.Array) array).element();
  }

  private static List<Shape> components(Shape tuple) {
    return ((Shape.Tuple) tuple).components();
  }
}
