package fan.language.interpret;

import fan.language.data.Data;
import fan.language.data.Fault;
import fan.language.data.Tensor;
import fan.language.size.Size;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.ExternSizes;
import fan.language.tree.Pattern;
import fan.language.tree.Type;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Runs the externs that are bound to Java methods. Each is a lambda whose body makes the call. */
final class JavaCalls {
  private final IdentityHashMap<Expr.Extern, List<Binder>> parametersOfBody =
      new IdentityHashMap<>();

  Value evaluate(Expr.Extern extern, Environment scope, Span call) {
    List<Binder> given = parametersOfBody.get(extern);
    return given == null ? function(extern, scope) : call(extern, given, scope, call);
  }

  private Value function(Expr.Extern extern, Environment scope) {
    List<Binder> parameters = new ArrayList<>();
    Type result = extern.type();
    for (; result instanceof Type.Function function; result = function.result()) {
      parameters.add(Binder.generated("x", function.parameter(), extern.span()));
    }
    Expr.Extern body =
        new Expr.Extern(
            extern.name(), result, extern.cost(), extern.method(), extern.sizes(), extern.span());
    parametersOfBody.put(body, parameters);
    List<Pattern> patterns = parameters.stream().<Pattern>map(Pattern.Name::new).toList();
    return new Value.Closure(new Expr.Lambda(patterns, body, extern.span()), scope, List.of());
  }

  private static Value call(
      Expr.Extern body, List<Binder> parameters, Environment scope, Span place) {
    Method method = Objects.requireNonNull(body.method());
    List<Object> arguments = new ArrayList<>();
    for (Binder parameter : parameters) {
      Value value =
          scope.lookUp(
              parameter,
              place,
              (_, _) -> {
                throw new AssertionError("a parameter is never lazy");
              });
      for (Tensor leaf : Values.toData(value, parameter.type()).leaves()) {
        arguments.add(leaf.shape().isEmpty() ? Array.get(leaf.elements(), 0) : leaf.elements());
      }
    }
    checkSizes(body, arguments, false, place);
    String name = method.getDeclaringClass().getName() + "." + method.getName();
    Object result;
    try {
      result = method.invoke(null, arguments.toArray());
    } catch (InvocationTargetException | LinkageError e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw Fault.JAVA_METHOD.at(place, name, "threw " + cause);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    if (result == null) {
      throw Fault.JAVA_METHOD.at(place, name, "returned null");
    }
    arguments.add(result);
    checkSizes(body, arguments, true, place);
    return Values.of(
        new Data(body.type(), List.of(tensorOf(result, body.type().leaves().getFirst()))));
  }

  private static void checkSizes(
      Expr.Extern extern, List<Object> values, boolean ofResult, Span place) {
    List<Binder> lengths = extern.sizes().lengths();
    for (ExternSizes.Demand demand : extern.sizes().demands(ofResult)) {
      long actual = Array.getLength(values.get(demand.position()));
      long wanted =
          demand
              .expected()
              .substitute(name -> Size.of(Array.getLength(values.get(lengths.indexOf(name)))))
              .constant()
              .orElseThrow(() -> Fault.OVERFLOW.at(place));
      if (actual != wanted) {
        throw demand.broken(place, extern.name(), actual, wanted);
      }
    }
  }

  private static Tensor tensorOf(Object result, Type.Leaf leaf) {
    if (leaf.rank() > 0) {
      return new Tensor(leaf.scalar(), List.of(Array.getLength(result)), result);
    }
    Tensor scalar = Tensor.allocate(leaf.scalar(), List.of());
    Array.set(scalar.elements(), 0, result);
    return scalar;
  }
}
