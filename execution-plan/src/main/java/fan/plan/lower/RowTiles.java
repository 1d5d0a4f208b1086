package fan.plan.lower;

import fan.language.source.Span;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmt;
import fan.plan.kernel.Stmts;
import fan.plan.lanes.Jam;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * Register tiles for a map of a map of a reduction, such as a matrix product or all distances
 * between two sets of points, after Goto and van de Geijn (2008). Several rows are done together,
 * so that they share what they load of the inner map's matrix, and that matrix is first copied into
 * panels, so that lanes across it read memory in order.
 */
final class RowTiles {
  static final int ROWS = 4;

  private static final int MOST_STEPS = 16;

  private final Builder builder;
  private final Leaves leaves;
  private final Pass outer;
  private final Atom shared;
  private final int depth;
  private final Map<Matrix, Atom> packed = new HashMap<>();

  /** Stored elements, whose columns are the inner map's elements if it is {@code transposed}. */
  private record Matrix(Leaf.Dense stored, boolean transposed) {}

  /**
   * The panels are made where {@code lowering} is now, on threads if the pass is {@code shared}.
   */
  RowTiles(Lowering lowering, Pass outer, Atom shared) {
    this.builder = lowering.builder;
    this.leaves = lowering.leaves;
    this.outer = outer;
    this.shared = shared;
    this.depth = builder.depth();
  }

  static boolean suit(Pass pass) {
    return isPlainMap(pass)
        && Steps.blocks(pass).stream()
            .map(Block::steps)
            .flatMap(List::stream)
            .anyMatch(step -> step instanceof Pass inner && reducesEach(inner))
        && Workload.count(pass, _ -> true) <= MOST_STEPS
        && Workload.count(pass, step -> step instanceof Pass) == 2
        && !Workload.contains(pass, step -> Workload.loops(step) && !(step instanceof Pass));
  }

  private static boolean isPlainMap(Pass pass) {
    return pass.sink() instanceof Sink.Store
        && pass.operators().isEmpty()
        && !pass.filters()
        && pass.domain().sizes().size() == 1;
  }

  private static boolean reducesEach(Pass pass) {
    return isPlainMap(pass)
        && Workload.isLong(pass)
        && Form.areScalars(Form.of(pass.sink().arguments()))
        && Workload.contains(pass, RowTiles::isLongReduction);
  }

  private static boolean isLongReduction(Step step) {
    return step instanceof Pass pass && pass.sink() instanceof Sink.Reduce && Workload.isLong(pass);
  }

  @SuppressWarnings("ReferenceEquality")
  boolean areOf(Pass pass) {
    return pass == outer;
  }

  /** Writes the code for one row for as many whole tiles as fit, and gives the row after them. */
  Atom write(Atom from, Atom to, Body row) {
    if (Stmts.count(row, Stmt.Attempt.class::isInstance) == 0) {
      return from;
    }
    Atom rows = Constant.index(ROWS);
    Atom end =
        builder.op(
            Op.SUBTRACT, to, builder.op(Op.REMAINDER, builder.op(Op.SUBTRACT, to, from), rows));
    builder.loop(
        from,
        end,
        rows,
        List.of(),
        (first, _) -> {
          List<List<Atom>> indices =
              IntStream.range(0, ROWS)
                  .mapToObj(i -> List.of(builder.op(Op.ADD, first, Constant.index(i))))
                  .toList();
          return Jam.write(builder, row, indices).getFirst();
        });
    return end;
  }

  /** The leaves of a pass's input, with those in panels that are the same matrix for every row. */
  List<Leaf> inPanels(Pass reader, List<Leaf> input) {
    return reducesEach(reader) ? input.stream().map(this::inPanels).toList() : input;
  }

  private Leaf inPanels(Leaf leaf) {
    Leaf.Dense stored =
        leaf instanceof Leaf.View view
            ? view.transposed
            : leaf instanceof Leaf.Dense dense ? dense : null;
    if (stored == null
        || stored.sizes().size() != 2
        || !stored.offset().is(0)
        || Stmts.join(List.of(stored.buffer()), stored.sizes()).stream()
            .anyMatch(atom -> atom.depth() > depth)) {
      return leaf;
    }
    Matrix matrix = new Matrix(stored, leaf instanceof Leaf.View);
    if (!packed.containsKey(matrix)) {
      builder.at(depth, () -> packed.put(matrix, pack(matrix)));
    }
    Atom panels = packed.getOrDefault(matrix, stored.buffer());
    return leaves.view(
        leaf.kind(),
        leaf.sizes(),
        index ->
            builder.op(
                Op.LOAD, leaf.kind(), panels, position(matrix, index.getFirst(), index.getLast())));
  }

  /** How many elements the inner map has, and how long each is. */
  private static List<Atom> sizesOf(Matrix matrix) {
    return matrix.transposed() ? matrix.stored().sizes().reversed() : matrix.stored().sizes();
  }

  private Atom position(Matrix matrix, Atom element, Atom along) {
    return builder.op(
        Op.ADD,
        builder.op(Op.PANEL, element, sizesOf(matrix).getLast()),
        builder.op(Op.MULTIPLY, along, Constant.index(Op.PANEL_WIDTH)));
  }

  private Atom pack(Matrix matrix) {
    Span place = outer.origin().span();
    Atom count = sizesOf(matrix).getFirst();
    Atom length = sizesOf(matrix).getLast();
    Atom width = Constant.index(Op.PANEL_WIDTH);
    Atom padded = builder.op(Op.MULTIPLY, builder.dividedUp(count, width), width);
    Atom panels = leaves.allocate(matrix.stored().kind(), List.of(padded, length), place).buffer();
    BiConsumer<Atom, Atom> copy =
        (element, along) -> {
          List<Atom> index =
              matrix.transposed() ? List.of(along, element) : List.of(element, along);
          Atom value = leaves.read(matrix.stored(), index);
          builder.effect(Op.STORE, panels, position(matrix, element, along), value);
        };
    builder.inBlocks(
        count,
        width,
        shared,
        block ->
            builder.each(
                length,
                along ->
                    builder.each(
                        block.get(1), block.getLast(), Constant.ONE, i -> copy.accept(i, along))));
    return panels;
  }
}
