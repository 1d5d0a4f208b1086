package fan.plan;

import fan.language.laws.Laws;
import fan.language.size.Shape;
import fan.language.size.ShapeRules;
import fan.language.source.Span;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a program's tuples, names and functions while planning, and leaves a step for whatever
 * needs data: a partial evaluator, in the order of the reference interpreter.
 */
final class Evaluator {
  final Shapes shapes = new Shapes(this::place);
  final Functions functions = new Functions(this);
  final SkeletonSteps skeletons;
  final RaggedArrays raggeds = new RaggedArrays(this);
  final Carriers carriers = new Carriers(this);
  final FunctionValues functionValues;
  final Strategies strategies = new Strategies(this);

  /** False for the plan that keeps the written order. */
  final boolean speculative;

  /** How many procedures that divide have been begun. */
  int recursions;

  private final Definitions definitions;
  private final HeaderSteps headers = new HeaderSteps(this);
  private final Program program;
  private Draft draft = new Draft(null, false);
  private Context context = Context.PLAIN;
  private @Nullable Binding equation;
  private Span place;
  private int nodes;

  Evaluator(Program program, Laws laws, boolean speculative) {
    this.program = program;
    this.speculative = speculative;
    this.place = program.entry().span();
    this.functionValues = new FunctionValues(this, program);
    this.definitions = new Definitions(this, speculative);
    this.skeletons = new SkeletonSteps(this, new OperatorLaws(program, laws));
  }

  Block main() {
    List<Value> parameters = new ArrayList<>();
    List<Known> inputs = HeaderSteps.inputs(program.header(), parameters);
    Expr.Let root = program.root();
    return block(
        parameters,
        false,
        () -> {
          Known entry = evaluate(root, new Frame(null));
          Known outputs = functions.apply(entry, root.type(), inputs, program.contract());
          return functions.flatten(outputs, program.contract());
        });
  }

  Known evaluate(Expr term, Frame frame) {
    nodes++;
    return switch (term) {
      case Expr.Literal e -> new Known.One(Value.constant(e.type(), e.bits()));
      case Expr.Variable e -> lookUp(e, frame);
      case Expr.Lambda e -> new Known.Closure(e, frame, null, false);
      case Expr.Tuple e -> new Known.Group(evaluateAll(e.components(), frame));
      case Expr.Elements e -> raggeds.literal(evaluateAll(e.elements(), frame), e.type(), e);
      case Expr.Project e -> project(e, evaluate(e.operand(), frame));
      case Expr.Index e -> index(e, frame);
      case Expr.Operation e when e.op().shortCircuits() -> shortCircuit(e, frame);
      case Expr.Operation e -> compute(e, evaluateAll(e.operands(), frame));
      case Expr.Call e when e.skeleton().role() == Skeleton.Role.STRATEGY ->
          strategies.plan(e, frame);
      case Expr.Call e -> skeletons.plan(e, evaluateAll(e.arguments(), frame), frame);
      case Expr.If e -> conditional(e, frame);
      case Expr.Apply e -> {
        Known function = evaluate(e.function(), frame);
        yield functions.apply(function, e.function().type(), evaluateAll(e.arguments(), frame), e);
      }
      case Expr.Let e -> let(e, frame);
      case Expr.Contract e -> headers.plan(e, frame, Trees.same(e, program.contract()));
      case Expr.Extern e -> functions.callForeign(e, List.of(), e);
    };
  }

  private List<Known> evaluateAll(List<Expr> terms, Frame frame) {
    List<Known> values = new ArrayList<>(terms.size());
    for (Expr term : terms) {
      values.add(evaluate(term, frame));
    }
    return values;
  }

  private Known lookUp(Expr.Variable use, Frame frame) {
    Frame owner = Objects.requireNonNull(frame.ownerOf(use.binder()), use.binder()::name);
    Known value = owner.ownValue(use.binder());
    return value != null
        ? value
        : definitions.force(Objects.requireNonNull(owner.ownDefinition(use.binder())), use);
  }

  private Known let(Expr.Let let, Frame around) {
    Frame frame = new Frame(around);
    definitions.defer(let, frame);
    boolean entry = equation == null && Trees.same(let, program.body());
    for (Binding binding : let.bindings()) {
      if (!binding.isLazy()) {
        equation = entry ? binding : equation;
        frame.bind(binding.pattern(), evaluate(binding.value(), frame));
      }
    }
    equation = entry ? null : equation;
    return evaluate(let.body(), frame);
  }

  private Known project(Expr.Project projection, Known whole) {
    if (whole instanceof Known.Group group) {
      return group.components().get(projection.component());
    }
    if (whole instanceof Known.Ragged array) {
      return raggeds.project(array, projection);
    }
    Shape shape = ShapeRules.project(projection.component(), whole.value().shape());
    Value result = Value.of(projection.type(), shape);
    add(new Step.Project(result, projection.component(), whole.value(), origin(projection)));
    return new Known.One(result);
  }

  private Known index(Expr.Index read, Frame frame) {
    Known array = evaluate(read.array(), frame);
    List<Value> index = functions.flatten(evaluate(read.index(), frame), read.index());
    return raggeds.index(array, index, read);
  }

  private Known compute(Expr.Operation operation, List<Known> operands) {
    return new Known.One(
        compute(
            operation.op(), operation, operands.stream().map(Known::value).toArray(Value[]::new)));
  }

  Value compute(ScalarOp op, Expr site, Value... operands) {
    List<Value> values = List.of(operands);
    Type given = operands[0].type();
    Shape shape =
        given == Type.Scalar.INT
            ? ShapeRules.of(op, values.stream().map(Value::shape).toList())
            : Shape.Scalar.UNKNOWN;
    Value result = Value.of(Objects.requireNonNullElse(op.fixedResult(), given), shape);
    add(new Step.Compute(result, op, values, origin(site)));
    return result;
  }

  /** A right operand that is safe arithmetic is computed either way, which saves a branch. */
  private Known shortCircuit(Expr.Operation operation, Frame frame) {
    Known left = evaluate(operation.operands().getFirst(), frame);
    Block right =
        block(
            List.of(),
            true,
            () -> List.of(evaluate(operation.operands().getLast(), frame).value()));
    if (Effects.areArithmetic(right.steps()) && !Effects.canFail(right.steps())) {
      right.steps().forEach(this::add);
      return compute(operation, List.of(left, new Known.One(right.results().getFirst())));
    }
    boolean or = operation.op() == ScalarOp.OR;
    Block settled =
        new Block(List.of(), List.of(), List.of(Value.constant(Type.Scalar.BOOL, or ? 1 : 0)));
    return choose(
        left.value(), or ? settled : right, or ? right : settled, Type.Scalar.BOOL, operation);
  }

  private Known conditional(Expr.If choice, Frame frame) {
    Value condition = evaluate(choice.condition(), frame).value();
    Known first = readyFunction(choice.whenTrue(), frame);
    Known second = readyFunction(choice.whenFalse(), frame);
    if (first != null && second != null) {
      return new Known.Either(condition, first, second);
    }
    return choose(
        condition,
        () -> evaluate(choice.whenTrue(), frame),
        () -> evaluate(choice.whenFalse(), frame),
        choice.type(),
        choice);
  }

  /** The function that a term stands for, if that takes no computing. */
  private @Nullable Known readyFunction(Expr term, Frame frame) {
    if (term instanceof Expr.Lambda) {
      return evaluate(term, frame);
    }
    return term instanceof Expr.Variable use && use.type() instanceof Type.Function
        ? Objects.requireNonNull(frame.ownerOf(use.binder())).ownValue(use.binder())
        : null;
  }

  Known choose(
      Value condition, Supplier<Known> whenTrue, Supplier<Known> whenFalse, Type type, Expr site) {
    Draft first = new Draft(draft, true);
    Draft second = new Draft(draft, true);
    Known yes = within(first, whenTrue);
    Known no = within(second, whenFalse);
    Type carrier = Carriers.either(Carriers.of(yes, type), Carriers.of(no, type));
    List<Value> ifTrue = within(first, () -> carriers.send(yes, type, carrier, site));
    List<Value> ifFalse = within(second, () -> carriers.send(no, type, carrier, site));
    return carriers.receive(
        type,
        addChoice(
            condition,
            new Block(List.of(), first.steps(), ifTrue),
            new Block(List.of(), second.steps(), ifFalse),
            carrier,
            site));
  }

  Known choose(Value condition, Block whenTrue, Block whenFalse, Type type, Expr site) {
    return Known.of(type, addChoice(condition, whenTrue, whenFalse, type, site));
  }

  private List<Value> addChoice(
      Value condition, Block whenTrue, Block whenFalse, Type type, Expr site) {
    Origin origin = origin(site);
    Shape shape =
        shapes.rules.either(
            Shapes.of(type, whenTrue.results()), Shapes.of(type, whenFalse.results()));
    List<Value> results = Shapes.values(type, shape);
    add(new Step.Choose(results, condition, whenTrue, whenFalse, origin));
    return results;
  }

  /** Plans a block inside the current one. */
  Block block(List<Value> parameters, boolean guarded, Supplier<List<Value>> body) {
    Draft inner = new Draft(draft, guarded);
    List<Value> results = within(inner, body);
    return new Block(parameters, inner.steps(), results);
  }

  <T> T within(Draft inner, Supplier<T> work) {
    Draft outer = draft;
    draft = inner;
    T result = work.get();
    draft = outer;
    return result;
  }

  Context context() {
    return context;
  }

  <T> T under(Context inner, Supplier<T> work) {
    Context outer = context;
    context = inner;
    T result = work.get();
    context = outer;
    return result;
  }

  void add(Step step) {
    draft.add(step);
  }

  Draft draft() {
    return draft;
  }

  /** It also becomes the place of the sizes that are named next. */
  Origin origin(Expr term) {
    place = term.span();
    return new Origin(term, equation);
  }

  private Span place() {
    return place;
  }

  /** How many nodes have been evaluated, counting each inlined copy. */
  int nodes() {
    return nodes;
  }
}
