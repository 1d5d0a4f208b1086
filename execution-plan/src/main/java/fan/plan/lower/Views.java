package fan.plan.lower;

import fan.language.data.Fault;
import fan.language.source.Span;
import fan.language.tree.Type;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Site;
import fan.plan.kernel.Stmts;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** One arranging skeleton, as checks of its sizes and arithmetic on indices. */
final class Views {
  private final Lowering lowering;
  private final Builder builder;
  private final Leaves leaves;
  private final Step.Arrange step;
  private final Span place;

  Views(Lowering lowering, Step.Arrange step) {
    this.lowering = lowering;
    this.builder = lowering.builder;
    this.leaves = lowering.leaves;
    this.step = step;
    this.place = step.origin().span();
  }

  List<Leaf> lower() {
    return switch (step.skeleton()) {
      case PAIR -> pair();
      case COPY -> copy();
      case IOTA -> iota();
      case SPLIT -> split();
      case JOIN -> join();
      case PART, PART_CLAMP, PART_FILL -> new Windows(lowering, step).lower();
      case APPEND -> append();
      case TRANSPOSE -> transpose();
      case ROWS -> array();
      case GRID -> grid();
      case REVERSE -> reverse();
      case SLICE -> slice();
      case LENGTH -> List.of(new Leaf.Single(builder.convert(Kind.LONG, sizes().getFirst())));
      default -> throw new IllegalArgumentException(step.skeleton() + " is not a view");
    };
  }

  private List<Leaf> pair() {
    List<Atom> sizes = lowering.sizesOf(step.operands().getFirst());
    for (Value other : step.operands()) {
      leaves.requireEqual(sizes, lowering.sizesOf(other), Fault.UNEQUAL_SIZES, place);
    }
    return lowering.leavesOf(step.operands());
  }

  private List<Leaf> copy() {
    List<Atom> sizes = counts();
    return lowering.leavesOf(Stmts.drop(sizes.size(), step.operands())).stream()
        .<Leaf>map(leaf ->
            leaves.view(
                leaf.kind(),
                Stmts.join(sizes, leaf.sizes()),
                index -> leaves.read(leaf, Stmts.drop(sizes.size(), index))))
        .toList();
  }

  private List<Leaf> iota() {
    return indices(lowering, counts());
  }

  /** An array that holds its own indices. */
  static List<Leaf> indices(Lowering lowering, List<Atom> sizes) {
    Builder builder = lowering.builder;
    return IntStream.range(0, sizes.size())
        .<Leaf>mapToObj(axis ->
            lowering.leaves.view(
                Kind.LONG, sizes, index -> builder.convert(Kind.LONG, index.get(axis))))
        .toList();
  }

  /** The first operands, as the sizes of the result. */
  private List<Atom> counts() {
    int rank = ((Type.Array) step.result().type()).rank();
    List<Atom> sizes =
        IntStream.range(0, rank).mapToObj(i -> leaves.checkedSize(number(i), place)).toList();
    leaves.checkedProduct(sizes, place);
    return sizes;
  }

  private List<Leaf> split() {
    List<Atom> sizes = sizes();
    int rank = sizes.size();
    for (int axis = 0; axis < rank; axis++) {
      Atom size = builder.convert(Kind.LONG, sizes.get(axis));
      Atom positive = op(Op.LESS, Constant.whole(0), number(axis));
      Atom divides = op(Op.EQUAL, op(Op.REMAINDER, size, number(axis)), Constant.whole(0));
      builder.check(
          op(Op.AND, positive, divides), Site.of(Fault.SPLIT, place), List.of(size, number(axis)));
    }
    List<Atom> blocks = counts();
    List<Atom> block =
        IntStream.range(0, rank)
            .mapToObj(i -> op(Op.QUOTIENT, sizes.get(i), blocks.get(i)))
            .toList();
    return reindex(
        rank,
        Stmts.join(blocks, block),
        rank == 1,
        index ->
            IntStream.range(0, rank)
                .mapToObj(i ->
                    op(Op.ADD, op(Op.MULTIPLY, index.get(i), block.get(i)), index.get(rank + i)))
                .toList());
  }

  private List<Leaf> join() {
    List<Atom> sizes = twoSizes();
    Atom width = sizes.getLast();
    return reindex(
        2,
        List.of(leaves.checkedProduct(sizes, place)),
        true,
        index ->
            List.of(
                op(Op.QUOTIENT, index.getFirst(), width),
                op(Op.REMAINDER, index.getFirst(), width)));
  }

  private List<Leaf> grid() {
    leaves.checkedProduct(twoSizes(), place);
    return reindex(2, twoSizes(), true, index -> index);
  }

  private List<Leaf> transpose() {
    List<Leaf> transposes = new ArrayList<>();
    for (Leaf leaf : array()) {
      Leaf.View view = reindex(leaves, leaf, 2, twoSizes().reversed(), List::reversed);
      view.transposed = leaf instanceof Leaf.Dense dense ? dense : null;
      transposes.add(view);
    }
    return transposes;
  }

  /** Those of the first two axes, which may be one array's or those of an array of arrays. */
  private List<Atom> twoSizes() {
    Form form = Form.of(step.operands().getLast().type()).getFirst();
    return leaves.visible(array().getFirst().sizes(), form).subList(0, 2);
  }

  private List<Leaf> reverse() {
    Atom last = op(Op.SUBTRACT, sizes().getFirst(), Constant.ONE);
    return reindex(1, sizes(), false, index -> List.of(op(Op.SUBTRACT, last, index.getFirst())));
  }

  private List<Leaf> slice() {
    Atom from = number(0);
    Atom to = number(1);
    Atom length = builder.convert(Kind.LONG, sizes().getFirst());
    Atom ordered =
        op(Op.AND, op(Op.LESS_OR_EQUAL, Constant.whole(0), from), op(Op.LESS_OR_EQUAL, from, to));
    builder.check(
        op(Op.AND, ordered, op(Op.LESS_OR_EQUAL, to, length)),
        Site.of(Fault.SLICE, place),
        List.of(from, to, length));
    Atom start = builder.convert(Kind.INDEX, from);
    List<Atom> size = List.of(leaves.clamped(op(Op.SUBTRACT, to, from), length));
    return array().stream()
        .map(leaf ->
            leaf instanceof Leaf.Dense dense
                ? new Leaf.Dense(
                    leaf.kind(),
                    dense.buffer(),
                    leaves.offsetOf(dense, List.of(start)),
                    Stmts.join(size, Stmts.drop(1, leaf.sizes())))
                : (Leaf) sliced(leaf, start, size.getFirst()))
        .toList();
  }

  /** Windows keep their interior, which moves with the slice if that is along their last axis. */
  private Leaf.View sliced(Leaf leaf, Atom start, Atom size) {
    Leaf.View part =
        reindex(
            leaves, leaf, 1, List.of(size), index -> List.of(op(Op.ADD, start, index.getFirst())));
    Leaf.Interior interior = leaf instanceof Leaf.View view ? view.interior : null;
    if (interior != null) {
      Atom rest = op(Op.SUBTRACT, op(Op.SUBTRACT, leaf.sizes().getFirst(), start), size);
      boolean along = interior.axes() == 1;
      part.interior =
          new Leaf.Interior(
              interior.axes(),
              along ? op(Op.SUBTRACT, interior.before(), start) : interior.before(),
              along ? op(Op.SUBTRACT, interior.after(), rest) : interior.after(),
              sliced(interior.windows(), start, size));
    }
    return part;
  }

  private List<Leaf> append() {
    if (step.operands().size() == 1) {
      return array().stream().<Leaf>map(leaf -> leaves.copyOf(leaf, place)).toList();
    }
    Concatenation both = new Concatenation(lowering, step.result().type(), place);
    List<Leaf> first = lowering.leavesOf(step.operands().getFirst());
    Atom total = op(Op.ADD, both.lengthOf(first), both.lengthOf(array()));
    return both.arrayOf(both.append(both.append(both.empty(), first, total), array(), total));
  }

  /**
   * Puts new axes in place of the array's first ones.
   *
   * @param keepsOrder whether the elements stay in their row-major order
   * @param source from an index along the new axes to one along the old
   */
  private List<Leaf> reindex(
      int replaced, List<Atom> sizes, boolean keepsOrder, UnaryOperator<List<Atom>> source) {
    return array().stream()
        .map(leaf ->
            keepsOrder && leaf instanceof Leaf.Dense dense
                ? new Leaf.Dense(
                    leaf.kind(),
                    dense.buffer(),
                    dense.offset(),
                    Stmts.join(sizes, Stmts.drop(replaced, leaf.sizes())))
                : (Leaf) reindex(leaves, leaf, replaced, sizes, source))
        .toList();
  }

  static Leaf.View reindex(
      Leaves leaves, Leaf leaf, int replaced, List<Atom> sizes, UnaryOperator<List<Atom>> source) {
    int axes = sizes.size();
    return leaves.view(
        leaf.kind(),
        Stmts.join(sizes, Stmts.drop(replaced, leaf.sizes())),
        index ->
            leaves.read(
                leaf, Stmts.join(source.apply(index.subList(0, axes)), Stmts.drop(axes, index))));
  }

  private List<Leaf> array() {
    return lowering.leavesOf(step.operands().getLast());
  }

  private List<Atom> sizes() {
    return lowering.sizesOf(step.operands().getLast());
  }

  private Atom number(int operand) {
    return lowering.atomOf(step.operands().get(operand));
  }

  private Atom op(Op op, Atom... operands) {
    return builder.op(op, operands);
  }
}
