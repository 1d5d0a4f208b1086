package fan.plan.lower;

import fan.language.size.Size;
import fan.plan.Block;
import fan.plan.Grain;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Range;
import fan.plan.kernel.Stmt;
import fan.plan.kernel.Stmts;
import fan.plan.lanes.Jam;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Register tiles for a map of a map of a reduction, such as a matrix product or all distances
 * between two sets of points, after Goto and van de Geijn (2008). Several rows are done together,
 * so that they share what they load of the inner map's matrix, and that matrix is first copied into
 * panels, so that lanes across it read memory in order.
 */
public final class RowTiles {
  private static final int MOST_STEPS = 16;

  /** Strips are a multiple of this wide, so that two or three vectors at a time fill them. */
  private static final int STRIP_UNIT = 3 * Op.PANEL_WIDTH;

  private static final Atom WIDTH = Constant.index(Op.PANEL_WIDTH);

  /** Copying several together reads a longer run of each row. */
  private static final int PANELS_AT_ONCE = 8;

  private final Lowering lowering;
  private final Builder builder;
  private final Leaves leaves;
  private final Pass outer;
  private final Atom shared;
  private final int rows;
  private final int depth;
  private final Map<Matrix, Atom> packed = new HashMap<>();

  /** The part of the inner map that the code being written does; null for all of it. */
  private @Nullable List<Atom> strip;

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
    this.rows = lowering.routines.unit.tileRows;
    this.lowering = lowering;
    this.depth = builder.depth();
  }

  /** Whether each of its elements goes over a matrix, with a total for each row or column. */
  public static boolean packs(Pass pass) {
    return innerPasses(pass).anyMatch(RowTiles::reducesEach);
  }

  private static Stream<Pass> innerPasses(Pass pass) {
    return Steps.blocks(pass).stream()
        .map(Block::steps)
        .flatMap(List::stream)
        .filter(Pass.class::isInstance)
        .map(Pass.class::cast);
  }

  /** Whether it is also done several rows at a time. */
  public static boolean suit(Pass pass) {
    return isPlainMap(pass)
        && innerPasses(pass).anyMatch(inner -> reducesEach(inner) && isPlainMap(inner))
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
    boolean total =
        pass.sink() instanceof Sink.Reduce reduce
            && pass.operators().size() == 1
            && pass.domain().sizes().size() == 1
            && reduce.operator().associativity().holds()
            && Accumulator.commutes(reduce.operator());
    return (isPlainMap(pass) || total)
        && Workload.isLong(pass)
        && Form.areScalars(Form.of(pass.sink().arguments()))
        && Workload.contains(pass, RowTiles::isLongReduction);
  }

  private static boolean isLongReduction(Step step) {
    return step instanceof Pass pass && pass.sink() instanceof Sink.Reduce && Workload.isLong(pass);
  }

  @SuppressWarnings("ReferenceEquality")
  boolean areOf(Pass pass) {
    return pass == outer && suit(pass);
  }

  int rows() {
    return rows;
  }

  /**
   * Writes the code for one row in tiles, and gives the row after them.
   *
   * @param element writes that code, given the pass's inputs and the row's index
   */
  Atom write(
      Atom from, Atom to, List<List<Leaf>> inputs, BiConsumer<List<List<Leaf>>, Atom> element) {
    TileRows block = new TileRows(lowering, rows, from, to);
    Stmts.flatten(inputs).forEach(leaf -> block.copy(leaf, outer.origin().span()));
    Supplier<Body> row =
        () ->
            builder.body(
                Stream.generate(() -> builder.parameter(Kind.INDEX, Range.SIZES)).limit(3).toList(),
                at -> {
                  UnaryOperator<Leaf> own = leaf -> block.inTile(leaf, at.get(1), at.getLast());
                  element.accept(
                      inputs.stream().map(input -> input.stream().map(own).toList()).toList(),
                      at.getFirst());
                  return List.of();
                });
    return inStrips(from, block, row);
  }

  private Atom inStrips(Atom from, TileRows block, Supplier<Body> row) {
    Pass inner = innerPasses(outer).findFirst().orElseThrow();
    List<Size> sizes = inner.inputs().getFirst().array().shape().sizesInside();
    Atom columns = lowering.atomFor(sizes.getFirst());
    Atom length = lowering.atomFor(sizes.getLast());
    if (columns == null || length == null || sizes.size() != 2 || !givesOnly(inner)) {
      return inTiles(from, block, row.get());
    }
    Atom count = builder.convert(Kind.INDEX, columns);
    Atom room = Constant.index(lowering.routines.unit.cachedBytes / Long.BYTES / STRIP_UNIT);
    Atom units = builder.op(Op.QUOTIENT, room, builder.convert(Kind.INDEX, length));
    Atom width =
        builder.op(
            Op.MULTIPLY, builder.op(Op.MAX, units, Constant.ONE), Constant.index(STRIP_UNIT));
    return builder
        .loop(
            Constant.ZERO,
            builder.dividedUp(count, width),
            Constant.ONE,
            List.of(from),
            (number, _) -> {
              Atom first =
                  builder.op(Op.MAX, builder.op(Op.MULTIPLY, number, width), Constant.ZERO);
              strip =
                  List.of(
                      first,
                      builder.op(
                          Op.ADD,
                          first,
                          builder.op(Op.MIN, width, builder.op(Op.SUBTRACT, count, first))));
              Body part = row.get();
              strip = null;
              return List.of(inTiles(from, block, part));
            })
        .getFirst();
  }

  /**
   * Whether the inner map's array goes straight into the result, so that it may be made in parts.
   */
  private boolean givesOnly(Pass inner) {
    Stage stage = outer.stages().getFirst();
    return outer.stages().size() == 1
        && stage.results().equals(outer.sink().arguments())
        && stage.function().results().equals(inner.results())
        && stage.function().steps().getLast().results().equals(inner.results());
  }

  /** The first element that a pass inside is to do, and the one after its last. */
  List<Atom> rangeOf(Pass pass, Atom count) {
    return strip != null && reducesEach(pass) ? strip : List.of(Constant.ZERO, count);
  }

  /** The code takes a row's index, its tile's number, and its place in that tile. */
  private Atom inTiles(Atom from, TileRows block, Body row) {
    if (Stmts.count(row, Stmt.Attempt.class::isInstance) == 0) {
      return from;
    }
    block.each((tile, first) ->
        Jam.write(
            builder,
            row,
            IntStream.range(0, rows)
                .mapToObj(Constant::index)
                .map(i -> List.of(builder.op(Op.ADD, first, i), tile, i))
                .toList()));
    return block.end;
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
        || Stmts.join(List.of(stored.buffer(), stored.offset()), stored.sizes()).stream()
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
    List<Atom> sizes = sizesOf(matrix);
    return builder.op(
        Op.ADD,
        builder.op(Op.PANEL, element, sizes.getLast(), sizes.getFirst()),
        builder.op(Op.MULTIPLY, along, WIDTH));
  }

  private Atom pack(Matrix matrix) {
    Atom count = sizesOf(matrix).getFirst();
    Atom length = sizesOf(matrix).getLast();
    Atom panels = builder.dividedUp(count, WIDTH);
    List<Atom> sizes = List.of(panels, length, WIDTH);
    Leaf.Dense packed = leaves.allocate(matrix.stored().kind(), sizes, outer.origin().span());
    builder.inBlocks(
        panels,
        Constant.index(PANELS_AT_ONCE),
        builder.op(
            Op.AND,
            shared,
            builder.op(
                Op.LESS, Constant.index((int) Grain.LEAST_WORK_IN_A_BLOCK), leaves.product(sizes))),
        block ->
            builder.each(
                length,
                along ->
                    builder.each(
                        block.get(1),
                        block.getLast(),
                        Constant.ONE,
                        panel ->
                            copy(
                                matrix,
                                panel,
                                along,
                                leaves.slot(packed, List.of(panel, along))))));
    return packed.buffer();
  }

  /**
   * One row of one panel. In a matrix that is narrower than a panel, the first column fills it up.
   */
  private void copy(Matrix matrix, Atom panel, Atom along, Leaf.Dense row) {
    Atom end =
        builder.op(
            Op.SELECT,
            builder.op(Op.EQUAL, panel, Constant.ZERO),
            sizesOf(matrix).getFirst(),
            builder.op(Op.MULTIPLY, panel, WIDTH));
    Atom first = builder.op(Op.SUBTRACT, end, WIDTH);
    Supplier<List<Atom>> oneByOne =
        () -> {
          builder.each(
              WIDTH,
              i -> {
                Atom element = builder.op(Op.MAX, builder.op(Op.ADD, first, i), Constant.ZERO);
                List<Atom> index =
                    matrix.transposed() ? List.of(along, element) : List.of(element, along);
                leaves.copy(leaves.at(matrix.stored(), index), leaves.slot(row, List.of(i)));
              });
          return List.of();
        };
    Supplier<List<Atom>> atOnce =
        () -> {
          Atom offset = leaves.offsetOf(matrix.stored(), List.of(along, first));
          builder.effect(
              Op.COPY, row.buffer(), row.offset(), matrix.stored().buffer(), offset, WIDTH);
          return List.of();
        };
    builder.choose(
        matrix.transposed() ? builder.op(Op.LESS_OR_EQUAL, WIDTH, end) : Constant.FALSE,
        atOnce,
        oneByOne);
  }
}
