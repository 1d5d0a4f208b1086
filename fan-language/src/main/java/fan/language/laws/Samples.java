package fan.language.laws;

import fan.language.interpret.Value;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Makes values to test with, and shrinks those that show a fault. */
public final class Samples {
  private static final int MOST_SHRINKS = 500;

  private Samples() {}

  /** A value of a data type whose every dimension has one size. */
  public static Value of(Type type, int size, Function<Type.Scalar, Value> scalars) {
    return switch (type) {
      case Type.Scalar scalar -> scalars.apply(scalar);
      case Type.Tuple(List<Type> types) ->
          new Value.Tuple(types.stream().map(each -> of(each, size, scalars)).toList());
      case Type.Array(int rank, Type element) ->
          new Value.Array(
              Collections.nCopies(rank, size),
              Execution.each(Math.powExact(size, rank), _ -> of(element, size, scalars)));
      case Type.Function _ -> throw new IllegalArgumentException("a function is not data");
    };
  }

  /** Values of the same shapes, with scalars as near to zero as will still show the fault. */
  public static List<Value> shrink(
      List<Value> values, List<Type> types, Predicate<List<Value>> showsFault) {
    List<Value> best = values;
    for (int round = 0; round < MOST_SHRINKS; round++) {
      var smaller = withOneSimpler(best, types).filter(showsFault).findFirst();
      if (smaller.isEmpty()) {
        break;
      }
      best = smaller.get();
    }
    return best;
  }

  private static Stream<List<Value>> withOneSimpler(List<Value> values, List<Type> types) {
    return IntStream.range(0, values.size())
        .boxed()
        .flatMap(at ->
            simpler(values.get(at), types.get(at))
                .map(replacement -> {
                  List<Value> changed = new ArrayList<>(values);
                  changed.set(at, replacement);
                  return changed;
                }));
  }

  private static Stream<Value> simpler(Value value, Type type) {
    return switch (type) {
      case Type.Scalar.REAL -> {
        double x = value.real();
        yield DoubleStream.of(
                0, 1, -1, Math.rint(x / 2), Math.rint(x), Math.rint(x - Math.signum(x)), -x)
            .filter(y -> weight(y) < weight(x))
            .mapToObj(y -> Value.of(y + 0.0));
      }
      case Type.Scalar.INT -> {
        long x = value.bits();
        yield LongStream.of(0, 1, -1, x / 2, x - Long.signum(x), -x)
            .filter(y -> weight((double) y) < weight((double) x))
            .mapToObj(Value.Scalar::new);
      }
      case Type.Scalar.WORD, Type.Scalar.BOOL -> {
        long x = value.bits();
        yield LongStream.of(0, 1, x >>> 1, x & (x - 1))
            .filter(y -> Long.compareUnsigned(y, x) < 0)
            .mapToObj(Value.Scalar::new);
      }
      case Type.Tuple(List<Type> types) ->
          withOneSimpler(((Value.Tuple) value).components(), types).map(Value.Tuple::new);
      case Type.Array(_, Type element) -> {
        Value.Array array = (Value.Array) value;
        yield withOneSimpler(array.elements(), Collections.nCopies(array.count(), element))
            .map(elements -> new Value.Array(array.sizes(), elements));
      }
      case Type.Function _ -> Stream.empty();
    };
  }

  /** Whole numbers read more easily than fractions, and positive ones than negative. */
  private static double weight(double number) {
    return Math.abs(number) + (number < 0 ? 0.5 : 0) + (number == Math.rint(number) ? 0 : 4);
  }
}
