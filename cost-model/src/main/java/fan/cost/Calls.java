package fan.cost;

import fan.cost.Pricing.Place;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The cost of calling a procedure. Its body is priced once, in terms of its parameters' sizes and
 * values; a recursion is solved by {@link Recurrence}; each call then fills in its arguments.
 */
final class Calls {
  /** What a parameter stands for until a call says. Formulas are read at this value. */
  private static final double NOMINAL = 1024;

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
    return summaryOf(procedure, place)
        .substitute(
            symbol ->
                given.containsKey(symbol) && given.get(symbol) == null
                    ? unknowns.argumentOf(procedure.name())
                    : given.get(symbol));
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
    Quantity bound =
        visit.calledBackIndirectly
            ? null
            : Recurrence.solve(
                RecursionShape.of(visit.procedure, extents), visit.recursiveCalls, work);
    return bound != null ? bound : unknowns.callsOf(visit.procedure).times(work);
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
        extents.learn(size, () -> symbol);
      }
    }
    return symbols;
  }

  private Quantity fresh(List<Symbol> symbols) {
    symbols.add(new Symbol("#" + symbolsMade++, Symbol.Kind.SIZE));
    return Quantity.of(symbols.getLast(), NOMINAL);
  }
}
