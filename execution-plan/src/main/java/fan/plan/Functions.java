package fan.plan;

import fan.language.tree.Expr;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Applies functions: by inlining where it can, else as procedures that are specialised to their
 * function arguments, else as values at run time.
 */
final class Functions {
  /** A function that takes more nodes than this is inlined only a few times. */
  private static final int LARGE_FUNCTION = 1_000;

  private static final int INLININGS_OF_LARGE_FUNCTION = 2;

  /** After this many nodes nothing more is inlined or specialised, so planning always ends soon. */
  private static final int MOST_NODES = 400_000;

  private final Evaluator evaluator;
  private final IdentityHashMap<Expr.Lambda, Integer> largeInlinings = new IdentityHashMap<>();
  private final Map<Specialisation, Procedure> specialisations = new HashMap<>();

  private final Set<Known.Closure> beingSpecialised = new HashSet<>();

  /** A closure, the known functions among its arguments by position, and each one's carrier. */
  private record Specialisation(
      Known.Closure closure, Map<Integer, Known> functions, List<Type> carriers, Context context) {}

  Functions(Evaluator evaluator) {
    this.evaluator = evaluator;
  }

  /** {@code type} is that of the function. */
  Known apply(Known function, Type type, List<Known> arguments, Expr site) {
    if (arguments.isEmpty()) {
      return function;
    }
    return switch (function) {
      case Known.Partial partial ->
          saturate(partial.function, Steps.join(partial.given, arguments), site);
      case Known.Either either ->
          evaluator.choose(
              either.condition,
              () -> apply(either.whenTrue, type, arguments, site),
              () -> apply(either.whenFalse, type, arguments, site),
              type.resultAfter(arguments.size()),
              site);
      case Known.Function known -> saturate(known, arguments, site);
      case Known.One one -> invoke(one.value(), (Type.Function) type, arguments, site);
      case Known.Group _, Known.Ragged _ -> throw new IllegalStateException("not a function");
    };
  }

  private Known saturate(Known.Function function, List<Known> arguments, Expr site) {
    Type type = typeOf(function);
    int arity =
        function instanceof Known.Closure closure
            ? closure.lambda.parameters().size()
            : parameterTypes(type, Integer.MAX_VALUE).size();
    if (arguments.size() < arity) {
      return new Known.Partial(function, arguments);
    }
    List<Known> taken = arguments.subList(0, arity);
    Known result =
        function instanceof Known.Closure closure
            ? enter(closure, taken, site)
            : callForeign(((Known.Foreign) function).extern, taken, site);
    return apply(result, type.resultAfter(arity), arguments.subList(arity, arguments.size()), site);
  }

  private static Type typeOf(Known.Function function) {
    return function instanceof Known.Closure closure
        ? (closure.name == null ? closure.lambda.type() : closure.name.type())
        : ((Known.Foreign) function).extern.type();
  }

  static List<Type> parameterTypes(Type function, int most) {
    List<Type> types = new ArrayList<>();
    for (Type rest = function;
        rest instanceof Type.Function next && types.size() < most;
        rest = next.result()) {
      types.add(next.parameter());
    }
    return types;
  }

  Known callForeign(Expr.Extern extern, List<Known> arguments, Expr site) {
    List<Value> values = flatten(arguments, extern.type(), site);
    Type result = extern.type().resultAfter(arguments.size());
    List<Value> results = Shapes.values(result, evaluator.shapes.any(result));
    evaluator.add(new Step.Extern(results, extern, values, List.of(), evaluator.origin(site)));
    return Known.of(result, results);
  }

  private Known invoke(Value function, Type.Function type, List<Known> arguments, Expr site) {
    Known result = evaluator.functionValues.invoke(function, type, arguments.getFirst(), site);
    return apply(result, type.result(), arguments.subList(1, arguments.size()), site);
  }

  private Known enter(Known.Closure closure, List<Known> arguments, Expr site) {
    if (closure.recursive
        || evaluator.nodes() > MOST_NODES
        || largeInlinings.getOrDefault(closure.lambda, 0) >= INLININGS_OF_LARGE_FUNCTION) {
      return call(closure, arguments, site);
    }
    int before = evaluator.nodes();
    Known result = inline(closure, arguments);
    if (evaluator.nodes() - before > LARGE_FUNCTION) {
      largeInlinings.merge(closure.lambda, 1, Integer::sum);
    }
    return result;
  }

  private Known inline(Known.Closure closure, List<Known> arguments) {
    Frame frame = new Frame(closure.around);
    for (int i = 0; i < arguments.size(); i++) {
      frame.bind(closure.lambda.parameters().get(i), arguments.get(i));
    }
    return evaluator.evaluate(closure.lambda.body(), frame);
  }

  private Known call(Known.Closure closure, List<Known> arguments, Expr site) {
    List<Type> types = parameterTypes(typeOf(closure), arguments.size());
    Map<Integer, Known> fixed = new HashMap<>();
    List<Type> carriers = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      carriers.add(Carriers.of(arguments.get(i), types.get(i)));
      if (arguments.get(i) instanceof Known.Function) {
        fixed.put(i, arguments.get(i));
      }
    }
    Context context = evaluator.context().inside();
    // A recursion that builds new functions as it goes would be specialised without end.
    if (!specialisations.containsKey(new Specialisation(closure, fixed, carriers, context))
        && (beingSpecialised.contains(closure) || evaluator.nodes() > MOST_NODES)) {
      fixed.clear();
    }
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (!fixed.containsKey(i)) {
        values.addAll(
            evaluator.carriers.send(arguments.get(i), types.get(i), carriers.get(i), site));
      }
    }
    Procedure procedure =
        evaluator.under(
            context,
            () -> specialise(new Specialisation(closure, fixed, carriers, context), types));
    Type result = typeOf(closure).resultAfter(arguments.size());
    Type carrier = evaluator.carriers.widest(result);
    List<Value> results = Shapes.values(carrier, evaluator.shapes.any(carrier));
    evaluator.add(new Step.Call(results, procedure, values, evaluator.origin(site)));
    return evaluator.carriers.receive(result, results);
  }

  private Procedure specialise(Specialisation key, List<Type> types) {
    Procedure procedure = specialisations.get(key);
    if (procedure != null) {
      return procedure;
    }
    Known.Closure closure = key.closure();
    procedure = new Procedure(closure.name == null ? "λ" : closure.name.name(), closure.lambda);
    specialisations.put(key, procedure);
    List<Value> parameters = new ArrayList<>();
    List<Known> arguments = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      Known argument = key.functions().get(i);
      if (argument == null) {
        List<Value> values = evaluator.shapes.parameters(key.carriers().get(i));
        parameters.addAll(values);
        argument = evaluator.carriers.receive(types.get(i), values);
      }
      arguments.add(argument);
    }
    boolean outermost = beingSpecialised.add(closure);
    Expr body = closure.lambda.body();
    Type carrier = evaluator.carriers.widest(body.type());
    procedure.define(
        evaluator.block(
            parameters,
            true,
            () -> evaluator.carriers.send(inline(closure, arguments), body.type(), carrier, body)));
    if (outermost) {
      beingSpecialised.remove(closure);
    }
    return procedure;
  }

  /** The plan values of an expression's value, with its functions made into run-time ones. */
  List<Value> flatten(Known known, Expr term) {
    return flatten(known, term.type(), term);
  }

  List<Value> flatten(Known known, Type type, Expr site) {
    List<Value> values = new ArrayList<>();
    flatten(known, type, site, values);
    return values;
  }

  private List<Value> flatten(List<Known> arguments, Type function, Expr site) {
    List<Type> types = parameterTypes(function, arguments.size());
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      flatten(arguments.get(i), types.get(i), site, values);
    }
    return values;
  }

  private void flatten(Known known, Type type, Expr site, List<Value> values) {
    switch (known) {
      case Known.One one -> values.add(one.value());
      case Known.Ragged array -> values.add(evaluator.raggeds.regular(array, site));
      case Known.Group group -> {
        for (int i = 0; i < group.components().size(); i++) {
          flatten(group.components().get(i), ((Type.Tuple) type).components().get(i), site, values);
        }
      }
      case Known.Function function ->
          values.add(evaluator.functionValues.close(function, (Type.Function) type, site));
    }
  }
}
