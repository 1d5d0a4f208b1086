package fan.plan.lower;

import fan.language.source.Span;
import fan.plan.Grain;
import fan.plan.Pass;
import fan.plan.Schedule;
import fan.plan.Stage;
import fan.plan.TaskGrain;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import fan.plan.lanes.LaneLoop;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/** A map that makes tasks: a farm, a pipe, or the calls for a problem's parts. */
final class TaskPass {
  private static final int PIECE = 512;

  /** A longer task is cut down to a multiple of this, which fills its vectors. */
  private static final int FULL_LANES = 32;

  private final Lowering lowering;
  private final Builder builder;
  private final Pass pass;
  private final Schedule schedule;
  private final List<Atom> extent;
  private final Atom count;

  TaskPass(Lowering lowering, Pass pass) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.pass = pass;
    this.schedule = pass.schedule();
    this.extent = lowering.sizesOf(pass.inputs().getFirst().array());
    this.count = lowering.leaves.product(extent);
  }

  /** The elements in one task of a pass that {@link Pass#isChunked}. */
  static Atom chunkOf(Lowering lowering, Pass pass, Atom count) {
    Value chunk = Objects.requireNonNull(pass.schedule().chunk());
    return lowering.builder.op(
        Op.MAX, lowering.leaves.clamped(lowering.atomOf(chunk), count), Constant.ONE);
  }

  /** Whether threads take part: as the program says, or else as {@code otherwise} does. */
  static Atom shared(Lowering lowering, Pass pass, Atom count, Atom otherwise) {
    Value threshold = pass.schedule().threshold();
    if (threshold != null) {
      return lowering.builder.op(
          Op.LESS_OR_EQUAL,
          lowering.builder.convert(Kind.REAL, lowering.atomOf(threshold)),
          lowering.builder.convert(Kind.REAL, count));
    }
    return pass.schedule().chunk() == null ? otherwise : Constant.TRUE;
  }

  List<Leaf> lower() {
    Atom each = new Workload(lowering).perElement(pass);
    Atom work = builder.op(Op.MULTIPLY, builder.convert(Kind.REAL, count), each);
    boolean parts = schedule.kind() == Schedule.Kind.TASKS;
    Atom large =
        parts || !lowering.routines.lanes
            ? Constant.FALSE
            : builder.op(
                Op.OR,
                lowering.setting.large(),
                builder.op(Op.LESS_OR_EQUAL, Constant.real(Grain.WORK_FOR_LANES), work));
    Lowering inside = lowering.inner(lowering.setting.alone().largeIf(large).with(null, 1));
    Atom size = sizeFor(each);
    Atom wanted =
        parts || lowering.setting.spread() == Setting.Spread.THREADS
            ? Constant.TRUE
            : Primitives.wantsTasks(builder);
    Atom shared = parts ? Constant.TRUE : builder.op(Op.AND, wanted, isWorthSharing(work));
    return schedule.kind() == Schedule.Kind.PIPE
        ? pipe(inside, size, shared)
        : farm(inside, size, shared);
  }

  /** How it is cut where tasks are wanted: see {@link fan.plan.Probe#before}. */
  List<Atom> cut() {
    Atom each = new Workload(lowering).perElement(pass);
    Atom work = builder.op(Op.MULTIPLY, builder.convert(Kind.REAL, count), each);
    return List.of(sizeFor(each), isWorthSharing(work), Constant.FALSE);
  }

  private Atom sizeFor(Atom workPerElement) {
    if (pass.isChunked() || schedule.kind() == Schedule.Kind.TASKS) {
      return pass.isChunked() ? chunkOf(lowering, pass, count) : Constant.ONE;
    }
    Atom worthwhile =
        builder.convert(
            Kind.INDEX,
            builder.op(Op.DIVIDE, Constant.real(TaskGrain.LEAST_WORK_IN_A_TASK), workPerElement));
    Atom most =
        Workload.contains(pass, Workload::loops)
            ? builder.op(Op.QUOTIENT, count, Constant.index(TaskGrain.FEWEST_TASKS))
            : count;
    Atom least =
        builder.op(
            Op.MAX, builder.dividedUp(count, Constant.index(TaskGrain.MOST_TASKS)), Constant.ONE);
    Atom size = builder.op(Op.MAX, builder.op(Op.MIN, worthwhile, most), least);
    Atom whole = builder.op(Op.AND, size, Constant.index(-FULL_LANES));
    return builder.op(Op.SELECT, builder.op(Op.EQUAL, whole, Constant.ZERO), size, whole);
  }

  /** Work that depends on data is taken to be worth it. */
  private Atom isWorthSharing(Atom work) {
    Atom worthwhile =
        Workload.contains(pass, Workload::loops)
            ? Constant.TRUE
            : builder.op(Op.LESS_OR_EQUAL, Constant.real(Grain.WORK_FOR_THREADS), work);
    return shared(lowering, pass, count, worthwhile);
  }

  private List<Leaf> farm(Lowering inside, Atom size, Atom shared) {
    StoreOutlet outlet = new StoreOutlet(lowering, pass, extent);
    Pipeline pipeline = new Pipeline(pass, pass.stages(), List.of(), outlet);
    Atom task =
        builder.block(block -> sweep(new Sweep(inside, pipeline), block.get(1), block.getLast()));
    Value estimates = schedule.estimates();
    Atom order =
        estimates == null
            ? new Constant(Kind.REALS, 0)
            : lowering
                .leaves
                .copyOf(lowering.leavesOf(estimates).getFirst(), pass.origin().span())
                .buffer();
    builder.effect(Op.FORK, task, count, size, shared, order);
    return outlet.finish(List.of());
  }

  /**
   * The JIT compiles vector code well only once it has been called often, so a chunk goes in
   * pieces.
   */
  private void sweep(Sweep sweep, Atom from, Atom to) {
    if (!pass.isChunked()) {
      List<Atom> _ = sweep.over(from, to, List.of());
      return;
    }
    Atom piece = Constant.index(PIECE);
    builder.each(
        builder.dividedUp(builder.op(Op.SUBTRACT, to, from), piece),
        number -> {
          Atom first = builder.op(Op.ADD, from, builder.op(Op.MULTIPLY, number, piece));
          Atom length = builder.op(Op.MIN, piece, builder.op(Op.SUBTRACT, to, first));
          List<Atom> _ = sweep.over(first, builder.op(Op.ADD, first, length), List.of());
        });
  }

  /** Between two stages is a ring with room for the elements of a full queue. */
  private List<Leaf> pipe(Lowering inside, Atom size, Atom shared) {
    Span place = pass.origin().span();
    List<Stage> stages = pass.stages();
    Storage storage = new Storage(lowering, pass.results().getFirst(), extent, place);
    Atom full =
        builder.op(
            Op.MULTIPLY, builder.convert(Kind.LONG, size), Constant.whole(TaskGrain.QUEUE_LENGTH));
    Atom room = lowering.leaves.clamped(full, count);
    List<Slots> rings =
        stages.subList(1, stages.size()).stream()
            .map(stage -> new Slots(builder, Form.packed(Form.of(stage.arguments())), room))
            .toList();
    Atom tasks = builder.op(Op.ALLOCATE, Kind.HANDLES, Constant.index(stages.size()));
    for (int number = 0; number < stages.size(); number++) {
      Stage stage = stages.get(number);
      Slots before = number == 0 ? null : rings.get(number - 1);
      Slots after = number == rings.size() ? null : rings.get(number);
      Atom task =
          builder.block(block -> {
            Atom first = builder.op(Op.REMAINDER, block.get(1), room);
            inStage(
                inside,
                block.get(1),
                block.getLast(),
                (element, position) -> {
                  Atom slot =
                      builder.op(Op.ADD, first, builder.op(Op.SUBTRACT, position, block.get(1)));
                  List<Leaf> given =
                      before == null
                          ? inputAt(position)
                          : Leaves.unpack(Form.of(stage.arguments()), before.getSettled(slot));
                  List<Leaf> made = element.apply(stage.function(), given);
                  if (after == null) {
                    storage.put(position, made);
                  } else {
                    after.set(slot, lowering.leaves.pack(made, place));
                  }
                });
          });
      builder.effect(Op.STORE, tasks, Constant.index(number), task);
    }
    builder.effect(Op.PIPE, tasks, count, size, shared, Constant.index(TaskGrain.QUEUE_LENGTH));
    rings.stream()
        .flatMap(ring -> ring.buffers().stream())
        .filter(ring -> ring.kind() != Kind.HANDLES)
        .forEach(ring -> builder.effect(Op.RECYCLE, ring));
    return storage.finish(extent);
  }

  /** One stage for some positions, in lanes as far as that goes. */
  private void inStage(Lowering inside, Atom from, Atom to, BiConsumer<Lowering, Atom> element) {
    boolean scalars =
        pass.stages().stream()
            .allMatch(
                stage -> Form.areScalars(Form.of(Stmts.join(stage.arguments(), stage.results()))));
    List<Atom> reached =
        scalars
            ? new LaneAttempt(inside, pass, from, to, LaneLoop.Totals.NONE)
                .write((lane, position, none) -> {
                  element.accept(lane, position);
                  return none;
                })
            : null;
    builder.each(
        reached == null ? from : reached.getFirst(),
        to,
        Constant.ONE,
        position -> element.accept(inside, position));
  }

  private List<Leaf> inputAt(Atom position) {
    List<Atom> index =
        extent.size() == 1
            ? List.of(position)
            : List.of(
                builder.op(Op.QUOTIENT, position, extent.getLast()),
                builder.op(Op.REMAINDER, position, extent.getLast()));
    return lowering.leaves.at(lowering.leavesOf(pass.inputs().getFirst().array()), index);
  }
}
