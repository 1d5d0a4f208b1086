package fan.plan.lower;

import fan.language.data.Fault;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Range;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import fan.plan.kernel.Var;
import fan.plan.lanes.NoLanes;
import fan.plan.lanes.StretchLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One block of a pass whose elements must stay in order, cut into a stretch for each lane. A block
 * that is short, or that lanes cannot do, is one stretch.
 */
public final class Stretches {
  /** A shorter block does not repay the totals of its stretches. */
  public static final int FEWEST_ELEMENTS = 512;

  private final Lowering lowering;
  private final Builder builder;
  private final Pass pass;
  private final Atom from;
  private final Atom to;
  private final Atom lanes;
  private final Atom count;

  /** What lanes do of each stretch, after its first element. */
  private final Atom steps;

  Stretches(Lowering lowering, Pass pass, Atom from, Atom to) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.pass = pass;
    this.from = from;
    this.to = to;
    this.lanes = Constant.index(lowering.routines.unit.lanes);
    Atom elements = op(Op.SUBTRACT, to, from);
    Atom enough = op(Op.LESS_OR_EQUAL, Constant.index(FEWEST_ELEMENTS), elements);
    Atom cut = suit(pass) ? op(Op.AND, lowering.setting.large(), enough) : Constant.FALSE;
    this.count = op(Op.SELECT, cut, lanes, Constant.ONE);
    Atom each = op(Op.SUBTRACT, op(Op.QUOTIENT, elements, lanes), Constant.ONE);
    this.steps = op(Op.MULTIPLY, op(Op.QUOTIENT, each, lanes), lanes);
  }

  /** Whether a parallel pass has its lanes go along stretches, if its element code allows lanes. */
  public static boolean suit(Pass pass) {
    boolean ordered =
        switch (pass.sink()) {
          case Sink.Reduce reduce ->
              pass.operators().size() > 1 || !Accumulator.commutes(reduce.operator());
          case Sink.Store _ -> !pass.operators().isEmpty() && !pass.filters();
          default -> false;
        };
    return ordered
        && pass.domain().sizes().size() == 1
        && pass.inputs().stream().allMatch(input -> Form.areScalars(Form.of(input.element())))
        && Form.areScalars(Form.of(pass.sink().arguments()))
        && pass.operators().stream()
            .allMatch(op -> Form.areScalars(Form.of(op.function().results())))
        && !Workload.contains(pass, step -> step instanceof Pass || Workload.loops(step));
  }

  /** How many there are. */
  Atom count() {
    return count;
  }

  /** Room for atoms like these for each stretch. */
  Slots slotsLike(List<Atom> atoms) {
    return new Slots(builder, Builder.kinds(atoms), count);
  }

  /**
   * Sends each stretch through the pipeline from its own start, and gives the collector's states.
   */
  Slots sweep(Pipeline pipeline, Function<Atom, List<Atom>> start) {
    Sweep sweep = new Sweep(lowering, pipeline);
    List<Atom> like = start.apply(Constant.ZERO);
    int ofScans = pipeline.scans().stream().mapToInt(scan -> scan.kinds().size()).sum();
    Slots states = slotsLike(like);
    Slots ends = slotsLike(Stmts.drop(ofScans, like));
    boolean inAnyOrder = ofScans == 0 && pipeline.collector().inLanes(lowering, like) != null;
    Atom done = inAnyOrder ? Constant.ZERO : tryLanes(sweep, pipeline, start, states);
    builder.each(
        count,
        stretch -> {
          List<Atom> state =
              builder.choose(
                  op(Op.EQUAL, done, Constant.ZERO),
                  () -> start.apply(stretch),
                  () -> states.get(stretch));
          Atom next = op(Op.ADD, stretch, Constant.ONE);
          Atom end = op(Op.SELECT, op(Op.EQUAL, next, count), to, firstOf(next));
          ends.set(
              stretch,
              pipeline.settle(
                  lowering, sweep.over(op(Op.ADD, firstOf(stretch), done), end, state)));
        });
    return ends;
  }

  /** An odd length also keeps the stretches out of each other's way in the cache. */
  private Atom firstOf(Atom stretch) {
    return op(Op.ADD, from, op(Op.MULTIPLY, stretch, op(Op.ADD, steps, Constant.ONE)));
  }

  /** Gives how many elements of each stretch the states then hold. */
  private Atom tryLanes(
      Sweep sweep, Pipeline pipeline, Function<Atom, List<Atom>> start, Slots states) {
    List<Atom> none = List.of(Constant.ZERO);
    try {
      return builder
          .choose(
              op(Op.LESS, Constant.ONE, count),
              () -> {
                // After one element no total is empty, and the lanes need not ask.
                builder.each(lanes, i -> states.set(i, sweep.one(firstOf(i), start.apply(i))));
                return builder.attempt(none, () -> List.of(inLanes(pipeline, states)));
              },
              () -> none)
          .getFirst();
    } catch (NoLanes scalar) {
      return Constant.ZERO;
    }
  }

  private Atom inLanes(Pipeline pipeline, Slots states) {
    Lowering lane = lowering.inner(lowering.setting.with(Setting.Spread.NOTHING));
    Var position = builder.parameter(Kind.INDEX, Range.SIZES);
    Body every = builder.body(List.of(position), _ -> valuesAt(lane, position));
    Body read =
        new Body(
            every.parameters(), every.statements(), every.results().stream().distinct().toList());
    List<Value> stored =
        pipeline.collector() instanceof Tally ? List.of() : pass.sink().arguments();
    StretchLoop.Code code =
        new StretchLoop.Code(
            read,
            step(lane, pipeline, states.kinds(), every.results(), stored),
            store(lane, pipeline.collector(), stored),
            pass.isBackward());
    Atom size = lowering.sizesOf(pass.inputs().getFirst().array()).getFirst();
    List<Atom> firsts =
        IntStream.range(0, lowering.routines.unit.lanes)
            .mapToObj(i -> op(Op.ADD, firstOf(Constant.index(i)), Constant.ONE))
            .map(first -> pass.isBackward() ? op(Op.SUBTRACT, size, first) : first)
            .toList();
    Slots positions = slotsLike(List.of(Constant.whole(0)));
    for (int i = 0; i < firsts.size(); i++) {
      Atom first = op(Op.SUBTRACT, firsts.get(i), pass.isBackward() ? Constant.ONE : Constant.ZERO);
      positions.set(Constant.index(i), List.of(builder.convert(Kind.LONG, first)));
    }
    new StretchLoop(builder, code, Site.of(Fault.OVERFLOW, pass.origin().span()))
        .write(firsts, steps, Stmts.join(positions.buffers(), states.buffers()));
    return op(Op.ADD, steps, Constant.ONE);
  }

  /** Each leaf of each input. */
  private List<Atom> valuesAt(Lowering lane, Atom position) {
    List<Atom> values = new ArrayList<>();
    for (Pass.Input input : pass.inputs()) {
      values.addAll(Leaves.atoms(lane.leaves.at(lane.leavesOf(input.array()), List.of(position))));
    }
    return values;
  }

  /** Its state is the position, and then that of the pipeline. */
  private Body step(
      Lowering lane, Pipeline pipeline, List<Kind> kinds, List<Atom> values, List<Value> stored) {
    List<Atom> distinct = values.stream().distinct().toList();
    Var at = builder.parameter(Kind.LONG, Range.SIZES);
    List<Var> state = builder.parameters(kinds);
    List<Var> given = distinct.stream().map(v -> builder.parameter(v.kind(), v.range())).toList();
    List<Atom> own =
        values.stream().<Atom>map(value -> given.get(distinct.indexOf(value))).toList();
    Collector collector =
        stored.isEmpty()
            ? pipeline.collector()
            : (element, _, _, _) -> Leaves.atoms(element.leavesOf(stored));
    Pipeline handing = new Pipeline(pass, pipeline.stages(), pipeline.scans(), collector);
    return builder.body(
        Stmts.flatten(List.of(builder.parameters(List.of(Kind.INDEX)), List.of(at), state, given)),
        _ -> {
          Lowering element = lane.inner(lane.setting);
          element.bind(
              pass.inputs().stream().flatMap(input -> input.element().stream()).toList(),
              Leaves.singles(own));
          Atom position = builder.convert(Kind.INDEX, at);
          Pipeline.Place place =
              new Pipeline.Place(List.of(position), position, !pipeline.filters());
          Atom next = op(Op.ADD, at, Constant.whole(pass.isBackward() ? -1 : 1));
          return Stmts.join(
              List.of(next), handing.element(element, List.of(), place, List.copyOf(state)));
        });
  }

  private Body store(Lowering lane, Collector collector, List<Value> stored) {
    Var position = builder.parameter(Kind.INDEX, Range.SIZES);
    return builder.body(
        Stmts.join(List.of(position), builder.parameters(Form.packed(Form.of(stored)))),
        all -> {
          Lowering element = lane.inner(lane.setting);
          element.bind(stored, Leaves.singles(Stmts.drop(1, all)));
          return stored.isEmpty() ? List.of() : collector.take(element, position, List.of(), true);
        });
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
