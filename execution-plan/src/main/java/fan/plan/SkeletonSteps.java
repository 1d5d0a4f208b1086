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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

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
    Known arranged = evaluator.raggeds.arrange(call, arguments);
    if (arranged != null) {
      return arranged;
    }
    List<Known> taken = new ArrayList<>();
    for (Known argument : arguments) {
      taken.add(
          call.skeleton().takesRagged(taken.size())
              ? argument
              : evaluator.raggeds.regular(argument, call));
    }
    return new Site(call, taken, frame).plan();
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
    private final @Nullable Value standIn;

    Site(Expr.Call call, List<Known> arguments, Frame frame) {
      this.call = call;
      this.arguments = arguments;
      this.frame = frame;
      this.origin = evaluator.origin(call);
      this.standIn =
          arguments.getLast() instanceof Known.Ragged array
              ? evaluator.raggeds.standIn(array)
              : null;
    }

    Known plan() {
      return switch (call.skeleton()) {
        case MAP, FARM -> map(false);
        case PIPE -> pipe();
        case DIVCON -> Recursion.divcon(evaluator, call, arguments);
        case USING_SEQ, USING_CHUNK, USING_THRESHOLD, USING_LARGEST_FIRST ->
            throw new AssertionError("a strategy is planned before what it governs");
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
      return store(List.of(stage), stage.results(), new Shape.Array(shape().sizes(), each), each);
    }

    private Known pipe() {
      Expr written = call.arguments().getFirst();
      List<Known> functions =
          arguments.getFirst() instanceof Known.Group all
              ? all.components()
              : arguments.subList(0, 1);
      List<Type> types =
          written.type() instanceof Type.Tuple all ? all.components() : List.of(written.type());
      List<Stage> stages = new ArrayList<>();
      List<Value> given = element();
      Shape each = shape().element();
      for (int i = 0; i < functions.size(); i++) {
        Type type = types.get(i).resultAfter(1);
        Block function =
            function(
                functions.get(i),
                types.get(i),
                written,
                List.of(Shapes.values(((Type.Function) types.get(i)).parameter(), each)));
        each = Shapes.of(type, function.results()).withoutValues();
        stages.add(new Stage.Map(Shapes.values(type, each), function, false, given, origin));
        given = stages.getLast().results();
      }
      return store(stages, given, new Shape.Array(shape().sizes(), each), each);
    }

    private Known scan(boolean backward) {
      Recurrence combine = combination(elementType(), shape().element(), elementType());
      List<Value> results = Shapes.values(elementType(), shape().element());
      Stage stage =
          new Stage.Scan(
              results, operator(combine), backward, null, Shapes.elementOf(array()), origin);
      return store(List.of(stage), results, shape(), combine.state());
    }

    private Known scanFrom() {
      Type total = ((Type.Array) call.type()).element();
      List<Value> start = values(1);
      Recurrence combine = combination(total, Shapes.of(total, start), elementType());
      List<Value> results = Shapes.values(total, combine.state());
      Stage stage = new Stage.Scan(results, operator(combine), false, start, element(), origin);
      return store(
          List.of(stage),
          results,
          new Shape.Array(shape().sizes(), combine.state()),
          combine.state());
    }

    private Known expand() {
      if (evaluator.raggeds.allows(call.type())) {
        Expr term = call.arguments().getFirst();
        Schedule schedule = evaluator.strategies.scheduleOf(call, arguments.getLast());
        return evaluator.under(
            evaluator.context().inside(),
            () ->
                evaluator.raggeds.expand(
                    arguments.getLast(),
                    call.type(),
                    each ->
                        evaluator.functions.apply(
                            arguments.getFirst(), term.type(), List.of(each), term),
                    schedule,
                    call));
      }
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
      Shape.Array kept = new Shape.Array(List.of(evaluator.shapes.unknown()), shape().element());
      return store(List.of(stage), stage.arguments(), kept, shape().element());
    }

    private Known store(List<Stage> stages, List<Value> stored, Shape.Array shape, Shape each) {
      List<Value> element = stages.getFirst().arguments();
      boolean varies = evaluator.shapes.hasUnknownSince(unknownsBefore, each);
      if (varies && evaluator.raggeds.allows(call.type())) {
        Known.Ragged array = evaluator.raggeds.blank(call.type(), shape.sizes().getFirst());
        Stage closing = evaluator.raggeds.closing(stored, array.type().element(), origin);
        addPass(
            List.of(array.handles()),
            element,
            Steps.join(stages, List.of(closing)),
            new Sink.Store(closing.results()));
        return array;
      }
      Value result = Value.of(call.type(), shape);
      if (varies) {
        maybeRagged.add(result);
      }
      addPass(List.of(result), element, stages, new Sink.Store(stored));
      return new Known.One(result);
    }

    private Known reduce() {
      List<Known> listed = evaluator.raggeds.elementsOf(arguments.getLast());
      if (listed != null && !listed.isEmpty()) {
        return unrolled(Steps.join(arguments.subList(1, arguments.size() - 1), listed));
      }
      List<Value> start = call.skeleton() == Skeleton.FOLD ? values(1) : null;
      Shape first = start == null ? shape().element() : Shapes.of(arguments.get(1));
      Recurrence combine = combination(call.type(), first, elementType());
      List<Value> element = Shapes.elementOf(array());
      List<Value> results = Shapes.values(call.type(), combine.state());
      Operator operator = operator(combine);
      if (grows(combine.state()) && operator.associativity().holds()) {
        return Recursion.tournament(evaluator, call, arguments);
      }
      addPass(results, element, List.of(), new Sink.Reduce(operator, start, element));
      return Known.of(call.type(), results);
    }

    /** Whether combining two elements gives another that may be of other sizes. */
    private boolean grows(Shape total) {
      return standIn == null
          && shape().sizes().size() == 1
          && call.type().equals(elementType())
          && evaluator.shapes.hasUnknownSince(unknownsBefore, total);
    }

    private Known unrolled(List<Known> operands) {
      Expr term = call.arguments().getFirst();
      Known total = operands.getFirst();
      for (Known operand : operands.subList(1, operands.size())) {
        Known next =
            evaluator.functions.apply(
                arguments.getFirst(), term.type(), List.of(total, operand), term);
        total = evaluator.raggeds.regular(next, call);
      }
      return total;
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
      Schedule schedule = evaluator.strategies.scheduleOf(call, arguments.getLast());
      Pass.Input input = new Pass.Input(array(), element);
      List<Stage> all = new ArrayList<>(stages);
      if (arguments.getLast() instanceof Known.Ragged array) {
        input = new Pass.Input(array.handles(), Shapes.elementOf(array.handles()));
        all.addFirst(evaluator.raggeds.opening(input.element(), element, origin));
      }
      evaluator.add(new Pass(results, List.of(input), all, sink, schedule, origin));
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
      Rounds rounds = new Rounds(evaluator, call, arguments.get(1));
      Type carrier = rounds.carrierFrom(arguments.getLast());
      List<Value> start = evaluator.carriers.send(arguments.getLast(), call.type(), carrier, call);
      Recurrence body =
          recur(
              carrier,
              Shapes.of(carrier, start),
              state ->
                  rounds.round(
                      Shapes.values(carrier, state),
                      next -> evaluator.carriers.send(next, call.type(), carrier, call)));
      Skeleton skeleton =
          call.skeleton() == Skeleton.LOOP_FOR_INDEXED ? Skeleton.LOOP_FOR : call.skeleton();
      boolean counted = skeleton == Skeleton.LOOP_FOR;
      Block test = counted ? null : function(0, List.of(Shapes.values(carrier, body.state())));
      List<Value> range = counted ? values(0) : List.of();
      List<Value> results = Shapes.values(carrier, body.state());
      evaluator.add(new Step.Loop(results, skeleton, range, test, body.step(), start, origin));
      return evaluator.carriers.receive(call.type(), results);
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
      return function(arguments.get(position), term.type(), term, parameters);
    }

    private Block function(Known function, Type type, Expr term, List<List<Value>> parameters) {
      List<Type> types = Functions.parameterTypes(type, parameters.size());
      List<Known> given = new ArrayList<>();
      for (int i = 0; i < parameters.size(); i++) {
        given.add(evaluator.carriers.receive(types.get(i), parameters.get(i)));
      }
      Functions functions = evaluator.functions;
      Supplier<List<Value>> body =
          () ->
              functions.flatten(
                  functions.apply(function, type, given, term),
                  type.resultAfter(given.size()),
                  call);
      Context around = evaluator.context();
      return evaluator.under(
          call.skeleton().role() == Skeleton.Role.LOOPING ? around : around.inside(),
          () -> evaluator.block(parameters.stream().flatMap(List::stream).toList(), false, body));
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
      return standIn == null ? arguments.getLast().value() : standIn;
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
