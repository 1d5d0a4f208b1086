package fan.cost;

import fan.cost.Pricing.Load;
import fan.cost.Pricing.Place;
import fan.cost.Pricing.Price;
import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.language.size.Shape;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Operator;
import fan.plan.Pass;
import fan.plan.Plan;
import fan.plan.Procedure;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Walks a plan once, works out how often each step runs, and asks a {@link Pricing} what it costs.
 * An element function is priced for the element in the middle, as a balanced schedule averages it.
 */
final class Tally {
  /** What a step costs over all the times that its block's one run runs it. */
  record Entry(Step step, Quantity cost, String bound) {}

  private final Plan plan;
  private final Unknowns unknowns;
  private final Extents extents;
  private final Pricing pricing;
  private final Calls calls;
  private final SizeFlow flow;
  private final TaskCosts tasks;
  private final Divisions divisions;

  private final Map<Type, List<Procedure>> closures = new HashMap<>();

  Tally(Plan plan, Unknowns unknowns, Extents extents, Pricing pricing, Machine machine) {
    this.plan = plan;
    this.unknowns = unknowns;
    this.extents = extents;
    this.pricing = pricing;
    this.flow = new SizeFlow(plan, unknowns, extents);
    this.calls =
        new Calls(
            unknowns,
            extents,
            (b, at) -> costOf(b, at).plus(pricing.ofCall(Calls.areAllLast(b, true))));
    this.tasks = new TaskCosts(machine, extents);
    this.divisions =
        new Divisions(
            unknowns, calls, tasks, b -> costOf(b, Place.ELEMENT).plus(pricing.ofCall(false)));
  }

  List<Entry> entries() {
    for (Value input : plan.main().parameters()) {
      extents.learnFromShape(input);
      input.shape().sizesInside().forEach(extents::of);
    }
    return entriesOf(plan.main(), Place.TOP);
  }

  /** After {@link #entries}. */
  List<Cutoff> cutoffs() {
    return divisions.cutoffs();
  }

  static Quantity sumOf(List<Entry> entries) {
    List<Quantity> costs = new ArrayList<>(entries.size());
    entries.forEach(entry -> costs.add(entry.cost()));
    return Quantity.sum(costs);
  }

  private Quantity costOf(Block block, Place place) {
    return sumOf(entriesOf(block, place));
  }

  private List<Entry> entriesOf(Block block, Place place) {
    List<Entry> entries = new ArrayList<>(block.steps().size());
    for (Step step : block.steps()) {
      switch (step) {
        case Step.Choose choice -> addChoice(choice, place, entries);
        case Step.Loop loop -> addLoop(loop, place, entries);
        default -> {
          Price price = priceOf(step, place);
          entries.add(new Entry(step, price.cost(), price.bound()));
        }
      }
    }
    return entries;
  }

  private Price priceOf(Step step, Place place) {
    return switch (step) {
      case Pass pass when place.hasTheMachine() && TaskCosts.covers(pass) -> {
        Pricing.Sweep sweep = sweepOf(pass, pricing.placeInside(pass, Place.ELEMENT));
        yield pricing.ofTasks(sweep, place, work -> tasks.ofPass(sweep, work));
      }
      case Step.Call call when call.procedure().dividesAndConquers() ->
          divisions.priceOf(call, place);
      case Pass pass -> pricing.ofPass(sweepOf(pass, pricing.placeInside(pass, place)), place);
      case Step.Rearrange view -> {
        flow.learnIndex(view.function().parameters(), view.array());
        yield pricing.ofRearrangement(view, costOf(view.function(), Place.ELEMENT), place);
      }
      case Step.Call call ->
          Price.of(calls.costOf(call.procedure(), call.arguments(), call.results(), place));
      case Step.Close close -> {
        closures
            .computeIfAbsent(close.result().type(), _ -> new ArrayList<>())
            .add(close.procedure());
        yield Price.of(Quantity.ZERO);
      }
      case Step.Invoke invoke -> Price.of(costOfDearestClosure(invoke, place));
      case Step.Reserve reserve -> Price.of(costOfFilling(reserve.cell(), place));
      case Step.Extern extern -> Price.of(pricing.ofOperations(operationsIn(extern)));
      default -> {
        flow.learnFrom(step);
        yield pricing.ofSimple(step, place);
      }
    };
  }

  private Pricing.Sweep sweepOf(Pass pass, Place inside) {
    Value domain = pass.inputs().getFirst().array();
    flow.learnElementsOf(pass);
    Quantity count = extents.countOf(domain);
    Quantity reaching = count;
    List<Load> loads = new ArrayList<>();
    for (Stage stage : pass.stages()) {
      loads.add(new Load(reaching, costOf(stage, domain, inside)));
      if (stage instanceof Stage.Filter) {
        reaching = reaching.times(unknowns.yieldOf(stage.origin().span()));
      }
    }
    return new Pricing.Sweep(
        pass, count, loads, new Load(reaching, costOfSink(pass, reaching, inside)));
  }

  private Quantity costOf(Stage stage, Value domain, Place inside) {
    if (stage instanceof Stage.Scan scan) {
      List<Value> start = scan.start() == null ? scan.arguments() : scan.start();
      return costOf(scan.operator(), start, scan.arguments(), scan.results(), inside);
    }
    Block function = stage.function();
    if (stage instanceof Stage.Map map && map.indexed()) {
      flow.learnIndex(function.parameters(), domain);
    }
    flow.pass(stage.arguments(), function.parameters());
    Quantity cost = costOf(function, inside);
    if (stage instanceof Stage.Map) {
      flow.pass(function.results(), stage.results());
    }
    return cost;
  }

  private Quantity costOfSink(Pass pass, Quantity reaching, Place inside) {
    return switch (pass.sink()) {
      case Sink.Discard _ -> Quantity.ZERO;
      case Sink.Append(List<Value> piece) -> {
        Shape.Array stored = (Shape.Array) pass.results().getFirst().shape();
        extents.learn(
            stored.sizes().getFirst(), () -> reaching.times(extents.countOf(piece.getFirst())));
        yield Quantity.ZERO;
      }
      case Sink.Store(List<Value> element) -> {
        Shape.Array stored = (Shape.Array) pass.results().getFirst().shape();
        extents.learn(stored.sizes().getFirst(), () -> reaching);
        extents.learn(
            stored.element(), new Shape.Tuple(element.stream().map(Value::shape).toList()));
        yield Quantity.ZERO;
      }
      case Sink.Reduce(Operator operator, List<Value> start, List<Value> element) ->
          costOf(operator, start == null ? element : start, element, pass.results(), inside);
      case Sink.Histogram(
              Operator operator,
              List<Value> start,
              Value bins,
              List<Value> element) -> {
        Quantity count = extents.valueOf(bins);
        extents.learn(
            ((Shape.Array) pass.results().getFirst().shape()).sizes().getFirst(),
            () -> count == null ? unknowns.size(pass.origin().span()) : count);
        yield costOf(operator, start, element.subList(1, element.size()), List.of(), inside);
      }
    };
  }

  /** An accumulator whose size changes is taken to keep the size that it starts with. */
  private Quantity costOf(
      Operator operator,
      List<Value> start,
      List<Value> element,
      List<Value> results,
      Place inside) {
    Block function = operator.function();
    extents.learn(function.parameters().subList(0, start.size()), start);
    flow.pass(element, function.parameters());
    extents.learn(results, start);
    return costOf(function, inside);
  }

  private void addChoice(Step.Choose choice, Place place, List<Entry> entries) {
    List<Entry> whenTrue = entriesOf(choice.whenTrue(), place);
    List<Entry> whenFalse = entriesOf(choice.whenFalse(), place);
    Quantity ofTrue = sumOf(whenTrue);
    Quantity ofFalse = sumOf(whenFalse);
    Pricing.Branching branching = pricing.ofChoice(choice, ofTrue, ofFalse, place);
    addScaled(whenTrue, branching.whenTrue(), entries);
    addScaled(whenFalse, branching.whenFalse(), entries);
    entries.add(new Entry(choice, branching.overhead(), ""));
    Block dearer = ofTrue.value() >= ofFalse.value() ? choice.whenTrue() : choice.whenFalse();
    extents.learn(choice.results(), dearer.results());
  }

  private void addLoop(Step.Loop loop, Place place, List<Entry> entries) {
    extents.learn(loop.results(), loop.start());
    List<Value> parameters = loop.body().parameters();
    extents.learn(parameters.subList(0, loop.start().size()), loop.start());
    if (parameters.size() > loop.start().size()) {
      extents.learnValue(parameters.getLast(), middleCounterOf(loop));
    }
    Quantity trips = tripsOf(loop);
    Place inside = pricing.placeInside(loop, place);
    List<Entry> body = entriesOf(loop.body(), inside);
    List<Entry> test = List.of();
    if (loop.test() != null) {
      extents.learn(loop.test().parameters(), loop.start());
      test = entriesOf(loop.test(), inside);
    }
    addScaled(
        test, loop.skeleton() == Skeleton.LOOP_WHILE ? trips.plus(Quantity.ONE) : trips, entries);
    addScaled(body, trips, entries);
    Quantity overhead = pricing.ofLoop(loop, trips, sumOf(body).plus(sumOf(test)), place);
    entries.add(new Entry(loop, overhead, ""));
  }

  private @Nullable Quantity middleCounterOf(Step.Loop loop) {
    Quantity from = extents.valueOf(loop.range().get(0));
    Quantity to = extents.valueOf(loop.range().get(1));
    return from == null || to == null ? null : from.plus(to).times(0.5);
  }

  private Quantity tripsOf(Step.Loop loop) {
    if (loop.skeleton() == Skeleton.LOOP_FOR) {
      Quantity from = extents.valueOf(loop.range().get(0));
      Quantity to = extents.valueOf(loop.range().get(1));
      Quantity step = extents.valueOf(loop.range().get(2));
      if (from != null && to != null && step != null) {
        Quantity span = to.minus(from).plus(Quantity.ONE);
        return span.sharedAmong(step).atLeastZero();
      }
    }
    return unknowns.trips(loop.origin().span());
  }

  private static void addScaled(List<Entry> inner, Quantity times, List<Entry> entries) {
    for (Entry entry : inner) {
      entries.add(new Entry(entry.step(), entry.cost().times(times), entry.bound()));
    }
  }

  private Quantity costOfDearestClosure(Step.Invoke invoke, Place place) {
    Quantity dearest = Quantity.ZERO;
    for (Procedure each : List.copyOf(closures.getOrDefault(invoke.function().type(), List.of()))) {
      dearest = dearest.orGreater(calls.costOf(each, invoke.arguments(), invoke.results(), place));
    }
    return dearest;
  }

  /** A lazy value is charged once, where its cell is made, as though it were always needed. */
  private Quantity costOfFilling(Value cell, Place place) {
    List<Procedure> fillers = new ArrayList<>();
    plan.forEachStep(step -> {
      if (step instanceof Step.Force force && force.cell().equals(cell)) {
        fillers.add(force.procedure());
      }
    });
    return fillers.isEmpty() ? Quantity.ZERO : costOf(fillers.getFirst().body(), place);
  }

  private Quantity operationsIn(Step.Extern call) {
    Calls.learnResults(extents, call.arguments(), call.results());
    return call.function().cost().isPresent()
        ? Quantity.of(call.function().cost().getAsDouble())
        : unknowns.workOf(call.function().name());
  }
}
