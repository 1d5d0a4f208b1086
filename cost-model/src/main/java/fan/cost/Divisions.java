package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;

import fan.cost.Pricing.Place;
import fan.cost.Pricing.Price;
import fan.cost.formula.Formula;
import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import fan.cost.machine.Overheads;
import fan.language.size.Shape;
import fan.language.tree.Expr;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Planner;
import fan.plan.Procedure;
import fan.plan.Schedule;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The work and the span of a {@code divcon} or a tournament. Where the parts are a fraction of
 * their problem, the levels of the tree are summed as in the master theorem; where they are smaller
 * by a constant, {@link Recurrence} bounds it; otherwise the number of problems is an unknown.
 */
final class Divisions {
  /** A part that is a smaller share of its problem, such as quicksort's pivot, is not counted. */
  private static final double LEAST_SHARE = 0.01;

  /** Caches make work seem to grow a little faster with the size than it does. */
  private static final double ROUNDING = 0.1;

  /** A value at which a parameter shows whether the work depends on it. */
  private static final double FAR = 1 << 20;

  private final Unknowns unknowns;
  private final Extents extents;
  private final Calls calls;
  private final TaskCosts tasks;
  private final Function<Block, Quantity> costOf;
  private final Map<Procedure, Division> open = new HashMap<>();
  private final SortedMap<Integer, Cutoff> cutoffs = new TreeMap<>();

  /** {@code costOf} prices a block on one processor. */
  Divisions(Unknowns unknowns, Calls calls, TaskCosts tasks, Function<Block, Quantity> costOf) {
    this.unknowns = unknowns;
    this.extents = tasks.extents();
    this.calls = calls;
    this.tasks = tasks;
    this.costOf = costOf;
  }

  /** A call for a part is free here, as the call for the whole pays for the tree. */
  Price priceOf(Step.Call call, Place place) {
    Procedure procedure = call.procedure();
    Map<Symbol, @Nullable Quantity> given = calls.bind(procedure, call.arguments());
    Division division = open.get(procedure);
    if (division != null) {
      division.parts.add(given);
      division.learnResults(call);
      return Price.of(ZERO);
    }
    division = new Division(call, given);
    open.put(procedure, division);
    TaskCosts.Tree tree = division.tree();
    open.remove(procedure);
    division.learnResults(call);
    Cutoff cutoff = division.cutoff();
    if (cutoff != null) {
      cutoffs.merge(procedure.number(), cutoff, (a, b) -> a.size() <= b.size() ? a : b);
    }
    if (!place.hasTheMachine()) {
      return Price.of(tree.work());
    }
    boolean small = cutoff != null && cutoff.isInferred() && tree.work().value() < cutoff.grain();
    return division.schedule == null || small
        ? TaskCosts.onOneProcessor(tree.work())
        : tasks.ofTree(tree);
  }

  /** Of those that have been priced, and that leave it to the runtime. */
  List<Cutoff> cutoffs() {
    return List.copyOf(cutoffs.values());
  }

  /** One call for a whole problem. */
  private final class Division {
    final List<Map<Symbol, @Nullable Quantity>> parts = new ArrayList<>();

    /** That of its tasks; null if it makes none. */
    @Nullable Schedule schedule;

    private final Step.Call call;
    private final Block body;
    private final Step.Choose trivial;

    /** The parameters of the problem that is being priced. */
    private Map<Symbol, @Nullable Quantity> whole;

    /** The work of a trivial problem, and that of another without its parts. */
    private Quantity leaf = ZERO;

    private Quantity node = ZERO;

    Division(Step.Call call, Map<Symbol, @Nullable Quantity> whole) {
      this.call = call;
      this.whole = whole;
      this.body = call.procedure().body();
      this.trivial = (Step.Choose) body.steps().getLast();
    }

    /** A tournament's total is as long as its elements together. */
    void learnResults(Step.Call of) {
      Calls.learnResults(extents, of.arguments(), of.results());
      List<Value> solved = trivial.whenTrue().results();
      boolean tournament = ((Expr.Call) call.procedure().source()).skeleton().combines();
      Quantity from = extents.valueOf(of.arguments().getFirst());
      Quantity to = extents.valueOf(of.arguments().getLast());
      for (int i = 0; i < solved.size() && tournament && from != null && to != null; i++) {
        Value element = solved.get(i);
        if (of.results().get(i).shape() instanceof Shape.Array total) {
          extents.learn(
              total.sizes().getFirst(),
              () -> extents.dimensionsOf(element).getFirst().times(to.minus(from)));
        }
      }
      if (open.containsKey(call.procedure())) {
        extents.learn(of.results(), solved);
      }
    }

    TaskCosts.Tree tree() {
      Quantity test =
          costOf.apply(
              new Block(List.of(), body.steps().subList(0, body.steps().size() - 1), List.of()));
      leaf = test.plus(costOf.apply(trivial.whenTrue()));
      Block dividing = withoutTasks(trivial.whenFalse());
      node = test.plus(costOf.apply(dividing));
      TaskCosts.Tree bounded = bounded(RecursionShape.of(call.procedure(), extents));
      // Where each problem that is divided has so many parts, one in so many problems is divided.
      Quantity mean = leaf.plus(node.over(partsIn(dividing)));
      return bounded != null
          ? bounded
          : ofWork(unknowns.ofAllCalls(call.procedure(), part -> scaled(mean, part), false), false);
    }

    private Quantity partsIn(Block dividing) {
      for (Step step : dividing.steps()) {
        if (step instanceof Pass pass
            && pass.stages().stream()
                .flatMap(stage -> stage.function().steps().stream())
                .anyMatch(each -> call.procedure().equals(Steps.procedure(each)))) {
          return pass.stages().stream()
              .filter(Stage.Filter.class::isInstance)
              .map(filter -> unknowns.yieldOf(filter.origin().span()))
              .reduce(extents.countOf(pass.domain()), Quantity::times)
              .orGreater(ONE);
        }
      }
      return ONE;
    }

    private TaskCosts.@Nullable Tree bounded(RecursionShape shape) {
      for (Quantity measure : shape.measures()) {
        List<Double> shares = sharesOf(measure);
        if (!shares.isEmpty()) {
          return shrinking(measure, shares);
        }
      }
      Quantity bound =
          parts.isEmpty() ? null : Recurrence.solve(shape, parts, node.orGreater(leaf));
      return bound == null ? null : ofWork(bound, shape.branching() == 1);
    }

    private TaskCosts.Tree ofWork(Quantity bound, boolean chain) {
      Quantity work = scaled(bound, ONE);
      Quantity span = chain ? work : scaled(node.orGreater(leaf), ONE).orLess(work);
      return new TaskCosts.Tree(work, span, ONE, words());
    }

    /** After {@link #tree}. Null if it makes no tasks, or the program gives a threshold. */
    @Nullable Cutoff cutoff() {
      if (schedule == null || schedule.threshold() != null || schedule.size() == null) {
        return null;
      }
      double grain = Overheads.of(tasks.machine()).grain();
      RecursionShape shape = RecursionShape.of(call.procedure(), extents);
      Set<Symbol> changing = new HashSet<>(whole.keySet());
      changing.removeIf(each -> isKept(each) && whole.get(each) != null);
      double size = Cutoff.NONE;
      for (ProblemSize way :
          ProblemSize.of(schedule.size(), body, shape.measures(), changing, extents)) {
        Quantity work =
            size == Cutoff.NONE && !givesArraysToExterns()
                ? workBy(way, shape.branching(), changing)
                : null;
        size = work == null ? size : way.sizeFor(work, grain);
      }
      return new Cutoff(call.procedure().number(), call.origin().expr(), size, grain);
    }

    /** An extern's cost is one number, whatever the sizes of those. */
    private boolean givesArraysToExterns() {
      List<Step> steps = new ArrayList<>();
      Planner.withProcedures(body).forEachStep(steps::add);
      return steps.stream()
          .anyMatch(step ->
              step instanceof Step.Extern extern
                  && extern.arguments().stream().anyMatch(Value::isArray));
    }

    /**
     * The work of a problem in terms of its measure alone. Null where it rests on a guess or on the
     * problem's other parameters, since a cut-off that is too high leaves processors idle.
     */
    private @Nullable Quantity workBy(ProblemSize way, int branching, Set<Symbol> changing) {
      Map<Symbol, @Nullable Quantity> near = way.problem(whole, changing, 0);
      Map<Symbol, @Nullable Quantity> far = way.problem(whole, changing, FAR);
      for (Quantity own : List.of(node, leaf)) {
        double there = own.substitute(far::get).value();
        if (!(Math.abs(own.substitute(near::get).value() - there) <= LEAST_SHARE * there)) {
          return null;
        }
      }
      Map<Symbol, @Nullable Quantity> given = whole;
      whole = near;
      TaskCosts.Tree tree = bounded(new RecursionShape(branching, List.of(way.measure())));
      whole = given;
      return tree == null
              || tree.work().symbols().keySet().stream()
                  .anyMatch(each -> !each.equals(ProblemSize.MEASURE) && unknowns.isGuessed(each))
          ? null
          : tree.work();
    }

    /** Both branches of the choice to make tasks do the same work, so the plain one is priced. */
    private Block withoutTasks(Block divided) {
      if (!divided.steps().isEmpty() && divided.steps().getLast() instanceof Step.Choose fork) {
        for (Step step : fork.whenTrue().steps()) {
          if (step instanceof Pass pass && pass.schedule().kind() == Schedule.Kind.TASKS) {
            schedule = pass.schedule();
            return fork.whenFalse();
          }
        }
      }
      return divided;
    }

    /** The share of a measure that each part has; none unless each has a fraction of it. */
    private List<Double> sharesOf(Quantity measure) {
      List<Double> shares = new ArrayList<>();
      boolean filtered = false;
      for (Map<Symbol, @Nullable Quantity> part : parts) {
        if (measure.symbols().keySet().stream()
            .anyMatch(symbol ->
                whole.containsKey(symbol)
                    && (whole.get(symbol) == null || part.get(symbol) == null))) {
          return List.of();
        }
        double share = growthOf(measure.substitute(part::get)) / growthOf(measure);
        if (!(growthOf(measure) > 0 && share < 1 - LEAST_SHARE)) {
          return List.of();
        }
        shares.addAll(share < LEAST_SHARE ? List.of() : List.of(share));
        filtered |=
            measure.substitute(part::get).symbols().keySet().stream()
                .anyMatch(each -> each.kind() == Symbol.Kind.YIELD);
      }
      // Filters that share a guessed yield are taken to sort the elements into parts.
      double most = filtered && shares.size() > 1 ? 1.0 / shares.size() : 1;
      return shares.stream().map(share -> Math.min(share, most)).toList();
    }

    private double growthOf(Quantity measure) {
      return scaled(measure, Quantity.of(2)).value() - scaled(measure, ONE).value();
    }

    /** For the whole problem, with the parameters that its parts change multiplied by a factor. */
    private Quantity scaled(Quantity quantity, Quantity factor) {
      return quantity.substitute(symbol -> {
        if (!whole.containsKey(symbol)) {
          return null;
        }
        Quantity given = whole.get(symbol);
        return given == null
            ? unknowns.argumentOf(call.procedure().name())
            : isKept(symbol) ? given : given.times(factor);
      });
    }

    private boolean isKept(Symbol parameter) {
      return parts.stream()
          .map(part -> part.get(parameter))
          .allMatch(passed -> passed != null && passed.formula().equals(Formula.of(parameter)));
    }

    private TaskCosts.Tree shrinking(Quantity measure, List<Double> shares) {
      int branches = shares.size();
      double share = shares.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
      Quantity base = scaled(ZERO.minus(measure), ZERO).orGreater(ONE);
      Quantity size = scaled(measure, ONE).plus(base).orGreater(base);
      Quantity depth = size.log().minus(base.log()).times(-Math.log(2) / Math.log(share));
      boolean partitions = Math.abs(branches * share - 1) < LEAST_SHARE;
      Quantity leaves =
          branches == 1 ? ONE : partitions ? size.over(base) : depth.asPowerOf(branches);
      Quantity nodes = branches == 1 ? depth : leaves.minus(ONE).times(1.0 / (branches - 1));
      Quantity solving = scaled(leaf, base.over(size));
      Quantity fixed = scaled(node, ZERO);
      Quantity top = scaled(node, ONE).minus(fixed);
      double degree =
          Math.log(
                  Math.max(scaled(node, Quantity.of(share)).value() - fixed.value(), 0)
                      / top.value())
              / Math.log(share);
      double falls =
          Math.pow(share, Double.isFinite(degree) ? Math.max(1, Math.floor(degree + ROUNDING)) : 1);
      // A level half way down stands for all, as most fit in a cache that the top does not.
      double middle = Math.sqrt(base.value() / size.value());
      boolean even = partitions && falls == share;
      Quantity level =
          even ? scaled(node, Quantity.of(middle)).minus(fixed).times(1 / middle) : top;
      Quantity work =
          nodes
              .times(fixed)
              .plus(level.times(levels(branches * falls, depth)))
              .plus(leaves.times(solving));
      Quantity span = depth.times(fixed).plus(top.times(1 / (1 - falls))).plus(solving);
      Quantity threshold = tasks.numberIn(schedule == null ? null : schedule.threshold());
      if (threshold == null) {
        return new TaskCosts.Tree(work, span.orLess(work), depth.times(2), words());
      }
      Quantity pieces = size.over(threshold.orGreater(ONE)).times(branches).orLess(leaves);
      Quantity made = threshold.ifAbove(size, ZERO, pieces.times(2));
      Quantity longest = threshold.ifAbove(size, work, span.plus(work.over(pieces)).orLess(work));
      return new TaskCosts.Tree(
          work, longest, made.over(tasks.p()), threshold.ifAbove(size, ZERO, words()));
    }

    /** The sum of a work of 1 at the top that each level multiplies by {@code growth}. */
    private static Quantity levels(double growth, Quantity depth) {
      return Math.abs(growth - 1) < LEAST_SHARE
          ? depth
          : growth < 1
              ? Quantity.of(1 / (1 - growth)).orLess(depth)
              : depth.asPowerOf(growth).minus(ONE).times(1 / (growth - 1));
    }

    /** Those of the whole problem, and as many again for its result. */
    private Quantity words() {
      return extents.wordsIn(call.arguments()).times(2);
    }
  }
}
