package fan.language.laws;

import fan.language.tree.Binder;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Key;
import fan.language.tree.Pattern;
import fan.language.tree.ScalarOp;
import fan.language.tree.Scope;
import fan.language.tree.Skeleton;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions on symbolic values. Externs, recursive functions, loops and the skeletons
 * that combine elements become unknown functions of what they read.
 */
final class SymbolicEvaluator {
  /** The operators unfold into more than a proof could handle. */
  static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private static final int MOST_STEPS = 50_000;

  /** The variables of one call or {@code let}; a definition is evaluated when first used. */
  private static final class Frame {
    final @Nullable Frame outer;
    final Map<Binder, Execution.Outcome> values = new HashMap<>();
    final Map<Binder, Binding> definitions = new HashMap<>();

    Frame(@Nullable Frame outer) {
      this.outer = outer;
    }
  }

  private final Formulas formulas;
  private final Execution run;
  private final Scope scope;
  private final Predicate<Binder> isVouchedFor;
  private final Frame outermost = new Frame(null);
  private final Map<List<Object>, String> symbolOfTerm = new HashMap<>();
  private final Map<Symbolic, Binder> vouchedFor = new LinkedHashMap<>();
  private int steps;

  /** A function that the user vouches for is not looked into, and is taken not to fail. */
  SymbolicEvaluator(
      Problem problem, Formulas formulas, Execution run, Predicate<Binder> isVouchedFor) {
    this.formulas = formulas;
    this.run = run;
    this.isVouchedFor = isVouchedFor;
    Scope all = problem.scope();
    for (Expr operator : problem.claim().operators()) {
      all = all.including(operator);
    }
    this.scope = all;
    problem.definitions().forEach(definition -> define(definition, outermost));
  }

  void give(Binder variable, Symbolic value) {
    outermost.values.put(variable, new Execution.Outcome(value, formulas.truth(false)));
  }

  Execution.Outcome outcomeOf(Expr term) {
    return run.attempt(() -> evaluate(term, outermost));
  }

  /** The functions met so far that the user vouches for, each with its name. */
  Map<Symbolic, Binder> vouchedFor() {
    return vouchedFor;
  }

  private Symbolic evaluate(Expr term, Frame frame) {
    if (++steps > MOST_STEPS) {
      throw new TooLarge();
    }
    return switch (term) {
      case Expr.Literal e -> new Symbolic.Scalar(formulas.constant(e.type(), e.bits()));
      case Expr.Variable e -> lookUp(e.binder(), frame);
      case Expr.Tuple e -> new Symbolic.Tuple(evaluateAll(e.components(), frame));
      case Expr.Elements e ->
          e.elements().isEmpty()
              ? unknown(e, frame)
              : run.listed(
                  List.of(formulas.whole(e.elements().size())), evaluateAll(e.elements(), frame));
      case Expr.Project e -> project(e.component(), evaluate(e.operand(), frame));
      case Expr.Index e -> {
        Symbolic.Array array = (Symbolic.Array) evaluate(e.array(), frame);
        List<Formula> index = evaluate(e.index(), frame).flatten();
        run.failIf(formulas.not(run.within(index, array)));
        yield array.at(index);
      }
      case Expr.Operation e -> new Symbolic.Scalar(operate(e, frame));
      case Expr.Call e -> call(e, frame);
      case Expr.If e ->
          run.choose(
              evaluate(e.condition(), frame).formula(),
              () -> evaluate(e.whenTrue(), frame),
              () -> evaluate(e.whenFalse(), frame));
      case Expr.Lambda e -> close(e.parameters(), e.body(), frame);
      case Expr.Apply e ->
          evaluateAll(e.arguments(), frame).stream()
              .reduce(evaluate(e.function(), frame), Symbolic::apply);
      case Expr.Let e -> {
        Frame inner = new Frame(frame);
        e.bindings().stream().filter(Binding::isLazy).forEach(each -> define(each, inner));
        for (Binding binding : e.bindings()) {
          if (!binding.isLazy()) {
            bind(binding.pattern(), evaluate(binding.value(), inner), formulas.truth(false), inner);
          }
        }
        yield evaluate(e.body(), inner);
      }
      case Expr.Contract e ->
          Header.extents(e.header().inputs()).isEmpty()
                  && Header.extents(e.header().outputs()).isEmpty()
              ? evaluate(e.body(), frame)
              : unknown(e, frame);
      case Expr.Extern e -> run.someValue(e.type(), formulas.freshName(), List.of(), false);
    };
  }

  private List<Symbolic> evaluateAll(List<Expr> terms, Frame frame) {
    return terms.stream().map(term -> evaluate(term, frame)).toList();
  }

  private Symbolic close(List<Pattern> parameters, Expr body, Frame frame) {
    if (parameters.isEmpty()) {
      return evaluate(body, frame);
    }
    return new Symbolic.Mapping(argument -> {
      Frame inner = new Frame(frame);
      bind(parameters.getFirst(), argument, formulas.truth(false), inner);
      return close(parameters.subList(1, parameters.size()), body, inner);
    });
  }

  private Formula operate(Expr.Operation operation, Frame frame) {
    ScalarOp op = operation.op();
    Formula first = evaluate(operation.operands().getFirst(), frame).formula();
    if (op.arity() == 1) {
      run.failIf(formulas.failureOf(op, first, first));
      return formulas.apply(op, first);
    }
    Execution.Outcome outcome = run.attempt(() -> evaluate(operation.operands().getLast(), frame));
    Formula second = outcome.value().formula();
    Formula reached =
        op == ScalarOp.AND ? first : op == ScalarOp.OR ? formulas.not(first) : formulas.truth(true);
    run.failIf(formulas.and(reached, outcome.failure()));
    run.failIf(formulas.failureOf(op, first, second));
    return formulas.apply(op, first, second);
  }

  private Symbolic project(int component, Symbolic whole) {
    return whole instanceof Symbolic.Array array
        ? run.array(array.sizes(), index -> array.at(index).components().get(component))
        : whole.components().get(component);
  }

  private Symbolic call(Expr.Call call, Frame frame) {
    List<Symbolic> arguments = evaluateAll(call.arguments(), frame);
    Symbolic first = arguments.getFirst();
    Symbolic last = arguments.getLast();
    return switch (call.skeleton()) {
      case MAP, MAP_INDEXED, FARM -> {
        Symbolic.Array array = (Symbolic.Array) last;
        boolean indexed = call.skeleton() == Skeleton.MAP_INDEXED;
        yield run.array(
            array.sizes(), at -> (indexed ? first.apply(index(at)) : first).apply(array.at(at)));
      }
      case PAIR -> pair(last.components().stream().map(Symbolic.Array.class::cast).toList());
      case COPY -> run.array(sizes(first), _ -> last);
      case IOTA -> run.array(sizes(first), SymbolicEvaluator::index);
      case LENGTH -> new Symbolic.Scalar(((Symbolic.Array) last).sizes().getFirst());
      case DELAY, USING_SEQ -> last;
      default -> unknown(call, frame);
    };
  }

  private static Symbolic index(List<Formula> coordinates) {
    List<Symbolic> scalars = coordinates.stream().<Symbolic>map(Symbolic.Scalar::new).toList();
    return scalars.size() == 1 ? scalars.getFirst() : new Symbolic.Tuple(scalars);
  }

  private List<Formula> sizes(Symbolic counts) {
    counts.flatten().forEach(count -> run.failIf(formulas.less(count, formulas.whole(0))));
    return counts.flatten();
  }

  private Symbolic pair(List<Symbolic.Array> arrays) {
    List<Formula> sizes = arrays.getFirst().sizes();
    for (Symbolic.Array other : arrays) {
      for (int axis = 0; axis < sizes.size(); axis++) {
        run.failIf(formulas.not(formulas.equal(sizes.get(axis), other.sizes().get(axis))));
      }
    }
    return run.array(sizes, at -> new Symbolic.Tuple(arrays.stream().map(a -> a.at(at)).toList()));
  }

  /** Equal terms are one function. The outermost variables never change, so are no arguments. */
  private Symbolic unknown(Expr term, Frame frame) {
    List<Formula> arguments = new ArrayList<>();
    List<Object> identity = new ArrayList<>();
    identity.add(Key.of(List.of(term), new Scope.Table(Map.of(), List.of(), null)));
    for (Binder variable : Trees.freeVariables(term)) {
      Frame owner = ownerOf(variable, frame);
      identity.add(owner.outer == null ? variable : "argument");
      if (owner.outer != null) {
        if (!variable.type().isData() || owner.definitions.containsKey(variable)) {
          return run.unknown(term.type(), formulas.freshName(), List.of(), true);
        }
        arguments.addAll(lookUp(variable, owner).flatten());
      }
    }
    String symbol = symbolOfTerm.computeIfAbsent(identity, _ -> formulas.freshName());
    return run.unknown(term.type(), symbol, arguments, true);
  }

  private Symbolic lookUp(Binder variable, Frame frame) {
    Frame owner = ownerOf(variable, frame);
    Binding definition = owner.definitions.get(variable);
    if (definition != null && !owner.values.containsKey(variable)) {
      Execution.Outcome outcome = run.attempt(() -> force(variable, definition, owner));
      bind(definition.pattern(), outcome.value(), outcome.failure(), owner);
    }
    Execution.Outcome outcome = Objects.requireNonNull(owner.values.get(variable));
    run.failIf(outcome.failure());
    return outcome.value();
  }

  private Symbolic force(Binder variable, Binding definition, Frame frame) {
    Type type = definition.pattern().type();
    if (definition.pattern() instanceof Pattern.Name && isVouchedFor.test(variable)) {
      Symbolic function = run.someValue(type, formulas.freshName(), List.of(), false);
      vouchedFor.put(function, variable);
      return function;
    }
    if (Problem.reachedFrom(List.of(definition.value()), scope).stream()
        .anyMatch(definition.pattern().binders()::contains)) {
      return definition.value() instanceof Expr.Lambda
          ? run.someValue(type, formulas.freshName(), List.of(), true)
          : run.unknown(type, formulas.freshName(), List.of(), true);
    }
    return evaluate(definition.value(), frame);
  }

  private static Frame ownerOf(Binder variable, Frame frame) {
    return frame.outer == null
            || frame.values.containsKey(variable)
            || frame.definitions.containsKey(variable)
        ? frame
        : ownerOf(variable, frame.outer);
  }

  private static void define(Binding definition, Frame frame) {
    definition.pattern().binders().forEach(each -> frame.definitions.put(each, definition));
  }

  private static void bind(Pattern pattern, Symbolic value, Formula failure, Frame frame) {
    switch (pattern) {
      case Pattern.Name(Binder variable) ->
          frame.values.put(variable, new Execution.Outcome(value, failure));
      case Pattern.Wildcard _ -> {}
      case Pattern.Tuple(List<Pattern> components) -> {
        for (int i = 0; i < components.size(); i++) {
          bind(components.get(i), value.components().get(i), failure, frame);
        }
      }
    }
  }
}
