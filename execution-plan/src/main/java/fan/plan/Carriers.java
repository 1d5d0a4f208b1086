package fan.plan;

import fan.language.tree.Expr;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Takes a value from one block to another: out of a branch, round a loop, into and out of a
 * procedure. Both sides agree on a <i>carrier</i>, which is the value's type with an array of
 * handles in the place of each array that may be ragged.
 */
record Carriers(Evaluator evaluator) {

  /** The one that takes this value as it is. */
  static Type of(Known value, Type type) {
    return switch (value) {
      case Known.Ragged array -> array.handles().type();
      case Known.Group(List<Known> components) ->
          new Type.Tuple(
              IntStream.range(0, components.size())
                  .mapToObj(i -> of(components.get(i), componentOf(type, i)))
                  .toList());
      default -> type;
    };
  }

  /** The one that takes whatever value of the type can be made here. */
  Type widest(Type type) {
    return type instanceof Type.Tuple(List<Type> components)
        ? new Type.Tuple(components.stream().map(this::widest).toList())
        : evaluator.raggeds.allows(type) ? RaggedArrays.handlesFor(type) : type;
  }

  /** The one that takes what either of two does. */
  static Type either(Type first, Type second) {
    if (first instanceof Type.Tuple(List<Type> components)) {
      return new Type.Tuple(
          IntStream.range(0, components.size())
              .mapToObj(i -> either(components.get(i), componentOf(second, i)))
              .toList());
    }
    return RaggedArrays.areHandles(first) ? first : second;
  }

  List<Value> send(Known value, Type type, Type carrier, Expr site) {
    if (carrier.equals(type)) {
      return evaluator.functions.flatten(value, type, site);
    }
    if (!(value instanceof Known.Group(List<Known> components))) {
      return List.of(evaluator.raggeds.handlesOf(value, site));
    }
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < components.size(); i++) {
      values.addAll(send(components.get(i), componentOf(type, i), componentOf(carrier, i), site));
    }
    return List.copyOf(values);
  }

  /** The value of this type that a carrier's values stand for. */
  Known receive(Type type, List<Value> values) {
    return receive(type, values.iterator());
  }

  private Known receive(Type type, Iterator<Value> values) {
    if (type instanceof Type.Tuple(List<Type> components)) {
      return new Known.Group(components.stream().map(each -> receive(each, values)).toList());
    }
    Value value = values.next();
    return RaggedArrays.areHandles(value.type())
        ? evaluator.raggeds.heldBy(value, type)
        : new Known.One(value);
  }

  private static Type componentOf(Type tuple, int position) {
    return ((Type.Tuple) tuple).components().get(position);
  }
}
