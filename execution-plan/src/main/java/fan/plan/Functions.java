package fan.plan;

import fan.language.size.Shape;
import fan.language.tree.Expr;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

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
  private final Map<Known.Function, Procedure> entries = new HashMap<>();
  private final Set<Known.Closure> beingSpecialised = new HashSet<>();

  /** A closure, and the known functions and ragged arrays among its arguments by their position. */
  private record Specialisation(
      Known.Closure closure, Map<Integer, Known> functions, Set<Integer> ragged, Context context) {}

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
    List<Value> values = flatten(arguments.subList(0, 1), type, site);
    List<Value> results = Shapes.values(type.result(), evaluator.shapes.any(type.result()));
    evaluator.add(new Step.Invoke(results, function, values, evaluator.origin(site)));
    List<Known> rest = arguments.subList(1, arguments.size());
    return apply(Known.of(type.result(), results), type.result(), rest, site);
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
    Map<Integer, Known> fixed = new HashMap<>();
    Set<Integer> ragged = new HashSet<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Known.Function) {
        fixed.put(i, arguments.get(i));
      } else if (arguments.get(i) instanceof Known.Ragged) {
        ragged.add(i);
      }
    }
    Context context = evaluator.context().inside();
    // A recursion that builds new functions as it goes would be specialised without end.
    if (!specialisations.containsKey(new Specialisation(closure, fixed, ragged, context))
        && (beingSpecialised.contains(closure) || evaluator.nodes() > MOST_NODES)) {
      fixed.clear();
    }
    List<Type> types = parameterTypes(typeOf(closure), arguments.size());
    List<Value> values = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (arguments.get(i) instanceof Known.Ragged array) {
        values.add(array.handles());
      } else if (!fixed.containsKey(i)) {
        flatten(arguments.get(i), types.get(i), site, values);
      }
    }
    Procedure procedure =
        evaluator.under(
            context, () -> specialise(new Specialisation(closure, fixed, ragged, context), types));
    Type result = typeOf(closure).resultAfter(arguments.size());
    if (evaluator.raggeds.allows(result)) {
      Known.Ragged array = evaluator.raggeds.blank(result, evaluator.shapes.unknown());
      evaluator.add(
          new Step.Call(List.of(array.handles()), procedure, values, evaluator.origin(site)));
      return array;
    }
    List<Value> results = Shapes.values(result, evaluator.shapes.any(result));
    evaluator.add(new Step.Call(results, procedure, values, evaluator.origin(site)));
    return Known.of(result, results);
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
      Known fixed = key.functions().get(i);
      if (key.ragged().contains(i)) {
        Known.Ragged array = evaluator.raggeds.blank(types.get(i), evaluator.shapes.unknown());
        parameters.add(array.handles());
        arguments.add(array);
      } else {
        arguments.add(fixed == null ? parameter(types.get(i), parameters) : fixed);
      }
    }
    boolean outermost = beingSpecialised.add(closure);
    Expr body = closure.lambda.body();
    procedure.define(
        evaluator.block(
            parameters,
            true,
            () -> {
              Known result = inline(closure, arguments);
              return evaluator.raggeds.allows(body.type())
                  ? List.of(evaluator.raggeds.handlesOf(result, body))
                  : flatten(result, body);
            }));
    if (outermost) {
      beingSpecialised.remove(closure);
    }
    return procedure;
  }

  private Known parameter(Type type, List<Value> parameters) {
    Shape shape = type == Type.Scalar.INT ? named() : evaluator.shapes.any(type);
    List<Value> values = Shapes.values(type, shape);
    parameters.addAll(values);
    return Known.of(type, values);
  }

  private Shape named() {
    return new Shape.Scalar(evaluator.shapes.unknown());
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
      case Known.Function function -> {
        Value closed = Value.of(type, Shape.Scalar.UNKNOWN);
        Procedure entry = entryOf(function, (Type.Function) type, site);
        evaluator.add(new Step.Close(closed, entry, evaluator.origin(site)));
        values.add(closed);
      }
    }
  }

  /** The procedure that gives a function its next argument. */
  private Procedure entryOf(Known.Function function, Type.Function type, Expr site) {
    Procedure entry = entries.get(function);
    if (entry == null) {
      entry = new Procedure("λ", site);
      entries.put(function, entry);
      List<Value> parameters = new ArrayList<>();
      List<Known> argument = List.of(parameter(type.parameter(), parameters));
      Supplier<List<Value>> body =
          () -> flatten(apply(function, type, argument, site), type.result(), site);
      entry.define(
          evaluator.under(
              evaluator.context().inside(), () -> evaluator.block(parameters, true, body)));
    }
    return entry;
  }
}
