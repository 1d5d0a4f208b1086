package fan.cost;

import fan.cost.Pricing.Place;
import fan.cost.formula.Formula;
import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import fan.language.size.Size;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Procedure;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The cost of calling a procedure. Its body is priced once, in terms of its parameters' sizes and
 * values; a recursion is solved by {@link Recurrence}; each call then fills in its arguments.
 */
final class Calls {
  /** What a parameter stands for until a call says. Formulas are read at this value. */
  private static final double NOMINAL = 1024;

  private static final String PARAMETER = "#";

  private record Use(Procedure procedure, Place place) {}

  /** A procedure whose body is being priced, and the calls back to it that were met on the way. */
  private static final class Visit {
    final Procedure procedure;
    final List<Map<Symbol, @Nullable Quantity>> recursiveCalls = new ArrayList<>();
    boolean calledBackIndirectly;
    boolean callsBack;

    Visit(Procedure procedure) {
      this.procedure = procedure;
    }
  }

  private final Unknowns unknowns;
  private final Extents extents;
  private final BiFunction<Block, Place, Quantity> costOfBody;
  private final Map<Procedure, List<Symbol>> parameters = new HashMap<>();
  private final Map<Use, Quantity> summaries = new HashMap<>();
  private final Set<Symbol> arraySizes = new HashSet<>();

  /** For each recursion that has a bound, how many calls it makes. */
  private final Map<Procedure, Quantity> callCounts = new HashMap<>();

  private final List<Visit> visits = new ArrayList<>();
  private int symbolsMade;

  Calls(Unknowns unknowns, Extents extents, BiFunction<Block, Place, Quantity> costOfBody) {
    this.unknowns = unknowns;
    this.extents = extents;
    this.costOfBody = costOfBody;
  }

  /** A call back to a procedure in progress is free here: its recurrence pays for it. */
  Quantity costOf(Procedure procedure, List<Value> arguments, List<Value> results, Place place) {
    Map<Symbol, @Nullable Quantity> given = bind(procedure, arguments);
    learnResults(extents, arguments, results);
    for (int depth = 0; depth < visits.size(); depth++) {
      Visit visit = visits.get(depth);
      if (visit.procedure.equals(procedure)) {
        visit.recursiveCalls.add(given);
        visit.calledBackIndirectly |= depth + 1 < visits.size();
        visits.subList(depth + 1, visits.size()).forEach(between -> between.callsBack = true);
        return Quantity.ZERO;
      }
    }
    Quantity summary = summaryOf(procedure, place);
    if (!given.containsValue(null)) {
      return summary.substitute(given::get).times(reachOf(procedure, given));
    }
    Function<Symbol, @Nullable Quantity> filledIn = withUnknowns(procedure, given, summary);
    Quantity calls = callCounts.get(procedure);
    if (calls != null) {
      unknowns.countArgument(procedure, calls.substitute(filledIn));
    }
    return summary.substitute(filledIn);
  }

  /** A recursion may stop short of its bound, as a search does. */
  private Quantity reachOf(Procedure procedure, Map<Symbol, @Nullable Quantity> given) {
    Quantity calls = callCounts.get(procedure);
    Quantity bound = calls == null ? null : calls.substitute(given::get);
    if (bound == null || dependsOnParameters(bound)) {
      return Quantity.ONE;
    }
    Shares.Asked reach =
        new Shares.Asked(Shares.Kind.REACHED, procedure.source().span(), bound.value());
    return Objects.requireNonNullElse(unknowns.shares().of(reach), Quantity.ONE);
  }

  /** Whether it is in terms of what a procedure is given, and so differs from call to call. */
  static boolean dependsOnParameters(Quantity quantity) {
    return quantity.symbols().keySet().stream().anyMatch(each -> each.name().startsWith(PARAMETER));
  }

  /**
   * The arguments that depend on data share one name. Where they are the two ends of a range, the
   * one that makes the cost fall is taken for 0, so that the name stands for the range's length.
   */
  private Function<Symbol, @Nullable Quantity> withUnknowns(
      Procedure procedure, Map<Symbol, @Nullable Quantity> given, Quantity cost) {
    List<Symbol> open =
        cost.symbols().keySet().stream()
            .filter(symbol -> given.containsKey(symbol) && given.get(symbol) == null)
            .toList();
    List<Symbol> lower =
        open.stream().filter(symbol -> cost.with(symbol, 0).value() > cost.value()).toList();
    return symbol ->
        !open.contains(symbol)
            ? given.get(symbol)
            : lower.contains(symbol) && lower.size() < open.size()
                ? Quantity.ZERO
                : unknowns.argumentOf(procedure.name());
  }

  /** Whether each call in a block is the last thing that its procedure does, if the block is. */
  static boolean areAllLast(Block block, boolean blockIsLast) {
    for (Step step : block.steps()) {
      boolean last = blockIsLast && step.results().equals(block.results());
      boolean branchesAreLast = last && step instanceof Step.Choose;
      if ((step instanceof Step.Call && !last)
          || !Steps.blocks(step).stream().allMatch(inner -> areAllLast(inner, branchesAreLast))) {
        return false;
      }
    }
    return true;
  }

  /** A result of unknown size is taken to be as large as the first argument of its type. */
  static void learnResults(Extents extents, List<Value> arguments, List<Value> results) {
    for (Value result : results) {
      for (Value argument : arguments) {
        if (result.isArray() && result.type().equals(argument.type())) {
          extents.learn(result.shape(), argument.shape());
        }
      }
    }
  }

  private Quantity summaryOf(Procedure procedure, Place place) {
    Use use = new Use(procedure, place);
    Quantity summary = summaries.get(use);
    if (summary == null) {
      Visit visit = new Visit(procedure);
      visits.add(visit);
      Quantity work = costOfBody.apply(procedure.body(), place);
      visits.removeLast();
      summary = visit.recursiveCalls.isEmpty() ? work : solve(visit, work);
      // Inside a mutual recursion, the outermost procedure pays for the trips.
      if (!visit.callsBack) {
        summaries.put(use, summary);
      }
    }
    return summary;
  }

  private Quantity solve(Visit visit, Quantity work) {
    RecursionShape shape =
        visit.calledBackIndirectly ? null : RecursionShape.of(visit.procedure, extents);
    Quantity bound = shape == null ? null : Recurrence.solve(shape, visit.recursiveCalls, work);
    if (shape == null || bound == null) {
      return unknowns.ofAllCalls(
          visit.procedure,
          part ->
              work.substitute(symbol ->
                  isResized(symbol, visit) ? Quantity.of(symbol, NOMINAL).times(part) : null),
          visit.callsBack);
    }
    callCounts.computeIfAbsent(
        visit.procedure, _ -> Recurrence.solve(shape, visit.recursiveCalls, Quantity.ONE));
    return bound;
  }

  /** Whether it is the size of an array that some recursive call does not pass on as it is. */
  private boolean isResized(Symbol size, Visit visit) {
    return arraySizes.contains(size)
        && visit.recursiveCalls.stream()
            .filter(call -> call.containsKey(size))
            .map(call -> call.get(size))
            .anyMatch(passed -> passed == null || !passed.formula().equals(Formula.of(size)));
  }

  /** From the symbol of each Int parameter and each parameter's size, to what a call gives it. */
  Map<Symbol, @Nullable Quantity> bind(Procedure procedure, List<Value> arguments) {
    List<Symbol> symbols = parameters.computeIfAbsent(procedure, this::nameParameters);
    Map<Symbol, @Nullable Quantity> given = new LinkedHashMap<>();
    for (Value argument : arguments) {
      if (argument.type() == Type.Scalar.INT) {
        given.put(symbols.get(given.size()), extents.valueOf(argument));
      }
      for (Size size : argument.shape().sizesInside()) {
        given.put(symbols.get(given.size()), extents.of(size));
      }
    }
    return given;
  }

  private List<Symbol> nameParameters(Procedure procedure) {
    List<Symbol> symbols = new ArrayList<>();
    for (Value parameter : procedure.body().parameters()) {
      if (parameter.type() == Type.Scalar.INT) {
        extents.learnValue(parameter, fresh(symbols));
      }
      for (Size size : parameter.shape().sizesInside()) {
        Quantity symbol = fresh(symbols);
        arraySizes.add(symbols.getLast());
        extents.learn(size, () -> symbol);
      }
    }
    return symbols;
  }

  private Quantity fresh(List<Symbol> symbols) {
    symbols.add(new Symbol(PARAMETER + symbolsMade++, Symbol.Kind.SIZE));
    return Quantity.of(symbols.getLast(), NOMINAL);
  }
}
