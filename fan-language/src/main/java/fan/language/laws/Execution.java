package fan.language.laws;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;

import fan.language.interpret.Value;
import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One symbolic run: makes its values, and gathers the condition under which it fails.
 *
 * <p>What cannot be said exactly becomes a fresh symbol. Some value of that symbol is the true one,
 * and a proof covers them all.
 */
final class Execution {
  /** A value, which counts only where {@code failure} is false. */
  record Outcome(Symbolic value, Formula failure) {}

  private final Formulas formulas;
  private Formula failure;

  Execution(Formulas formulas) {
    this.formulas = formulas;
    this.failure = formulas.truth(false);
  }

  void failIf(Formula condition) {
    failure = formulas.or(failure, condition);
  }

  /** Runs something apart: its failure is returned, and is not yet this run's. */
  Outcome attempt(Supplier<Symbolic> work) {
    Formula before = failure;
    failure = formulas.truth(false);
    Outcome outcome = new Outcome(work.get(), failure);
    failure = before;
    return outcome;
  }

  Symbolic choose(Formula condition, Supplier<Symbolic> whenTrue, Supplier<Symbolic> whenFalse) {
    if (condition.head() instanceof Formula.Constant) {
      return (condition.isConstant(1) ? whenTrue : whenFalse).get();
    }
    Outcome first = attempt(whenTrue);
    Outcome second = attempt(whenFalse);
    failIf(formulas.choice(condition, first.failure(), second.failure()));
    return merge(condition, first.value(), second.value());
  }

  private Symbolic merge(Formula condition, Symbolic a, Symbolic b) {
    return switch (a) {
      case Symbolic.Scalar _ ->
          new Symbolic.Scalar(formulas.choice(condition, a.formula(), b.formula()));
      case Symbolic.Tuple(List<Symbolic> parts) ->
          new Symbolic.Tuple(
              each(parts.size(), i -> merge(condition, parts.get(i), b.components().get(i))));
      case Symbolic.Array x -> {
        Symbolic.Array y = (Symbolic.Array) b;
        yield new Symbolic.Array(
            each(
                x.sizes().size(),
                i -> formulas.choice(condition, x.sizes().get(i), y.sizes().get(i))),
            index -> merge(condition, x.at(index), y.at(index)),
            formulas.choice(condition, x.code(), y.code()));
      }
      case Symbolic.Mapping _ ->
          new Symbolic.Mapping(x -> choose(condition, () -> a.apply(x), () -> b.apply(x)));
    };
  }

  /** An array whose elements are all computed now: it fails if one does, or if shapes differ. */
  Symbolic.Array array(List<Formula> sizes, Function<List<Formula>, Symbolic> element) {
    Symbolic.Array array =
        new Symbolic.Array(
            sizes, index -> attempt(() -> element.apply(index)).value(), formulas.fresh(INT));
    List<Formula> witness = anyIndex(array);
    Outcome some = attempt(() -> element.apply(witness));
    boolean varies = !Collections.disjoint(some.failure().parts(_ -> true), witness);
    failIf(formulas.and(within(varies ? witness : origin(array), array), some.failure()));
    List<Formula> shape = shapeOf(some.value());
    if (!shape.isEmpty() && !shape.equals(shapeOf(array.at(origin(array))))) {
      failIf(formulas.fresh(BOOL));
    }
    return array;
  }

  /** The elements, in row-major order, must not be empty. */
  Symbolic.Array listed(List<Formula> sizes, List<Symbolic> elements) {
    return array(
        sizes,
        index -> {
          Formula position = index.getFirst();
          if (index.size() == 2) {
            Formula row = formulas.apply(ScalarOp.MULTIPLY, position, sizes.getLast());
            position = formulas.apply(ScalarOp.ADD, row, index.getLast());
          }
          Symbolic found = elements.getFirst();
          for (int i = 1; i < elements.size(); i++) {
            found = merge(formulas.equal(position, formulas.whole(i)), elements.get(i), found);
          }
          return found;
        });
  }

  List<Formula> anyIndex(Symbolic.Array array) {
    return each(array.sizes().size(), _ -> formulas.fresh(INT));
  }

  private List<Formula> origin(Symbolic.Array array) {
    return Collections.nCopies(array.sizes().size(), formulas.whole(0));
  }

  Formula within(List<Formula> index, Symbolic.Array array) {
    return each(index.size(), i -> formulas.within(index.get(i), array.sizes().get(i))).stream()
        .reduce(formulas.truth(true), formulas::and);
  }

  private List<Formula> shapeOf(Symbolic value) {
    return switch (value) {
      case Symbolic.Scalar _, Symbolic.Mapping _ -> List.of();
      case Symbolic.Tuple(List<Symbolic> parts) ->
          parts.stream().flatMap(part -> shapeOf(part).stream()).toList();
      case Symbolic.Array array -> joined(array.sizes(), shapeOf(array.at(anyIndex(array))));
    };
  }

  /** A value of the interpreter's, which has no empty array in it. */
  Symbolic exactly(Value value, Type type) {
    return switch (type) {
      case Type.Scalar scalar -> new Symbolic.Scalar(formulas.constant(scalar, value.bits()));
      case Type.Tuple(List<Type> types) ->
          new Symbolic.Tuple(each(types.size(), i -> exactly(value.component(i), types.get(i))));
      case Type.Array(_, Type element) -> {
        Value.Array array = (Value.Array) value;
        yield listed(
            array.sizes().stream().map(formulas::whole).toList(),
            array.elements().stream().map(each -> exactly(each, element)).toList());
      }
      case Type.Function _ -> throw new IllegalArgumentException("a function is not data");
    };
  }

  /**
   * The result of an unknown function of some formulas. If it is a function, so are its results.
   */
  Symbolic unknown(Type type, String name, List<Formula> arguments, boolean mayFail) {
    if (mayFail) {
      failIf(formulas.symbol(name + " fails", BOOL, arguments));
    }
    return someValue(type, name, arguments, mayFail);
  }

  Symbolic someValue(Type type, String name, List<Formula> arguments, boolean callsMayFail) {
    return switch (type) {
      case Type.Scalar scalar -> new Symbolic.Scalar(formulas.symbol(name, scalar, arguments));
      case Type.Tuple(List<Type> types) ->
          new Symbolic.Tuple(
              each(
                  types.size(),
                  i -> someValue(types.get(i), name + "." + i, arguments, callsMayFail)));
      case Type.Array _ -> {
        Formula code = formulas.symbol(name, INT, arguments);
        Symbolic.Array array = (Symbolic.Array) decoded(type, type.toString(), List.of(code));
        yield new Symbolic.Array(array.sizes(), array.elements(), code);
      }
      case Type.Function(Type parameter, Type result) ->
          new Symbolic.Mapping(argument ->
              parameter.isData()
                  ? unknown(result, name + "'", joined(arguments, argument.flatten()), callsMayFail)
                  : unknown(result, formulas.freshName(), List.of(), true));
    };
  }

  /** What lies inside an array, given its code and then the indices on the way in. */
  private Symbolic decoded(Type type, String path, List<Formula> place) {
    if (type instanceof Type.Tuple(List<Type> types)) {
      return new Symbolic.Tuple(
          each(types.size(), i -> decoded(types.get(i), path + "." + i, place)));
    }
    if (type instanceof Type.Array(int rank, Type element)) {
      List<Formula> code = place.subList(0, 1);
      return new Symbolic.Array(
          each(rank, i -> formulas.apply(ScalarOp.ABS, formulas.symbol(path + "#" + i, INT, code))),
          index -> decoded(element, path + "!", joined(place, index)),
          formulas.symbol(path + " code", INT, place));
    }
    return new Symbolic.Scalar(formulas.symbol(path, (Type.Scalar) type, place));
  }

  static <T> List<T> each(int count, IntFunction<T> make) {
    return IntStream.range(0, count).mapToObj(make).toList();
  }

  private static List<Formula> joined(List<Formula> first, List<Formula> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
