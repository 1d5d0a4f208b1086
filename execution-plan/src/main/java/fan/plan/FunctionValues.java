package fan.plan;

import fan.language.size.Shape;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Functions that are chosen at run time. Whoever makes one cannot tell whether it will be called in
 * a {@code divide} or a {@code combine}. So in a program that may have ragged arrays each has two
 * entries, of which the second takes and gives those.
 */
final class FunctionValues {
  private final Evaluator evaluator;
  private final boolean twofold;
  private final Map<Entry, Procedure> entries = new HashMap<>();

  private record Entry(Known.Function function, boolean ragged) {}

  FunctionValues(Evaluator evaluator, Program program) {
    this.evaluator = evaluator;
    List<Expr> nodes = new ArrayList<>();
    Trees.forEach(program.root(), nodes::add);
    this.twofold =
        nodes.stream().anyMatch(e -> e instanceof Expr.Call c && c.skeleton() == Skeleton.DIVCON)
            && nodes.stream().anyMatch(each -> RaggedArrays.holdsArrays(each.type()));
  }

  Value close(Known.Function function, Type.Function type, Expr site) {
    Value plain = close(new Entry(function, false), type, site);
    if (!twofold) {
      return plain;
    }
    List<Value> entries = List.of(plain, close(new Entry(function, true), type, site));
    Value both = Value.of(type, Shape.Scalar.UNKNOWN);
    evaluator.add(
        new Step.Primitive(
            List.of(both), Step.Primitive.Kind.BOX, entries, evaluator.origin(site)));
    return both;
  }

  private Value close(Entry entry, Type.Function type, Expr site) {
    Value closed = Value.of(type, Shape.Scalar.UNKNOWN);
    Procedure procedure = within(entry.ragged(), () -> procedureOf(entry, type, site));
    evaluator.add(new Step.Close(closed, procedure, evaluator.origin(site)));
    return closed;
  }

  /** The procedure that gives a function its next argument. */
  private Procedure procedureOf(Entry entry, Type.Function type, Expr site) {
    Procedure procedure = entries.get(entry);
    if (procedure == null) {
      procedure = new Procedure("λ", site);
      entries.put(entry, procedure);
      Carriers carriers = evaluator.carriers;
      List<Value> parameters = evaluator.shapes.parameters(carriers.widest(type.parameter()));
      List<Known> argument = List.of(carriers.receive(type.parameter(), parameters));
      Supplier<List<Value>> body =
          () ->
              carriers.send(
                  evaluator.functions.apply(entry.function(), type, argument, site),
                  type.result(),
                  carriers.widest(type.result()),
                  site);
      procedure.define(evaluator.block(parameters, true, body));
    }
    return procedure;
  }

  Known invoke(Value function, Type.Function type, Known argument, Expr site) {
    boolean ragged = twofold && evaluator.context().ragged();
    Carriers carriers = evaluator.carriers;
    Type given = within(ragged, () -> carriers.widest(type.parameter()));
    Type result = within(ragged, () -> carriers.widest(type.result()));
    List<Value> values = carriers.send(argument, type.parameter(), given, site);
    Value entry = function;
    if (twofold) {
      List<Value> both =
          List.of(Value.of(type, Shape.Scalar.UNKNOWN), Value.of(type, Shape.Scalar.UNKNOWN));
      evaluator.add(
          new Step.Primitive(
              both, Step.Primitive.Kind.UNBOX, List.of(function), evaluator.origin(site)));
      entry = both.get(ragged ? 1 : 0);
    }
    List<Value> results = Shapes.values(result, evaluator.shapes.any(result));
    evaluator.add(new Step.Invoke(results, entry, values, evaluator.origin(site)));
    return carriers.receive(type.result(), results);
  }

  private <T> T within(boolean ragged, Supplier<T> work) {
    return evaluator.under(
        new Context(ragged, evaluator.context().alone(), false, Context.Hints.NONE), work);
  }
}
