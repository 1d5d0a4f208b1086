package fan.plan;

import fan.language.size.Shape;
import fan.language.tree.Expr;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Plans divide and conquer as a procedure that calls itself, with the skeleton's call as its
 * source. Each problem that is not trivial takes one of two branches, which give the same bits: its
 * parts become tasks, or they are solved in turn by code that knows of none.
 */
final class Recursion {
  private static final Type RANGE = new Type.Tuple(List.of(Type.Scalar.INT, Type.Scalar.INT));

  private final Evaluator evaluator;
  private final Expr.Call site;
  private final Type problemType;
  private final Method method;
  private final Context around;
  private final Procedure procedure;

  /** Whether the buffers of the parts' results are used again, once those have been combined. */
  private boolean releases;

  /** Whether the parts' results go to a Java method as they are, without a copy. */
  private boolean handsOver;

  /** The four functions, as code that plans them. */
  private record Method(
      UnaryOperator<Known> trivial,
      UnaryOperator<Known> solve,
      UnaryOperator<Known> divide,
      UnaryOperator<Known> combine) {}

  private Recursion(Evaluator evaluator, Expr.Call site, Type problemType, Method method) {
    this.evaluator = evaluator;
    this.site = site;
    this.problemType = problemType;
    this.method = method;
    this.around = evaluator.context();
    this.procedure = Procedure.dividing(site, evaluator.recursions++);
  }

  static Known divcon(Evaluator evaluator, Expr.Call call, List<Known> arguments) {
    List<UnaryOperator<Known>> functions = new ArrayList<>();
    for (Known function : arguments.subList(0, arguments.size() - 1)) {
      Expr term = call.arguments().get(functions.size());
      functions.add(
          given -> evaluator.functions.apply(function, term.type(), List.of(given), term));
    }
    Method method =
        new Method(functions.get(0), functions.get(1), functions.get(2), functions.get(3));
    return new Recursion(evaluator, call, call.arguments().getLast().type(), method)
        .plan(arguments.getLast());
  }

  /**
   * A {@code reduce} or a {@code fold} as a balanced tree over the positions of an array, so that
   * operands that grow are each combined a logarithmic number of times.
   */
  static Known tournament(Evaluator evaluator, Expr.Call call, List<Known> arguments) {
    Known array = arguments.getLast();
    Expr operator = call.arguments().getFirst();
    Known.One zero = new Known.One(whole(0));
    UnaryOperator<Known> combine =
        both ->
            evaluator.functions.apply(
                arguments.getFirst(), operator.type(), ((Known.Group) both).components(), operator);
    Method method =
        new Method(
            range ->
                new Known.One(
                    evaluator.compute(
                        ScalarOp.LESS_OR_EQUAL,
                        call,
                        evaluator.compute(ScalarOp.SUBTRACT, call, end(range, 1), end(range, 0)),
                        whole(1))),
            range -> evaluator.raggeds.index(array, List.of(end(range, 0)), call),
            range -> {
              Value sum = evaluator.compute(ScalarOp.ADD, call, end(range, 0), end(range, 1));
              Value middle = evaluator.compute(ScalarOp.DIV, call, sum, whole(2));
              return evaluator.raggeds.literal(
                  List.of(range(end(range, 0), middle), range(middle, end(range, 1))),
                  new Type.Array(1, RANGE),
                  call);
            },
            halves ->
                combine.apply(
                    new Known.Group(
                        List.of(
                            evaluator.raggeds.index(halves, List.of(whole(0)), call),
                            evaluator.raggeds.index(halves, List.of(whole(1)), call)))));
    Context.Hints hints = new Context.Hints(null, evaluator.context().hints().threshold(), null);
    Recursion tree =
        evaluator.under(
            evaluator.context().with(hints), () -> new Recursion(evaluator, call, RANGE, method));
    Value length = tree.lengthOf(array.value());
    if (call.skeleton() == Skeleton.REDUCE) {
      return tree.plan(range(zero.value(), length));
    }
    Known start = arguments.get(1);
    return evaluator.choose(
        evaluator.compute(ScalarOp.LESS, call, zero.value(), length),
        () ->
            combine.apply(new Known.Group(List.of(start, tree.plan(range(zero.value(), length))))),
        () -> start,
        call.type(),
        call);
  }

  private static Value whole(long value) {
    return Value.constant(Type.Scalar.INT, value);
  }

  private static Value end(Known range, int which) {
    return ((Known.Group) range).components().get(which).value();
  }

  private static Known range(Value from, Value to) {
    return Known.of(RANGE, List.of(from, to));
  }

  private Known plan(Known root) {
    List<Value> parameters =
        Shapes.values(problemType, evaluator.shapes.any(problemType)).stream()
            .map(each ->
                each.type() == Type.Scalar.INT
                    ? Value.of(each.type(), new Shape.Scalar(evaluator.shapes.unknown()))
                    : each)
            .toList();
    procedure.define(
        evaluator.block(
            parameters,
            true,
            () ->
                evaluator.under(
                    context(around.ragged(), false),
                    () -> body(Known.of(problemType, parameters)))));
    return call(root);
  }

  private Context context(boolean ragged, boolean inTask) {
    return new Context(ragged, around.alone(), inTask, Context.Hints.NONE);
  }

  private Known call(Known problem) {
    List<Value> arguments = evaluator.functions.flatten(problem, problemType, site);
    List<Value> results = Shapes.values(site.type(), evaluator.shapes.any(site.type()));
    evaluator.add(new Step.Call(results, procedure, arguments, evaluator.origin(site)));
    return Known.of(site.type(), results);
  }

  private List<Value> body(Known problem) {
    Value trivial = method.trivial().apply(problem).value();
    Step.Compute comparison = firstComparison(trivial, evaluator.draft().steps());
    Block divided =
        evaluator.block(
            List.of(), true, () -> evaluator.functions.flatten(divided(problem, comparison), site));
    Block solved =
        evaluator.block(
            List.of(),
            true,
            () -> evaluator.under(context(around.ragged(), true), () -> solved(problem)));
    return evaluator.functions.flatten(
        evaluator.choose(trivial, solved, divided, site.type(), site), site);
  }

  private List<Value> solved(Known problem) {
    List<Value> result = evaluator.functions.flatten(method.solve().apply(problem), site);
    boolean fromJava =
        definerOf(result.getFirst(), evaluator.draft().steps()) instanceof Step.Extern;
    if (!(releases || (handsOver && !fromJava)) || isFresh(result.getFirst())) {
      return result;
    }
    List<Value> owned = List.of(Value.of(site.type(), result.getFirst().shape()));
    evaluator.add(
        new Step.Primitive(owned, Step.Primitive.Kind.OWN, result, evaluator.origin(site)));
    return owned;
  }

  /** Whether the block that is being planned stores it where nothing else is. */
  private boolean isFresh(Value array) {
    Step definer = definerOf(array, evaluator.draft().steps());
    return definer instanceof Step.Project view
        ? isFresh(view.array())
        : definer != null && Aliases.makesFreshArray(definer);
  }

  private static @Nullable Step definerOf(Value value, List<Step> steps) {
    return steps.stream().filter(step -> step.results().contains(value)).findFirst().orElse(null);
  }

  private Known divided(Known problem, Step.@Nullable Compute comparison) {
    if (!evaluator.speculative || around.alone()) {
      return conquer(problem, Schedule.Kind.INLINE, null);
    }
    Value size = sizeOf(problem, comparison);
    Value threshold = around.hints().threshold();
    Value forks;
    if (threshold == null) {
      forks = Value.of(Type.Scalar.BOOL, Shape.Scalar.UNKNOWN);
      evaluator.add(
          new Step.Primitive(
              List.of(forks),
              Step.Primitive.Kind.WANTS_TASKS,
              List.of(whole(procedure.number()), size),
              evaluator.origin(site)));
    } else {
      forks = evaluator.compute(ScalarOp.GREATER_OR_EQUAL, site, size, real(threshold));
    }
    return evaluator.choose(
        forks,
        () -> conquer(problem, Schedule.Kind.TASKS, size),
        () -> conquer(problem, Schedule.Kind.INLINE, size),
        site.type(),
        site);
  }

  private Known conquer(Known problem, Schedule.Kind kind, @Nullable Value size) {
    // Fusing may regroup Reals, and the two branches must agree to the bit.
    boolean exact =
        new Type.Tuple(List.of(problemType, site.type()))
            .leaves().stream().noneMatch(leaf -> leaf.scalar() == Type.Scalar.REAL);
    return evaluator.under(
        context(true, exact),
        () -> {
          Known results = solveEach(method.divide().apply(problem), kind, size);
          Known whole = evaluator.raggeds.regular(method.combine().apply(results), site);
          List<Known> parts = evaluator.raggeds.elementsOf(results);
          if (parts != null && site.type() instanceof Type.Array) {
            spend(parts.stream().map(Known::value).toList(), whole.value());
          }
          return whole;
        });
  }

  /** Nothing reads the parts' results again if what was made of them is stored elsewhere. */
  private void spend(List<Value> parts, Value whole) {
    List<Step> steps = evaluator.draft().steps();
    if (isFresh(whole)) {
      releases = true;
      evaluator.add(
          new Step.Primitive(
              List.of(), Step.Primitive.Kind.RELEASE, parts, evaluator.origin(site)));
    } else if (steps.getLast() instanceof Step.Extern call && call.results().contains(whole)) {
      handsOver = true;
      List<Value> spent =
          parts.stream()
              .filter(part -> Collections.frequency(call.arguments(), part) == 1)
              .toList();
      steps.set(
          steps.size() - 1,
          new Step.Extern(call.results(), call.function(), call.arguments(), spent, call.origin()));
    }
  }

  private Known solveEach(Known parts, Schedule.Kind kind, @Nullable Value size) {
    RaggedArrays arrays = evaluator.raggeds;
    Type.Array type = new Type.Array(1, site.type());
    List<Known> listed = arrays.elementsOf(parts);
    if (listed != null && kind == Schedule.Kind.INLINE) {
      return arrays.literal(listed.stream().map(this::call).toList(), type, site);
    }
    Context hinted =
        evaluator.context().with(kind == Schedule.Kind.TASKS ? around.hints() : Context.Hints.NONE);
    Value estimates = evaluator.under(hinted, () -> evaluator.strategies.estimatesOf(parts, site));
    Known results =
        arrays.map(parts, site.type(), this::call, hinted.schedule(kind, estimates, size), site);
    if (listed == null) {
      return results;
    }
    List<Known> each = new ArrayList<>();
    while (each.size() < listed.size()) {
      each.add(arrays.index(results, List.of(whole(each.size())), site));
    }
    return arrays.literal(each, type, site);
  }

  /** That with which the test for a trivial problem starts. */
  private static Step.@Nullable Compute firstComparison(Value test, List<Step> steps) {
    return switch (definerOf(test, steps)) {
      case Step.Choose choice -> firstComparison(choice.condition(), steps);
      case Step.Compute logic when logic.operandType() == Type.Scalar.BOOL ->
          firstComparison(logic.operands().getFirst(), steps);
      case Step.Compute comparison -> comparison;
      case null, default -> null;
    };
  }

  /** The Real that a threshold is compared with. */
  private Value sizeOf(Known problem, Step.@Nullable Compute comparison) {
    Context.Estimate estimate =
        evaluator.under(around, () -> evaluator.strategies.estimateFor(problemType));
    if (estimate != null && around.hints().threshold() != null) {
      return evaluator.strategies.apply(estimate, problem, site);
    }
    if (comparison != null) {
      Value left = real(comparison.operands().getFirst());
      Value right = comparison.operands().getLast();
      boolean below = comparison.op() == ScalarOp.LESS || comparison.op() == ScalarOp.LESS_OR_EQUAL;
      return below && right.constant().isPresent()
          ? left
          : evaluator.compute(
              ScalarOp.ABS, site, evaluator.compute(ScalarOp.SUBTRACT, site, left, real(right)));
    }
    Value total = Value.constant(Type.Scalar.REAL, 0);
    for (Value part : evaluator.functions.flatten(problem, problemType, site)) {
      total =
          evaluator.compute(
              ScalarOp.ADD, site, total, real(part.isArray() ? lengthOf(part) : whole(1)));
    }
    return total;
  }

  private Value real(Value number) {
    return evaluator.compute(ScalarOp.TO_REAL, site, number);
  }

  private Value lengthOf(Value array) {
    Value length =
        Value.of(
            Type.Scalar.INT, evaluator.shapes.rules.of(Skeleton.LENGTH, List.of(array.shape())));
    evaluator.add(
        new Step.Arrange(length, Skeleton.LENGTH, List.of(array), evaluator.origin(site)));
    return length;
  }
}
