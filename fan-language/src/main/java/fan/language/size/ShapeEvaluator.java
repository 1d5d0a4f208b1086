package fan.language.size;

import fan.language.size.Abstract.Closure;
import fan.language.size.Abstract.Data;
import fan.language.size.Abstract.Frame;
import fan.language.size.Abstract.Pending;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Pattern;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Runs a program on shapes in place of values, following calls but not recursion. */
final class ShapeEvaluator {
  /** Past so many calls their results count as unknown, which leaves the checks to the run. */
  private static final int MOST_CALLS = 100_000;

  private final SizeFacts facts = new SizeFacts();
  private final Map<Binder, Shape> shapes = new HashMap<>();
  private final Set<Expr.Lambda> running = Collections.newSetFromMap(new IdentityHashMap<>());
  private int calls;

  SizeInference evaluate(Program program) {
    Frame file = new Frame(null);
    declare(program.root(), file);
    for (Header.Port input : program.header().inputs()) {
      boolean count = input.type() == Type.Scalar.INT;
      Shape shape = count ? new Shape.Scalar(Size.of(input.binder())) : input.shape();
      bind(new Pattern.Name(input.binder()), new Data(shape), file);
    }
    shapeOf(program.contract(), file);
    return new SizeInference(shapes, facts.errors());
  }

  private Shape shapeOf(Expr term, Frame frame) {
    return valueOf(term, frame).shape();
  }

  private List<Shape> shapesOf(List<Expr> terms, Frame frame) {
    return terms.stream().map(term -> shapeOf(term, frame)).toList();
  }

  private Abstract valueOf(Expr term, Frame frame) {
    return switch (term) {
      case Expr.Variable variable -> lookUp(variable, frame);
      case Expr.Lambda lambda -> new Closure(lambda, frame, List.of());
      case Expr.Apply apply -> {
        Abstract function = valueOf(apply.function(), frame);
        List<Abstract> arguments = apply.arguments().stream().map(a -> valueOf(a, frame)).toList();
        yield facts.inCall(
            apply.span(), () -> call(function, arguments, apply.type(), apply.span()));
      }
      case Expr.Let let -> {
        Frame inner = new Frame(frame);
        declare(let, inner);
        for (Binding binding : let.bindings()) {
          if (!binding.isLazy()) {
            bind(binding.pattern(), valueOf(binding.value(), inner), inner);
          }
        }
        yield valueOf(let.body(), inner);
      }
      case Expr.Literal literal -> new Data(KnownScalars.of(literal));
      case Expr.Tuple tuple -> new Data(new Shape.Tuple(shapesOf(tuple.components(), frame)));
      case Expr.Elements elements ->
          new Data(facts.array(shapesOf(elements.elements(), frame), elements));
      case Expr.Project project ->
          new Data(ShapeRules.project(project.component(), shapeOf(project.operand(), frame)));
      case Expr.Index index -> {
        shapeOf(index.index(), frame);
        yield new Data(((Shape.Array) shapeOf(index.array(), frame)).element());
      }
      case Expr.Operation operation -> new Data(operation(operation, frame));
      case Expr.If choice -> choice(choice, frame);
      case Expr.Call call -> new Data(skeleton(call, frame));
      case Expr.Contract contract -> new Data(contract(contract, frame));
      case Expr.Extern extern -> new Data(facts.any(extern.type(), extern.span()));
    };
  }

  private static void declare(Expr.Let let, Frame frame) {
    for (Binding binding : let.bindings()) {
      if (binding.isLazy()) {
        binding.pattern().binders().forEach(name -> frame.put(name, new Pending(binding, frame)));
      }
    }
  }

  private Abstract lookUp(Expr.Variable variable, Frame frame) {
    Abstract value = frame.get(variable.binder());
    if (value instanceof Pending(Binding binding, Frame home)) {
      // Unknown for the time being, in case it reads itself.
      bind(binding.pattern(), new Data(facts.any(binding.pattern().type(), binding.span())), home);
      bind(binding.pattern(), facts.once(() -> valueOf(binding.value(), home)), home);
      value = frame.get(variable.binder());
    }
    return value == null ? new Data(facts.any(variable.type(), variable.span())) : value;
  }

  private void bind(Pattern pattern, Abstract value, Frame frame) {
    switch (pattern) {
      case Pattern.Name(Binder binder) -> {
        boolean unnamedCount =
            binder.type() == Type.Scalar.INT && value.shape().equals(Shape.Scalar.UNKNOWN);
        Abstract held = unnamedCount ? new Data(new Shape.Scalar(Size.of(binder.fresh()))) : value;
        frame.put(binder, held);
        shapes.put(binder, held.shape());
      }
      case Pattern.Wildcard _ -> {}
      case Pattern.Tuple(List<Pattern> parts) -> {
        for (int i = 0; i < parts.size(); i++) {
          bind(parts.get(i), new Data(ShapeRules.project(i, value.shape())), frame);
        }
      }
    }
  }

  private Abstract call(Abstract function, List<Abstract> arguments, Type result, Span span) {
    if (!(function instanceof Closure(Expr.Lambda lambda, Frame home, List<Abstract> given))) {
      return new Data(facts.any(result, span));
    }
    List<Abstract> all = new ArrayList<>(given);
    all.addAll(arguments);
    int arity = lambda.parameters().size();
    if (all.size() < arity) {
      return new Closure(lambda, home, all);
    }
    if (++calls > MOST_CALLS || !running.add(lambda)) {
      return new Data(facts.any(result, span));
    }
    Frame frame = new Frame(home);
    for (int i = 0; i < arity; i++) {
      bind(lambda.parameters().get(i), all.get(i), frame);
    }
    Abstract value = valueOf(lambda.body(), frame);
    running.remove(lambda);
    return all.size() == arity ? value : call(value, all.subList(arity, all.size()), result, span);
  }

  private Shape operation(Expr.Operation operation, Frame frame) {
    Shape first = shapeOf(operation.operands().getFirst(), frame);
    if (KnownScalars.settles(operation.op(), first)) {
      return first;
    }
    Shape last =
        operation.op().arity() == 1 ? first : shapeOf(operation.operands().getLast(), frame);
    return KnownScalars.of(operation, first, last);
  }

  /** A branch that the sizes rule out is not checked, since its guard is what makes it safe. */
  private Abstract choice(Expr.If choice, Frame frame) {
    Shape condition = shapeOf(choice.condition(), frame);
    if (condition.equals(KnownScalars.TRUE) || condition.equals(KnownScalars.FALSE)) {
      return valueOf(
          condition.equals(KnownScalars.TRUE) ? choice.whenTrue() : choice.whenFalse(), frame);
    }
    Shape yes = shapeOf(choice.whenTrue(), frame);
    return new Data(facts.rulesAt(choice.span()).either(yes, shapeOf(choice.whenFalse(), frame)));
  }

  private Shape skeleton(Expr.Call call, Frame frame) {
    List<Abstract> values = call.arguments().stream().map(a -> valueOf(a, frame)).toList();
    List<Shape> arguments = new ArrayList<>(values.stream().map(Abstract::shape).toList());
    Shape last = arguments.getLast();
    Shape element = last instanceof Shape.Array array ? array.element() : last;
    Span span = call.span();
    switch (call.skeleton()) {
      case PIPE -> arguments.set(0, pipe(call, element, frame));
      case DIVCON -> arguments.set(0, divcon(call, values));
      case MAP, FARM, FILTER, EXPAND -> arguments.set(0, callback(call, values, 0, element));
      case MAP_INDEXED -> arguments.set(0, callback(call, values, 0, index(call), element));
      case REARRANGE -> callback(call, values, 0, index(call));
      case REDUCE, SCAN_LEFT, SCAN_RIGHT ->
          arguments.set(
              0, facts.invariant(element, s -> callback(call, values, 0, s, element), span));
      case LOOP_FOR_INDEXED -> {
        UnaryOperator<Shape> step = state -> callback(call, values, 1, Shape.Scalar.UNKNOWN, state);
        arguments.set(1, facts.invariant(last, step, span));
      }
      case FOLD, SCAN_FROM, HISTOGRAM -> {
        Shape item = call.arguments().size() == 3 ? element : ShapeRules.project(1, element);
        UnaryOperator<Shape> step = state -> callback(call, values, 0, state, item);
        arguments.set(0, facts.invariant(arguments.get(1), step, span));
      }
      case LOOP_WHILE, LOOP_REPEAT, LOOP_FOR -> {
        arguments.set(1, facts.invariant(last, state -> callback(call, values, 1, state), span));
        if (values.getFirst() instanceof Closure) {
          callback(call, values, 0, arguments.get(1));
        }
      }
      default -> {}
    }
    return facts.rulesAt(span).of(call.skeleton(), arguments);
  }

  private Shape pipe(Expr.Call call, Shape element, Frame frame) {
    Expr functions = call.arguments().getFirst();
    if (functions.type() instanceof Type.Tuple && !(functions instanceof Expr.Tuple)) {
      return facts.any(((Type.Array) call.type()).element(), call.span());
    }
    Shape shape = element;
    for (Expr stage : functions instanceof Expr.Tuple all ? all.components() : List.of(functions)) {
      shape =
          call(
                  valueOf(stage, frame),
                  List.of(new Data(shape)),
                  stage.type().resultAfter(1),
                  call.span())
              .shape();
    }
    return shape;
  }

  /**
   * Sizes in {@code divide} and {@code combine} are left to the run, as arrays may be ragged there.
   */
  private Shape divcon(Expr.Call call, List<Abstract> values) {
    Shape problem = facts.any(call.arguments().getLast().type(), call.span());
    callback(call, values, 0, problem);
    callback(call, values, 1, problem);
    Shape results = facts.any(new Type.Array(1, call.type()), call.span());
    facts.unchecked(() -> callback(call, values, 2, problem));
    facts.unchecked(() -> callback(call, values, 3, results));
    return facts.any(call.type(), call.span());
  }

  private Shape index(Expr.Call call) {
    return facts.any(((Type.Array) call.type()).indexType(), call.span());
  }

  private Shape callback(Expr.Call call, List<Abstract> values, int position, Shape... arguments) {
    Type result = call.arguments().get(position).type().resultAfter(arguments.length);
    List<Abstract> given = List.of(arguments).stream().<Abstract>map(Data::new).toList();
    return call(values.get(position), given, result, call.span()).shape();
  }

  private Shape contract(Expr.Contract contract, Frame outer) {
    Header header = contract.header();
    Frame frame = new Frame(outer);
    Map<Binder, Size> sizes = new HashMap<>();
    List<Shape> inputs = new ArrayList<>();
    for (Header.Port input : header.inputs()) {
      inputs.add(shapeOf(new Expr.Variable(input.binder(), contract.span()), frame));
      if (inputs.getLast() instanceof Shape.Scalar(var value) && value != null) {
        sizes.put(input.binder(), value);
      }
    }
    facts.match(
        header, header.inputs(), header.inputSizes(), inputs, sizes, port -> port.binder().span());
    for (Binder size : header.inputSizes()) {
      bind(new Pattern.Name(size), new Data(new Shape.Scalar(sizes.get(size))), frame);
    }
    Shape result = shapeOf(contract.body(), frame);
    List<Shape> outputs =
        header.outputs().size() == 1 ? List.of(result) : ((Shape.Tuple) result).components();
    facts.match(
        header,
        header.outputs(),
        header.outputSizes(),
        outputs,
        sizes,
        port -> assignment(contract, port));
    return result;
  }

  private static Span assignment(Expr.Contract contract, Header.Port output) {
    return ((Expr.Let) contract.body())
        .bindings().stream()
            .flatMap(binding -> binding.pattern().binders().stream())
            .filter(binder -> binder.name().equals(output.name()))
            .findFirst()
            .orElse(output.binder())
            .span();
  }
}
