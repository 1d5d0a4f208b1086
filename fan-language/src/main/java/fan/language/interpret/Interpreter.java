package fan.language.interpret;

import fan.language.data.Data;
import fan.language.data.Fault;
import fan.language.source.Span;
import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The reference interpreter: the definition of what a program means, which every other engine is
 * tested against. A failed run throws a {@link fan.language.source.FanException}; one whose thread
 * is interrupted throws a {@link CancellationException}. An instance serves one thread.
 */
public final class Interpreter {
  /** The run took more steps than it was given. */
  public static final class OutOfFuel extends RuntimeException {
    private static final long serialVersionUID = 1L;

    OutOfFuel() {
      super("the interpreter ran out of fuel", null, false, false);
    }
  }

  /** Calls that wait for a result. Each holds memory, so an endless recursion must stop early. */
  private static final int DEEPEST_CALLS = 250_000;

  private final long fuel;
  private long steps;
  private int calls;
  private @Nullable Span latestCall;
  private final JavaCalls javaCalls = new JavaCalls();
  private boolean raggedAllowed;

  /** The prover tries out parts of a program as it is checked, and that must run no Java code. */
  private boolean runsWholeProgram;

  /** One that stops after so many steps: a step is a node evaluated or an element made. */
  public Interpreter(long fuel) {
    this.fuel = fuel;
  }

  /** The outputs, in the order of the header, as the inputs are. */
  public static List<Data> run(Program program, List<Data> inputs) {
    return new Interpreter(Long.MAX_VALUE).outputsOf(program, inputs);
  }

  public List<Data> outputsOf(Program program, List<Data> inputs) {
    Header header = program.header();
    if (!inputs.stream().map(Data::type).toList().equals(typesOf(header.inputs()))) {
      throw new IllegalArgumentException("the inputs are not of the types that the header has");
    }
    Span place = program.entry().span();
    runsWholeProgram = true;
    try {
      Value result = evaluate(program.root(), new Environment(null));
      if (!inputs.isEmpty()) {
        result = apply(result, inputs.stream().map(Values::of).toList());
      }
      List<Value> outputs = Contracts.outputsIn(result, header);
      return IntStream.range(0, outputs.size())
          .mapToObj(i -> Values.toData(outputs.get(i), header.outputs().get(i).type()))
          .toList();
    } catch (StackOverflowError e) {
      throw Fault.RECURSION.at(latestCall == null ? place : latestCall);
    } catch (OutOfMemoryError e) {
      throw Fault.OUT_OF_MEMORY.at(place);
    }
  }

  private static List<?> typesOf(List<Header.Port> ports) {
    return ports.stream().map(Header.Port::type).toList();
  }

  /** The value of a part of a program, whose free variables are given or else defined. */
  public Value valueOf(Expr term, Map<Binder, Value> given, Collection<Binding> definitions) {
    Environment around = new Environment(null);
    given.forEach(around::bind);
    definitions.forEach(around::defer);
    try {
      return evaluate(term, around);
    } catch (StackOverflowError e) {
      throw Fault.RECURSION.at(term.span());
    }
  }

  /** How many steps it has taken so far. */
  public long steps() {
    return steps;
  }

  void spend(long count) {
    steps += count;
    if (steps > fuel) {
      throw new OutOfFuel();
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException();
    }
  }

  boolean allowsRagged() {
    return raggedAllowed;
  }

  /** Does some work during which the elements of an array may differ in shape, or may not. */
  Value ragged(boolean allowed, Supplier<Value> work) {
    boolean before = raggedAllowed;
    raggedAllowed = allowed;
    try {
      return work.get();
    } finally {
      raggedAllowed = before;
    }
  }

  /** Does some work that a skeleton waits for as a function waits for a call. */
  Value nested(Span place, Supplier<Value> work) {
    latestCall = place;
    calls++;
    Value result = work.get();
    calls--;
    return result;
  }

  /** A function applied to any number of arguments. */
  Value apply(Value function, List<Value> arguments) {
    Value.Closure closure = (Value.Closure) function;
    List<Value> all = joined(closure.given(), arguments);
    int arity = closure.lambda().parameters().size();
    if (all.size() < arity) {
      return new Value.Closure(closure.lambda(), closure.around(), all);
    }
    if (closure.lambda().body() instanceof Expr.Extern extern) {
      latestCall = extern.span();
    }
    calls++;
    Value result = evaluate(closure.lambda().body(), enter(closure, all));
    calls--;
    return all.size() == arity ? result : apply(result, all.subList(arity, all.size()));
  }

  private Value evaluate(Expr term, Environment scope) {
    int waiting = calls;
    if (waiting > DEEPEST_CALLS) {
      throw Fault.RECURSION.at(latestCall == null ? term.span() : latestCall);
    }
    Value value = evaluateInPlace(term, scope, waiting);
    calls = waiting;
    return value;
  }

  /** What stands in tail position goes round the loop, so that a tail call uses no stack. */
  private Value evaluateInPlace(Expr start, Environment around, int waiting) {
    Expr term = start;
    Environment scope = around;
    while (true) {
      spend(1);
      switch (term) {
        case Expr.If e ->
            term = evaluate(e.condition(), scope).isTrue() ? e.whenTrue() : e.whenFalse();
        case Expr.Let e -> {
          scope = bindAll(e.bindings(), scope);
          term = e.body();
        }
        case Expr.Operation e when e.op().shortCircuits() -> {
          Value first = evaluate(e.operands().getFirst(), scope);
          if (first.isTrue() == (e.op() == ScalarOp.OR)) {
            return first;
          }
          term = e.operands().getLast();
        }
        case Expr.Call e when e.skeleton().role() == Skeleton.Role.STRATEGY ->
            term = e.arguments().getLast();
        case Expr.Apply e -> {
          Value.Closure callee = (Value.Closure) evaluate(e.function(), scope);
          List<Value> rest = evaluateAll(e.arguments(), scope);
          while (rest.size() > missing(callee)) {
            int taken = missing(callee);
            callee = (Value.Closure) apply(callee, rest.subList(0, taken));
            rest = rest.subList(taken, rest.size());
          }
          if (rest.size() < missing(callee)) {
            return apply(callee, rest);
          }
          latestCall = e.span();
          calls = waiting + 1;
          scope = enter(callee, joined(callee.given(), rest));
          term = callee.lambda().body();
        }
        default -> {
          return evaluateStrict(term, scope);
        }
      }
    }
  }

  private Value evaluateStrict(Expr term, Environment scope) {
    return switch (term) {
      case Expr.Literal e -> new Value.Scalar(e.bits());
      case Expr.Variable e ->
          scope.lookUp(
              e.binder(),
              e.span(),
              (definition, home) -> ragged(false, () -> evaluate(definition, home)));
      case Expr.Lambda e -> new Value.Closure(e, scope, List.of());
      case Expr.Tuple e -> new Value.Tuple(evaluateAll(e.components(), scope));
      case Expr.Elements e -> new Arrangements(this, e.span()).of(evaluateAll(e.elements(), scope));
      case Expr.Project e ->
          new Arrangements(this, e.span()).project(e.component(), evaluate(e.operand(), scope));
      case Expr.Index e ->
          new Arrangements(this, e.span())
              .at((Value.Array) evaluate(e.array(), scope), evaluate(e.index(), scope));
      case Expr.Operation e -> operate(e, evaluateAll(e.operands(), scope));
      case Expr.Call e -> new Skeletons(this, e).apply(evaluateAll(e.arguments(), scope));
      case Expr.Contract e -> new Contracts(e, scope, this::evaluate).run();
      case Expr.Extern e when !runsWholeProgram -> throw Fault.EXTERN.at(e.span(), e.name());
      case Expr.Extern e ->
          javaCalls.evaluate(e, scope, latestCall == null ? e.span() : latestCall);
      case Expr.If _, Expr.Let _, Expr.Apply _ -> evaluate(term, scope);
    };
  }

  private List<Value> evaluateAll(List<Expr> terms, Environment scope) {
    List<Value> values = new ArrayList<>(terms.size());
    for (Expr term : terms) {
      values.add(evaluate(term, scope));
    }
    return values;
  }

  private Environment bindAll(List<Binding> bindings, Environment around) {
    Environment scope = new Environment(around);
    for (Binding binding : bindings) {
      if (binding.isLazy()) {
        scope.defer(binding);
      }
    }
    for (Binding binding : bindings) {
      if (!binding.isLazy()) {
        scope.bind(binding.pattern(), evaluate(binding.value(), scope));
      }
    }
    return scope;
  }

  private static Value operate(Expr.Operation operation, List<Value> operands) {
    long first = operands.getFirst().bits();
    long second = operands.getLast().bits();
    try {
      return new Value.Scalar(
          Operations.apply(operation.op(), operation.operandType(), first, second));
    } catch (ArithmeticException e) {
      throw Scalars.located(e, operation.span());
    }
  }

  private static int missing(Value.Closure closure) {
    return closure.lambda().parameters().size() - closure.given().size();
  }

  private static Environment enter(Value.Closure closure, List<Value> arguments) {
    Environment scope = new Environment(closure.around());
    for (int i = 0; i < closure.lambda().parameters().size(); i++) {
      scope.bind(closure.lambda().parameters().get(i), arguments.get(i));
    }
    return scope;
  }

  private static List<Value> joined(List<Value> first, List<Value> second) {
    if (first.isEmpty()) {
      return second;
    }
    List<Value> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }
}
