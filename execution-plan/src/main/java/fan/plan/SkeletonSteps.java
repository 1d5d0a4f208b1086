package fan.plan;

import fan.language.size.Shape;
import fan.language.size.Size;
import fan.language.tree.Expr;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Plans each skeleton: a pass of its own if it computes, a loop, or a view. */
final class SkeletonSteps {
  /** The arrays that the program marks with {@code delay}. */
  final Set<Value> delayed = new HashSet<>();

  /** The arrays whose elements may turn out to differ in shape, which only storing them finds. */
  final Set<Value> maybeRagged = new HashSet<>();

  /** Whether the plan has any {@code scatter}. */
  boolean scatters;

  private final Evaluator evaluator;
  private final OperatorLaws laws;

  SkeletonSteps(Evaluator evaluator, OperatorLaws laws) {
    this.evaluator = evaluator;
    this.laws = laws;
  }

  Known plan(Expr.Call call, List<Known> arguments, Frame frame) {
    return new Site(call, arguments, frame).plan();
  }

  /** A block that maps a state to the next, and the shape that every state has. */
  private record Recurrence(Block step, Shape state) {}

  /** One use of a skeleton. */
  private final class Site {
    private final Expr.Call call;
    private final List<Known> arguments;
    private final Frame frame;
    private final Origin origin;
    private final int unknownsBefore = evaluator.shapes.unknownsSoFar();

    Site(Expr.Call call, List<Known> arguments, Frame frame) {
      this.call = call;
      this.arguments = arguments;
      this.frame = frame;
      this.origin = evaluator.origin(call);
    }

    Known plan() {
      return switch (call.skeleton()) {
        case MAP -> map(false);
        case MAP_INDEXED -> map(true);
        case SCAN_LEFT -> scan(false);
        case SCAN_RIGHT -> scan(true);
        case SCAN_FROM -> scanFrom();
        case FILTER -> filter();
        case EXPAND -> expand();
        case SCATTER -> scatter();
        case REDUCE, FOLD -> reduce();
        case HISTOGRAM -> histogram();
        case LOOP_WHILE, LOOP_REPEAT, LOOP_FOR, LOOP_FOR_INDEXED -> loop();
        case SORT -> define(array().shape(), result -> new Step.Sort(result, array(), origin));
        case REARRANGE -> {
          Block function = function(0, List.of(index()));
          yield define(
              array().shape(), result -> new Step.Rearrange(result, function, array(), origin));
        }
        case DELAY -> {
          delayed.add(array());
          yield arguments.getLast();
        }
        case PAIR, COPY, IOTA, SPLIT, JOIN, TRANSPOSE, ROWS, GRID, REVERSE, SLICE, LENGTH ->
            arrange();
        case APPEND, PART, PART_CLAMP, PART_FILL -> arrange();
      };
    }

    private Known arrange() {
      List<Value> operands = new ArrayList<>();
      for (int i = 0; i < arguments.size(); i++) {
        operands.addAll(values(i));
      }
      Shape shape =
          evaluator.shapes.rules.of(call.skeleton(), arguments.stream().map(Shapes::of).toList());
      return define(shape, result -> new Step.Arrange(result, call.skeleton(), operands, origin));
    }

    private Known map(boolean indexed) {
      List<Value> element = Shapes.elementOf(array());
      Block function = function(0, indexed ? List.of(index(), element()) : List.of(element()));
      Type type = ((Type.Array) call.type()).element();
      Shape each = Shapes.of(type, function.results()).withoutValues();
      Stage stage = new Stage.Map(Shapes.values(type, each), function, indexed, element, origin);
      return store(stage, stage.results(), new Shape.Array(shape().sizes(), each), each);
    }

    private Known scan(boolean backward) {
      Recurrence combine = combination(elementType(), shape().element(), elementType());
      List<Value> results = Shapes.values(elementType(), shape().element());
      Stage stage =
          new Stage.Scan(
              results, operator(combine), backward, null, Shapes.elementOf(array()), origin);
      return store(stage, results, shape(), combine.state());
    }

    private Known scanFrom() {
      Type total = ((Type.Array) call.type()).element();
      List<Value> start = values(1);
      Recurrence combine = combination(total, Shapes.of(total, start), elementType());
      List<Value> results = Shapes.values(total, combine.state());
      Stage stage = new Stage.Scan(results, operator(combine), false, start, element(), origin);
      return store(
          stage, results, new Shape.Array(shape().sizes(), combine.state()), combine.state());
    }

    private Known expand() {
      Block function = function(0, List.of(element()));
      evaluator.origin(call);
      Shape piece = function.results().getFirst().shape();
      Stage stage =
          new Stage.Map(Shapes.values(call.type(), piece), function, false, element(), origin);
      Value result =
          Value.of(call.type(), evaluator.shapes.rules.of(Skeleton.EXPAND, List.of(piece)));
      addPass(List.of(result), stage.arguments(), List.of(stage), new Sink.Append(stage.results()));
      return new Known.One(result);
    }

    private Known scatter() {
      Value base = arguments.getFirst().value();
      scatters = true;
      return define(base.shape(), result -> new Step.Scatter(result, base, array(), false, origin));
    }

    private Known filter() {
      Block keep = function(0, List.of(element()));
      Stage stage = new Stage.Filter(keep, Shapes.elementOf(array()), origin);
      evaluator.origin(call);
      Shape kept = new Shape.Array(List.of(evaluator.shapes.unknown()), shape().element());
      return store(stage, stage.arguments(), kept, shape().element());
    }

    private Known store(Stage stage, List<Value> stored, Shape shape, Shape each) {
      Value result = Value.of(call.type(), shape);
      if (evaluator.shapes.hasUnknownSince(unknownsBefore, each)) {
        maybeRagged.add(result);
      }
      addPass(List.of(result), stage.arguments(), List.of(stage), new Sink.Store(stored));
      return new Known.One(result);
    }

    private Known reduce() {
      List<Value> start = call.skeleton() == Skeleton.FOLD ? values(1) : null;
      Shape first = start == null ? shape().element() : Shapes.of(arguments.get(1));
      Recurrence combine = combination(call.type(), first, elementType());
      List<Value> element = Shapes.elementOf(array());
      List<Value> results = Shapes.values(call.type(), combine.state());
      addPass(results, element, List.of(), new Sink.Reduce(operator(combine), start, element));
      return Known.of(call.type(), results);
    }

    private Known histogram() {
      Type entry = ((Type.Tuple) elementType()).components().getLast();
      Type bin = ((Type.Array) call.type()).element();
      Recurrence combine = combination(bin, Shapes.of(arguments.get(1)), entry);
      Value bins = arguments.get(2).value();
      Size count =
          bins.shape() instanceof Shape.Scalar(Size known) && known != null
              ? known
              : evaluator.shapes.unknown();
      Value result = Value.of(call.type(), new Shape.Array(List.of(count), combine.state()));
      List<Value> element = Shapes.elementOf(array());
      Sink sink = new Sink.Histogram(operator(combine), values(1), bins, element);
      addPass(List.of(result), element, List.of(), sink);
      return new Known.One(result);
    }

    private void addPass(List<Value> results, List<Value> element, List<Stage> stages, Sink sink) {
      evaluator.add(
          new Pass(results, List.of(new Pass.Input(array(), element)), stages, sink, origin));
    }

    private Operator operator(Recurrence combine) {
      Expr source = call.arguments().getFirst();
      return new Operator(combine.step(), source, laws.of(source, frame));
    }

    /** A regrouped operator has totals on both sides, so there both get the state's shape. */
    private Recurrence combination(Type total, Shape start, Type operand) {
      Shape given =
          call.skeleton() == Skeleton.HISTOGRAM
              ? ((Shape.Tuple) shape().element()).components().getLast()
              : shape().element();
      boolean alike = total.equals(operand);
      return recur(
          total,
          alike ? evaluator.shapes.rules.either(start, given) : start,
          state ->
              function(
                  0,
                  List.of(
                      Shapes.values(total, state), Shapes.values(operand, alike ? state : given))));
    }

    private Known loop() {
      Type type = call.type();
      List<Value> start = values(2);
      Recurrence body =
          recur(type, Shapes.of(type, start), state -> loopBody(Shapes.values(type, state)));
      Skeleton skeleton =
          call.skeleton() == Skeleton.LOOP_FOR_INDEXED ? Skeleton.LOOP_FOR : call.skeleton();
      boolean counted = skeleton == Skeleton.LOOP_FOR;
      Block test = counted ? null : function(0, List.of(Shapes.values(type, body.state())));
      List<Value> range = counted ? values(0) : List.of();
      List<Value> results = Shapes.values(type, body.state());
      evaluator.add(new Step.Loop(results, skeleton, range, test, body.step(), start, origin));
      return Known.of(type, results);
    }

    private Block loopBody(List<Value> state) {
      if (call.skeleton() != Skeleton.LOOP_FOR_INDEXED) {
        return function(1, List.of(state));
      }
      List<Value> counter = Shapes.values(Type.Scalar.INT, Shape.Scalar.UNKNOWN);
      Block body = function(1, List.of(counter, state));
      return new Block(Steps.join(state, counter), body.steps(), body.results());
    }

    /** Plans a step again with fewer sizes taken as known, until it keeps those that are. */
    private Recurrence recur(Type type, Shape start, Function<Shape, Block> step) {
      Shape state = start.withoutValues();
      Set<Size> varying = new HashSet<>();
      while (true) {
        Block block = step.apply(state);
        evaluator.origin(call);
        Shape next = evaluator.shapes.rules.either(state, Shapes.of(type, block.results()));
        List<Size> before = state.sizesInside();
        List<Size> after = next.sizesInside();
        boolean settled = true;
        for (int i = 0; i < before.size(); i++) {
          if (!before.get(i).equals(after.get(i))) {
            settled &= varying.contains(before.get(i));
            varying.add(after.get(i));
          }
        }
        if (settled) {
          return new Recurrence(block, state);
        }
        state = next;
      }
    }

    /** The block that applies one of the skeleton's arguments to these parameters. */
    private Block function(int position, List<List<Value>> parameters) {
      Expr term = call.arguments().get(position);
      Type type = term.type();
      List<Type> types = Functions.parameterTypes(type, parameters.size());
      List<Known> given = new ArrayList<>();
      for (int i = 0; i < parameters.size(); i++) {
        given.add(Known.of(types.get(i), parameters.get(i)));
      }
      Functions functions = evaluator.functions;
      return evaluator.block(
          parameters.stream().flatMap(List::stream).toList(),
          false,
          () -> {
            Known result = functions.apply(arguments.get(position), type, given, term);
            return functions.flatten(result, type.resultAfter(given.size()), term);
          });
    }

    private Known define(Shape shape, Function<Value, Step> step) {
      Value result = Value.of(call.type(), shape);
      evaluator.add(step.apply(result));
      return new Known.One(result);
    }

    private List<Value> values(int position) {
      return evaluator.functions.flatten(arguments.get(position), call.arguments().get(position));
    }

    private Value array() {
      return arguments.getLast().value();
    }

    private Shape.Array shape() {
      return (Shape.Array) array().shape();
    }

    private Type elementType() {
      return ((Type.Array) array().type()).element();
    }

    private List<Value> element() {
      return Shapes.elementOf(array());
    }

    private List<Value> index() {
      Type type = ((Type.Array) array().type()).indexType();
      return Shapes.values(type, evaluator.shapes.any(type));
    }
  }
}
