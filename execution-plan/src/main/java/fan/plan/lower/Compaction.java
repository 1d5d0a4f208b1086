package fan.plan.lower;

import fan.plan.Pass;
import fan.plan.Stage;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.lanes.LaneLoop;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A filter whose result is stored, in two sweeps with no branch on the data. The first marks and
 * counts what is kept, in lanes. The second fills an array of just that length.
 */
public final class Compaction {
  /** How many elements have been kept, and the position after the last of them. */
  private static final List<Atom> NONE_KEPT = List.of(Constant.whole(0), Constant.whole(0));

  private final Lowering lowering;
  private final Builder builder;
  private final Pass pass;
  private final Atom count;
  private final Atom marks;

  /** The setting of {@code lowering} is that of the code in a block. */
  Compaction(Lowering lowering, Pass pass, Atom count) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.pass = pass;
    this.count = count;
    this.marks = builder.op(Op.ALLOCATE, Kind.BOOLS, count);
  }

  /** Whether it stores scalars, and has one filter, as its last stage, and no scan. */
  public static boolean suits(Pass pass) {
    return StoreOutlet.compacts(pass)
        && pass.operators().isEmpty()
        && pass.stages().getLast() instanceof Stage.Filter
        && mapsOf(pass).stream().allMatch(Stage.Map.class::isInstance)
        && Form.areScalars(Form.of(pass.sink().arguments()));
  }

  private static List<Stage> mapsOf(Pass pass) {
    return pass.stages().subList(0, pass.stages().size() - 1);
  }

  List<Leaf> write(Atom blockSize, Atom shared) {
    Atom blocks = builder.dividedUp(count, blockSize);
    Slots kept = new Slots(builder, Builder.kinds(NONE_KEPT), blocks);
    builder.inBlocks(
        count,
        blockSize,
        shared,
        block ->
            kept.set(
                block.getFirst(),
                sweep(pass.stages(), new Marker()).over(block.get(1), block.getLast(), NONE_KEPT)));
    Atom total =
        builder
            .loop(
                Constant.ZERO,
                blocks,
                Constant.ONE,
                List.of(Constant.whole(0)),
                (block, before) -> {
                  List<Atom> own = kept.get(block);
                  kept.set(block, List.of(before.getFirst(), own.getLast()));
                  return List.of(builder.op(Op.ADD, before.getFirst(), own.getFirst()));
                })
            .getFirst();
    List<Atom> length = List.of(lowering.leaves.clamped(total, count));
    Storage storage =
        new Storage(lowering, pass.results().getFirst(), length, pass.origin().span());
    builder.inBlocks(
        count, blockSize, shared, block -> fill(storage, block.get(1), kept.get(block.getFirst())));
    return storage.finish(length);
  }

  /** Stores every element up to the last one kept. What is dropped, the next element overwrites. */
  private void fill(Storage storage, Atom from, List<Atom> kept) {
    Collector filler =
        (element, position, state, _) -> {
          Atom place = state.getFirst();
          storage.put(place, element.leavesOf(pass.sink().arguments()));
          Atom marked = builder.op(Op.LOAD, Kind.BOOL, marks, position);
          return List.of(
              builder.op(
                  Op.ADD, place, builder.op(Op.SELECT, marked, Constant.ONE, Constant.ZERO)));
        };
    List<Atom> _ =
        sweep(mapsOf(pass), filler)
            .over(
                from,
                builder.convert(Kind.INDEX, kept.getLast()),
                List.of(builder.convert(Kind.INDEX, kept.getFirst())));
  }

  private Sweep sweep(List<Stage> stages, Collector collector) {
    return new Sweep(lowering, new Pipeline(pass, stages, List.of(), collector));
  }

  private final class Marker implements Collector {
    @Override
    public List<Atom> around(Atom position, List<Atom> state, UnaryOperator<List<Atom>> stages) {
      Atom keep = stages.apply(List.of(Constant.FALSE)).getFirst();
      builder.effect(Op.STORE, marks, position, keep);
      Atom one = Constant.whole(1);
      Atom after = builder.op(Op.ADD, builder.convert(Kind.LONG, position), one);
      return List.of(
          builder.op(Op.ADD, state.getFirst(), builder.op(Op.SELECT, keep, one, Constant.whole(0))),
          builder.op(Op.SELECT, keep, after, state.getLast()));
    }

    @Override
    public List<Atom> take(Lowering element, Atom position, List<Atom> state, boolean later) {
      return List.of(Constant.TRUE);
    }

    @Override
    public LaneLoop.Totals inLanes(Lowering at, List<Atom> state) {
      return new LaneLoop.Totals(
          state,
          NONE_KEPT,
          (a, b) ->
              List.of(
                  builder.op(Op.ADD, a.getFirst(), b.getFirst()),
                  builder.op(Op.MAX, a.getLast(), b.getLast())));
    }
  }
}
