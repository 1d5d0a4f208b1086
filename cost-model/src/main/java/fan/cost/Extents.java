package fan.cost;

import fan.cost.formula.Quantity;
import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.tree.Binder;
import fan.language.tree.Type;
import fan.plan.Step;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How large a plan's arrays and Ints are. The plan knows some sizes exactly; for those that depend
 * on data it has only names, and this learns an estimate where each is first met.
 */
final class Extents {
  private final Unknowns unknowns;
  private final Map<Binder, Quantity> variables = new HashMap<>();
  private final IdentityHashMap<Size, Quantity> sizes = new IdentityHashMap<>();
  private final Map<Size, Quantity> fixed = new HashMap<>();
  private final Map<Value, Quantity> wholes = new HashMap<>();

  Extents(Unknowns unknowns) {
    this.unknowns = unknowns;
  }

  /** The value of an Int, if it follows from sizes and literals. */
  @Nullable Quantity valueOf(Value whole) {
    if (whole.type() != Type.Scalar.INT) {
      return null;
    }
    return whole.constant().isPresent()
        ? Quantity.of((double) whole.constant().getAsLong())
        : wholes.get(whole);
  }

  void learnValue(Value whole, @Nullable Quantity value) {
    if (value != null && whole.type() == Type.Scalar.INT && whole.constant().isEmpty()) {
      wholes.put(whole, value);
      if (whole.shape() instanceof Shape.Scalar(Size name) && name != null) {
        learn(name, () -> value);
      }
    }
  }

  /** For an input of the entry or one of its sizes, whose shape says what it is. */
  void learnFromShape(Value whole) {
    if (whole.shape() instanceof Shape.Scalar(Size size) && size != null) {
      learnValue(whole, of(size));
    }
  }

  void learnResultOf(Step.Compute step) {
    Quantity a = valueOf(step.operands().getFirst());
    Quantity b = valueOf(step.operands().getLast());
    if (a == null || b == null) {
      return;
    }
    learnValue(
        step.result(),
        switch (step.op()) {
          case ADD -> a.plus(b);
          case SUBTRACT -> a.minus(b);
          case MULTIPLY -> a.times(b);
          case DIV -> a.isConstant() && b.isConstant() ? floor(a.over(b)) : a.over(b);
          case POWER -> a.isConstant() && a.value() > 0 ? b.asPowerOf(a.value()) : power(a, b);
          case NEGATE -> Quantity.ZERO.minus(a);
          case MAX -> a.max(b);
          case MIN -> a.min(b);
          default -> null;
        });
  }

  private static Quantity floor(Quantity constant) {
    return Quantity.of(Math.floor(constant.value()));
  }

  private static @Nullable Quantity power(Quantity base, Quantity exponent) {
    boolean square = exponent.isConstant() && exponent.value() == 2;
    return square ? base.times(base) : null;
  }

  /** Gives a size an estimate, if it is a name that has none yet. */
  void learn(Size size, Supplier<Quantity> estimate) {
    if (sizes.containsKey(size)) {
      return;
    }
    List<Size.Summand> summands = size.summands();
    if (summands.size() == 1
        && summands.getFirst().factors().size() == 1
        && summands.getFirst().factors().getFirst() instanceof Size.Variable(Binder name)
        && !variables.containsKey(name)) {
      variables.put(name, estimate.get());
    }
  }

  /** Gives an estimate to a size as a whole, such as the difference of two Ints that have none. */
  void fix(Size size, Quantity estimate) {
    fixed.put(size, estimate);
    sizes.remove(size);
  }

  /** Takes the unknown sizes of one shape from another with as many. */
  void learn(Shape shape, Shape like) {
    List<Size> own = shape.sizesInside();
    List<Size> theirs = own.isEmpty() ? own : like.sizesInside();
    for (int each = 0; each < own.size() && own.size() == theirs.size(); each++) {
      Size source = theirs.get(each);
      learn(own.get(each), () -> of(source));
    }
  }

  /** Takes the unknown sizes of each value from the one in its place. */
  void learn(List<Value> values, List<Value> like) {
    for (int each = 0; each < values.size(); each++) {
      learn(values.get(each).shape(), like.get(each).shape());
    }
  }

  Quantity of(Size size) {
    Quantity known = sizes.get(size);
    if (known == null && !fixed.isEmpty()) {
      known = fixed.get(size);
    }
    if (known == null) {
      known = Quantity.ZERO;
      for (Size.Summand summand : size.summands()) {
        Quantity product = Quantity.of(summand.coefficient().doubleValue());
        for (Size.Atom factor : summand.factors()) {
          product = product.times(of(factor));
        }
        known = known.plus(product);
      }
      known = known.value() < 0 ? known.atLeastZero() : known;
      sizes.put(size, known);
    }
    return known;
  }

  private Quantity of(Size.Atom factor) {
    return switch (factor) {
      case Size.Quotient(Size dividend, Size divisor) -> of(dividend).over(of(divisor));
      case Size.Variable(Binder name) ->
          variables.computeIfAbsent(
              name,
              _ -> name.isGenerated() ? unknowns.size(name.span()) : unknowns.input(name.name()));
    };
  }

  /** Whether each of its sizes has an estimate by now. */
  boolean knows(Shape shape) {
    return shape.sizesInside().stream()
        .allMatch(size -> variables.keySet().containsAll(size.variables()));
  }

  /** One for each of the array's own dimensions. */
  List<Quantity> dimensionsOf(Value array) {
    List<Quantity> dimensions = new ArrayList<>();
    ((Shape.Array) array.shape()).sizes().forEach(size -> dimensions.add(of(size)));
    return dimensions;
  }

  /** How many elements an array has. */
  Quantity countOf(Value array) {
    return countOf((Shape.Array) array.shape());
  }

  Quantity countOf(Shape.Array array) {
    Quantity count = Quantity.ONE;
    for (Size size : array.sizes()) {
      count = count.times(of(size));
    }
    return count;
  }

  /** How many scalars a value holds. */
  Quantity wordsIn(Shape shape) {
    return switch (shape) {
      case Shape.Scalar _ -> Quantity.ONE;
      case Shape.Tuple tuple ->
          Quantity.sum(tuple.components().stream().map(this::wordsIn).toList());
      case Shape.Array array -> countOf(array).times(wordsIn(array.element()));
    };
  }

  Quantity wordsIn(List<Value> values) {
    Quantity words = Quantity.ZERO;
    for (Value value : values) {
      words = words.plus(wordsIn(value.shape()));
    }
    return words;
  }

  Quantity wordsInAnElementOf(Value array) {
    return wordsIn(((Shape.Array) array.shape()).element());
  }
}
