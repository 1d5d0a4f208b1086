package fan.plan;

import fan.language.size.Shape;
import fan.language.tree.Expr;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Plans the function of a looping skeleton, and finds the {@link Carriers carrier} of its state.
 */
record Rounds(Evaluator evaluator, Expr.Call call, Known function) {

  /** Plans rounds that are thrown away, until one makes no more of the state ragged. */
  Type carrierFrom(Known start) {
    Type type = call.type();
    Type carrier = Carriers.of(start, type);
    Type before = null;
    while (!carrier.equals(before) && !carrier.equals(evaluator.carriers.widest(type))) {
      before = carrier;
      List<Known> made = new ArrayList<>();
      round(
          evaluator.shapes.parameters(carrier),
          next -> {
            made.add(next);
            return List.of();
          });
      carrier = Carriers.either(carrier, Carriers.of(made.getFirst(), type));
    }
    return carrier;
  }

  Block round(List<Value> state, Function<Known, List<Value>> results) {
    Expr term = call.arguments().get(1);
    List<Known> given = new ArrayList<>(List.of(evaluator.carriers.receive(call.type(), state)));
    List<Value> parameters = new ArrayList<>(state);
    if (call.skeleton() == Skeleton.LOOP_FOR_INDEXED) {
      parameters.add(Value.of(Type.Scalar.INT, Shape.Scalar.UNKNOWN));
      given.addFirst(new Known.One(parameters.getLast()));
    }
    return evaluator.block(
        parameters,
        false,
        () -> results.apply(evaluator.functions.apply(function, term.type(), given, term)));
  }
}
