package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;

import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.cost.machine.Parameter;
import fan.language.size.Shape;
import fan.language.tree.Expr;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Value;
import java.util.List;

/**
 * Table 1 of the paper, and the same reasoning for the skeletons that it leaves out. Arrays are
 * spread over the processors in blocks, scalars are on all of them, and a message of {@code k}
 * words takes {@code ts + k * tw}.
 */
final class MessagePassing implements Pricing {
  private final Extents extents;
  private final Quantity p;
  private final Quantity ts;
  private final Quantity tw;
  private final Quantity tcopy;
  private final Quantity tstore;

  MessagePassing(Machine machine, Extents extents) {
    this.extents = extents;
    this.p = machine.quantity(Parameter.P);
    this.ts = machine.quantity(Parameter.TS);
    this.tw = machine.quantity(Parameter.TW);
    this.tcopy = machine.quantity(Parameter.TCOPY);
    // Where it is 0 it stays out of the formulas, which are then the paper's.
    this.tstore = machine.get(Parameter.TSTORE) == 0 ? ZERO : machine.quantity(Parameter.TSTORE);
  }

  @Override
  public Price ofSimple(Step step, Place place) {
    boolean top = place.hasTheMachine();
    return switch (step) {
      case Step.Compute _ -> Price.of(ONE);
      case Step.Index index ->
          Price.of(top ? butterfly(extents.wordsIn(index.results()), ZERO) : ONE);
      case Step.Arrange view when top -> Price.of(costOf(view));
      case Step.Scatter scatter -> {
        Quantity writes = extents.countOf(scatter.updates());
        yield Price.of(top ? writes.sharedAmong(p).plus(exchange(scatter.updates())) : writes);
      }
      case Step.Sort sort when top -> ofSort(sort.array());
      case Step.Sort sort -> Price.of(sorting(extents.countOf(sort.array())));
      default -> Price.of(ZERO);
    };
  }

  private Quantity costOf(Step.Arrange view) {
    Value result = view.result();
    return switch (view.skeleton()) {
      case PAIR -> wordsInABlockOf(result).times(tcopy);
      case COPY -> gathering(view.operands().stream().filter(Value::isArray).toList());
      case PART, PART_CLAMP, PART_FILL -> ts.times(2).plus(wordsInTheHaloOf(view).times(tw));
      case REVERSE, SLICE -> message(wordsInABlockOf(result));
      case TRANSPOSE -> exchange(result);
      case APPEND ->
          view.operands().size() > 1 ? exchange(result) : wordsInABlockOf(result).times(tcopy);
      default -> ZERO;
    };
  }

  /** A grid is spread by rows, so its halo is whole rows. */
  private Quantity wordsInTheHaloOf(Step.Arrange part) {
    Value array = part.operands().getLast();
    Shape.Array window = (Shape.Array) ((Shape.Array) part.result().shape()).element();
    List<Quantity> dimensions = extents.dimensionsOf(array);
    return extents
        .of(window.sizes().getFirst())
        .minus(ONE)
        .times(dimensions.size() == 2 ? dimensions.getLast() : ONE)
        .times(extents.wordsInAnElementOf(array));
  }

  /** Bringing whole arrays to every processor: the table's {@code copy}. */
  private Quantity gathering(List<Value> arrays) {
    Quantity words = Quantity.sum(arrays.stream().map(this::wordsInABlockOf).toList());
    return arrays.isEmpty() ? ZERO : p.times(ts).plus(words.times(p.minus(ONE)).times(tw).over(p));
  }

  /** Every processor sends a part of its block to every other. */
  private Quantity exchange(Value array) {
    return p.times(ts).plus(wordsInABlockOf(array).times(tw));
  }

  /** Quicksort on a hypercube: each sorts its block, then merges with {@code log p} partners. */
  private Price ofSort(Value array) {
    Quantity block = extents.countOf(array).sharedAmong(p);
    Quantity work = sorting(block);
    Quantity talk = butterfly(wordsInABlockOf(array), block);
    return new Price(work.plus(talk), boundOf(work, talk));
  }

  private static Quantity sorting(Quantity count) {
    return count.times(count.log());
  }

  private Quantity wordsInABlockOf(Value array) {
    return extents.countOf(array).sharedAmong(p).times(extents.wordsInAnElementOf(array));
  }

  private Quantity message(Quantity words) {
    return ts.plus(words.times(tw));
  }

  private Quantity butterfly(Quantity words, Quantity workInAPhase) {
    return p.log().times(message(words).plus(workInAPhase));
  }

  @Override
  public Quantity ofOperations(Quantity count) {
    return count;
  }

  @Override
  public Quantity ofCall(boolean jumps) {
    return ZERO;
  }

  /** The dearer branch. An {@code if} is free, but an {@code and} or {@code or} is an operation. */
  @Override
  public Branching ofChoice(
      Step.Choose choice, Quantity whenTrue, Quantity whenFalse, Place place) {
    Quantity share = whenFalse.ifAbove(whenTrue, ZERO, ONE);
    return new Branching(
        share, ONE.minus(share), choice.origin().expr() instanceof Expr.Operation ? ONE : ZERO);
  }

  @Override
  public Place placeInside(Step.Loop loop, Place place) {
    return place;
  }

  @Override
  public Quantity ofLoop(Step.Loop loop, Quantity trips, Quantity work, Place place) {
    return ZERO;
  }

  @Override
  public Price ofRearrangement(Step.Rearrange view, Quantity each, Place place) {
    Quantity count = extents.countOf(view.array());
    return Price.of(
        place.hasTheMachine()
            ? count.sharedAmong(p).times(each).plus(exchange(view.array()))
            : count.times(each));
  }

  @Override
  public Place placeInside(Pass pass, Place place) {
    return Place.ELEMENT;
  }

  @Override
  public Price ofPass(Sweep sweep, Place place) {
    Quantity whole = sweep.sink().total();
    for (Load load : sweep.stages()) {
      whole = whole.plus(load.total());
    }
    if (!place.hasTheMachine()) {
      return Price.of(whole);
    }
    Quantity gathering = gathering(Reads.capturedArrays(sweep.pass()));
    if (!sweep.pass().isParallel()) {
      Quantity handingOn = p.minus(ONE).times(message(wordsCarriedBy(sweep.pass())));
      Quantity stores = storing(sweep.pass()).plus(storingInTurn(sweep));
      return new Price(whole.plus(stores).plus(handingOn).plus(gathering), "running in order");
    }
    Quantity work = sweep.sink().count().sharedAmong(p).times(sweep.sink().each());
    work = work.plus(storing(sweep.pass()));
    Quantity talk = gathering.plus(combining(sweep));
    for (int each = 0; each < sweep.stages().size(); each++) {
      Load load = sweep.stages().get(each);
      Stage stage = sweep.pass().stages().get(each);
      Quantity local = load.count().sharedAmong(p).times(load.each());
      work = work.plus(stage instanceof Stage.Scan ? local.times(2) : local);
      if (stage instanceof Stage.Scan) {
        talk = talk.plus(butterfly(extents.wordsIn(stage.results()), load.each().times(2)));
      }
    }
    return new Price(work.plus(talk), boundOf(work, talk));
  }

  /** On Spark, each block in turn stores a scan to find the value that it hands on. */
  private Quantity storingInTurn(Sweep sweep) {
    Quantity words = ZERO;
    for (int each = 0; each < sweep.stages().size(); each++) {
      if (sweep.pass().stages().get(each) instanceof Stage.Scan scan) {
        words = words.plus(sweep.stages().get(each).count().times(extents.wordsIn(scan.results())));
      }
    }
    return words.times(tstore);
  }

  /** For one block. */
  private Quantity storing(Pass pass) {
    boolean stores = pass.sink() instanceof Sink.Store || pass.sink() instanceof Sink.Append;
    return stores ? wordsInABlockOf(pass.results().getFirst()).times(tstore) : ZERO;
  }

  /** What the processors must agree on once each has swept its block. */
  private Quantity combining(Sweep sweep) {
    Pass pass = sweep.pass();
    Quantity operator = sweep.sink().each();
    return switch (pass.sink()) {
      case Sink.Reduce _ -> butterfly(extents.wordsIn(pass.results()), operator);
      case Sink.Histogram _ ->
          butterfly(
              extents.wordsIn(pass.results()),
              extents.countOf(pass.results().getFirst()).times(operator));
      // A scan of the counts tells each processor where its elements go.
      case Sink.Store _ when pass.filters() -> butterfly(ONE, Quantity.of(2));
      case Sink.Append _ -> butterfly(ONE, Quantity.of(2));
      case Sink.Store _, Sink.Discard _ -> ZERO;
    };
  }

  private Quantity wordsCarriedBy(Pass pass) {
    Quantity words = pass.sink() instanceof Sink.Store ? ZERO : extents.wordsIn(pass.results());
    for (Stage stage : pass.stages()) {
      words = stage instanceof Stage.Scan ? words.plus(extents.wordsIn(stage.results())) : words;
    }
    return words;
  }

  private static String boundOf(Quantity work, Quantity talk) {
    return talk.value() > work.value() ? "communication" : "computation";
  }
}
