package fan.plan.lower;

import fan.plan.Pass;
import fan.plan.Stage;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmts;
import fan.plan.lanes.LaneLoop;
import java.util.ArrayList;
import java.util.List;

/**
 * The loops that send a stretch of a pass's elements through a pipeline: row by row, with a
 * stencil's edges apart from its interior, and in lanes where that can be done. A backward pass
 * counts its elements from the last.
 */
final class Sweep {
  /** A pass over a fixed number of elements up to this, such as a window, has no loop. */
  static final int MOST_UNROLLED = 32;

  private static final int MOST_UNROLLED_STEPS = 400;

  private final Lowering lowering;
  private final Builder builder;
  private final Pipeline pipeline;
  private final Pass pass;
  private final List<Atom> extent;
  private final List<List<Leaf>> inputs;

  /** The setting of {@code lowering} is that of the element functions. */
  Sweep(Lowering lowering, Pipeline pipeline) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.pipeline = pipeline;
    this.pass = pipeline.pass();
    List<Atom> sizes = lowering.sizesOf(pass.inputs().getFirst().array());
    RowTiles tiles = lowering.setting.tiles();
    List<List<Leaf>> arrays =
        pass.inputs().stream()
            .map(input -> lowering.leavesOf(input.array()))
            .map(leaves -> tiles == null ? leaves : tiles.inPanels(pass, leaves))
            .toList();
    boolean flat = sizes.size() == 2 && ignoresRows(arrays);
    this.extent = flat ? List.of(lowering.leaves.product(sizes)) : sizes;
    this.inputs = flat ? arrays.stream().map(this::asOneRow).toList() : arrays;
  }

  /** Whether neither the code nor an error needs an element's row and column. */
  private boolean ignoresRows(List<List<Leaf>> arrays) {
    return lowering.routines.fidelity != Fidelity.WRITTEN_ORDER
        && arrays.stream().flatMap(List::stream).allMatch(Leaf.Dense.class::isInstance)
        && pass.stages().stream()
            .noneMatch(stage -> stage instanceof Stage.Map map && map.indexed());
  }

  private List<Leaf> asOneRow(List<Leaf> grid) {
    return grid.stream()
        .map(Leaf.Dense.class::cast)
        .<Leaf>map(leaf ->
            new Leaf.Dense(
                leaf.kind(),
                leaf.buffer(),
                leaf.offset(),
                Stmts.join(extent, Stmts.drop(2, leaf.sizes()))))
        .toList();
  }

  static boolean unrolls(Pass pass, Atom count) {
    return count instanceof Constant fixed
        && fixed.bits() <= MOST_UNROLLED
        && fixed.bits() * Workload.lengthOf(pass) <= MOST_UNROLLED_STEPS
        && !Workload.contains(pass, step -> step instanceof Pass || Workload.loops(step));
  }

  /** All the elements, of which there are few. */
  List<Atom> unrolled(int count, List<Atom> start) {
    List<Atom> state = start;
    for (int position = 0; position < count; position++) {
      Atom at = Constant.index(position);
      Atom width = extent.getLast();
      List<Atom> row = extent.size() == 1 ? List.of() : List.of(op(Op.QUOTIENT, at, width));
      Atom column = extent.size() == 1 ? at : op(Op.REMAINDER, at, width);
      state = new Row(row, inputs).element(lowering, column, state, false);
    }
    return state;
  }

  /** The elements between two row-major positions. */
  List<Atom> over(Atom from, Atom to, List<Atom> start) {
    if (extent.size() == 1) {
      return row(List.of(), from, to, start);
    }
    Atom width = extent.getLast();
    Atom lastRow = op(Op.QUOTIENT, op(Op.SUBTRACT, to, Constant.ONE), width);
    boolean whole = from.is(0) && to.equals(lowering.leaves.product(extent));
    return builder.loop(
        op(Op.QUOTIENT, from, width),
        whole ? extent.getFirst() : op(Op.ADD, lastRow, Constant.ONE),
        Constant.ONE,
        start,
        (row, state) -> {
          Atom first = op(Op.MULTIPLY, row, width);
          return row(
              List.of(row),
              whole ? Constant.ZERO : op(Op.MAX, op(Op.SUBTRACT, from, first), Constant.ZERO),
              whole ? width : op(Op.MIN, op(Op.SUBTRACT, to, first), width),
              state);
        });
  }

  /** The element at one position, in one dimension. */
  List<Atom> one(Atom position, List<Atom> state) {
    return new Row(List.of(), inputs).element(lowering, position, state, false);
  }

  /** Some columns of the row at an index, which is empty in one dimension. */
  List<Atom> row(List<Atom> row, Atom from, Atom to, List<Atom> start) {
    Row plain = new Row(row, inputs);
    Atom before = Constant.ZERO;
    Atom after = Constant.ZERO;
    List<List<Leaf>> inside = new ArrayList<>();
    for (List<Leaf> input : inputs) {
      inside.add(new ArrayList<>());
      for (Leaf leaf : input) {
        Leaf.Interior interior = leaf instanceof Leaf.View view ? view.interior : null;
        if (interior != null && interior.axes() == extent.size()) {
          before = op(Op.MAX, before, interior.before());
          after = op(Op.MAX, after, interior.after());
          inside.getLast().add(interior.windows());
        } else {
          inside.getLast().add(leaf);
        }
      }
    }
    if (lowering.setting.spread() == Setting.Spread.NOTHING || pass.isBackward()) {
      return plain.loop(from, to, start);
    }
    if (inside.equals(inputs)) {
      return plain.fastLoop(from, to, start);
    }
    Atom left = op(Op.MIN, op(Op.MAX, from, before), to);
    Atom right = op(Op.MAX, left, op(Op.MIN, to, op(Op.SUBTRACT, extent.getLast(), after)));
    List<Atom> state = plain.plainLoop(from, left, start, false);
    state = new Row(row, inside).fastLoop(left, right, state);
    return plain.plainLoop(right, to, state, false);
  }

  /** Loops along the last axis. */
  private final class Row {
    private final List<Atom> row;
    private final List<List<Leaf>> sources;

    Row(List<Atom> row, List<List<Leaf>> sources) {
      this.row = row;
      this.sources = sources;
    }

    List<Atom> element(Lowering around, Atom column, List<Atom> state, boolean later) {
      List<Atom> index = Stmts.join(row, List.of(column));
      Atom position = Constant.ZERO;
      for (int axis = 0; axis < index.size(); axis++) {
        if (pass.isBackward()) {
          Atom last = op(Op.SUBTRACT, extent.get(axis), Constant.ONE);
          index.set(axis, op(Op.SUBTRACT, last, index.get(axis)));
        }
        position = op(Op.ADD, op(Op.MULTIPLY, position, extent.get(axis)), index.get(axis));
      }
      return pipeline.element(around, sources, new Pipeline.Place(index, position, later), state);
    }

    List<Atom> fastLoop(Atom from, Atom to, List<Atom> start) {
      LaneLoop.Totals totals =
          pipeline.scans().isEmpty() ? pipeline.collector().inLanes(lowering, start) : null;
      if (totals == null) {
        RowTiles tiles = lowering.setting.tiles();
        Atom first = tiles != null && tiles.areOf(pass) ? inTiles(tiles, from, to) : from;
        return loop(first, to, start);
      }
      List<Atom> reached =
          new LaneAttempt(lowering, pass, from, to, totals)
              .write((lane, column, state) -> element(lane, column, state, false));
      return reached == null
          ? loop(from, to, start)
          : plainLoop(reached.getFirst(), to, Stmts.drop(1, reached), false);
    }

    /** Gives the index that it got to. */
    private Atom inTiles(RowTiles tiles, Atom from, Atom to) {
      Lowering shared = lowering.inner(lowering.setting.with(tiles, tiles.rows()));
      return tiles.write(
          from, to, sources, (own, i) -> new Row(row, own).element(shared, i, List.of(), false));
    }

    /** Takes the first element apart if it can, so that the loop need not ask whether one came. */
    List<Atom> loop(Atom from, Atom to, List<Atom> start) {
      boolean asks =
          pass.operators().stream()
              .anyMatch(op -> new OperatorFacts(op.function()).neutral == null);
      if (!asks
          || start.isEmpty()
          || start.getFirst().is(1)
          || pipeline.filters()
          || Workload.contains(pass, step -> step instanceof Pass || Workload.loops(step))) {
        return plainLoop(from, to, start, false);
      }
      return builder.choose(
          op(Op.LESS, from, to),
          () -> {
            List<Atom> first = element(lowering, from, start, false);
            return plainLoop(op(Op.ADD, from, Constant.ONE), to, first, true);
          },
          () -> start);
    }

    List<Atom> plainLoop(Atom from, Atom to, List<Atom> start, boolean later) {
      boolean slow = Workload.contains(pass, Workload::isLong);
      return builder.loop(
          from,
          to,
          Constant.ONE,
          start,
          (column, state) -> {
            if (slow) {
              builder.effect(Op.POLL);
            }
            return element(lowering, column, state, later);
          });
    }
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
