package fan.plan.lower;

import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.lanes.LaneLoop;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores the elements, or discards them. After a filter its state is how many there have been. */
final class StoreOutlet implements Outlet, Collector {
  private final Builder builder;
  private final Pass pass;
  private final List<Atom> extent;
  private final @Nullable Storage storage;

  StoreOutlet(Lowering lowering, Pass pass, List<Atom> extent) {
    this.builder = lowering.builder;
    this.pass = pass;
    this.extent = extent;
    this.storage =
        pass.sink() instanceof Sink.Store
            ? new Storage(lowering, pass.results().getFirst(), extent, pass.origin().span())
            : null;
  }

  /** Whether an element's place depends on how many were kept before it. */
  static boolean compacts(Pass pass) {
    return pass.sink() instanceof Sink.Store && pass.filters();
  }

  @Override
  public Collector whole() {
    return this;
  }

  @Override
  public List<Atom> start() {
    return compacts(pass) ? new Tally.Count().empty() : List.of();
  }

  @Override
  public List<Atom> take(Lowering element, Atom position, List<Atom> state, boolean later) {
    if (storage != null) {
      Atom place = compacts(pass) ? builder.convert(Kind.INDEX, state.getFirst()) : position;
      storage.put(place, element.leavesOf(pass.sink().arguments()));
    }
    return compacts(pass) ? new Tally.Count().take(element, position, state, later) : state;
  }

  @Override
  public void direct(Stage.Map stage, Lowering function, Atom position) {
    List<Value> stored = pass.sink().arguments();
    Storage target = storage;
    if (target == null || pass.filters() || function.routines.fidelity == Fidelity.WRITTEN_ORDER) {
      return;
    }
    for (Step step : stage.function().steps()) {
      if (!(step instanceof Pass inner && inner.sink() instanceof Sink.Store && !inner.filters())) {
        continue;
      }
      Value made = inner.results().getFirst();
      List<Value> returned = stage.function().results();
      if (Collections.frequency(returned, made) != 1) {
        continue;
      }
      Value result = stage.results().get(returned.indexOf(made));
      if (Collections.frequency(stored, result) == 1) {
        int first = Form.of(stored.subList(0, stored.indexOf(result))).size();
        function.destinations.put(
            made, (leaf, sizes) -> target.slot(first + leaf, position, sizes));
      }
    }
  }

  @Override
  public LaneLoop.@Nullable Totals inLanes(Lowering at, List<Atom> state) {
    boolean scalars = Form.areScalars(Form.of(pass.sink().arguments()));
    return scalars && !compacts(pass) ? LaneLoop.Totals.NONE : null;
  }

  @Override
  public Parts inParts(Atom blocks) {
    Slots counts =
        new Slots(builder, Builder.kinds(start()), builder.op(Op.ADD, blocks, Constant.ONE));
    counts.set(Constant.ZERO, start());
    return new Parts() {
      @Override
      public void block(Lowering at, Atom block, Atom from, Atom to, Sweeper sweeper) {
        List<Atom> kept = sweeper.sweep(StoreOutlet.this, from, to);
        counts.set(builder.op(Op.ADD, block, Constant.ONE), kept);
      }

      @Override
      public List<Atom> empty() {
        return start();
      }

      @Override
      public List<Atom> gather() {
        return counts.get(blocks);
      }
    };
  }

  @Override
  public List<Leaf> finish(List<Atom> state) {
    if (storage == null) {
      return List.of();
    }
    return storage.finish(
        compacts(pass) ? List.of(builder.convert(Kind.INDEX, state.getFirst())) : extent);
  }
}
