package fan.spark;

import fan.language.tree.Skeleton;
import fan.plan.Block;
import fan.plan.Step;
import fan.plan.Value;
import fan.runtime.support.Slab;
import fan.spark.Layout.Range;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kernel on each block of a layout. The kernel takes rows of distributed arrays, then values
 * that differ from block to block, then values that all blocks read whole.
 */
final class Job {
  final Layout layout;
  final Fragment shared;
  private final Site site;
  private final List<Value> rowParameters = new ArrayList<>();
  private final List<Held.Spread> parents = new ArrayList<>();
  private final List<Value> ownParameters = new ArrayList<>();
  private final List<IntFunction<Slab>> ownArguments = new ArrayList<>();
  private final Map<Value, Value> fed = new HashMap<>();
  private @Nullable JavaRDD<Part> rows;

  /**
   * What one block does with all that it has been fed.
   *
   * @param purpose equal for two blocks whose steps are alike
   * @param piece its parameters take the {@code arguments}
   */
  record Work(Object purpose, Block piece, List<Slab> arguments) {
    static Work of(Object purpose, List<Step> steps, Value result) {
      return new Work(purpose, new Block(List.of(), steps, List.of(result)), List.of());
    }
  }

  /** What an executor is told about one block. */
  private record Order(Shipment kernel, List<Slab> own) implements Serializable {}

  Job(Site site, Layout layout) {
    this.site = site;
    this.layout = layout;
    this.shared = new Fragment(site, false);
  }

  /** For arrays of one shape: that of one which is in blocks already, if there is one. */
  static Layout layoutOf(Site site, List<Value> arrays) {
    List<Held> sources = arrays.stream().flatMap(site.scope()::sources).toList();
    List<Integer> sizes = site.scope().sizes(arrays.getFirst());
    long bytes = sizes.stream().mapToLong(size -> size).reduce(Long.BYTES, (a, b) -> a * b);
    for (Held source : sources) {
      if (source instanceof Held.Spread spread && spread.layout.rows() == sizes.getFirst()) {
        return spread.layout;
      }
      bytes = source instanceof Held.Local local ? Math.max(bytes, Rows.bytes(local.slabs)) : bytes;
    }
    return site.blocks().layoutFor(sizes.getFirst(), bytes);
  }

  /** The value that has, in each block, that block's rows of one of the plan's arrays. */
  Value feed(Value array) {
    Value part = fed.get(array);
    if (part == null) {
      Held held = site.scope().get(array);
      shared.outline.add(List.of("fed", array, held instanceof Held.View));
      part = held instanceof Held.View view ? feed(array, view) : rows(array, own -> List.of(own));
      fed.put(array, part);
    }
    return part;
  }

  private Value feed(Value array, Held.View view) {
    Value part = site.values().rowsOf(array);
    Step step =
        switch (view.step()) {
          case Step.Project s -> new Step.Project(part, s.component(), feed(s.array()), s.origin());
          case Step.Arrange s when Placement.generates(s) -> {
            shared.need(array);
            yield slice(part, array, Range::from, Range::to);
          }
          case Step.Arrange s when s.skeleton() == Skeleton.PAIR || s.skeleton() == Skeleton.ROWS ->
              new Step.Arrange(
                  part, s.skeleton(), s.operands().stream().map(this::feed).toList(), s.origin());
          case Step.Arrange windows -> windows(part, windows, view.sizes());
          default -> {
            List<Integer> inner = view.sizes().subList(1, view.sizes().size());
            Value like = shared.sizesOnly(view.sizes().size());
            ownParameters.add(like);
            ownArguments.add(block ->
                new Slab(new long[0], Values.join(List.of(layout.range(block).length()), inner)));
            yield new Step.Delayed(part, like, site.origin());
          }
        };
    shared.steps.add(step);
    return part;
  }

  /** The windows are made over a block and its halo, and those of the halo are left out. */
  private Step windows(Value part, Step.Arrange view, List<Integer> sizes) {
    List<Value> settings = view.operands().subList(0, view.operands().size() - 1);
    settings.forEach(shared::need);
    int reach = settings.size() - 2 * sizes.size();
    Halo halo =
        new Halo(
            sizes.getFirst(),
            site.scope().bits(settings.get(reach)),
            site.scope().bits(settings.get(reach + 1)),
            view.skeleton() == Skeleton.PART);
    Value widened = rows(view.operands().getLast(), halo::around);
    Value all = site.values().rowsOf(view.result());
    shared.steps.add(
        new Step.Arrange(
            all, view.skeleton(), Values.join(settings, List.of(widened)), view.origin()));
    return slice(part, all, halo::rowsBefore, own -> halo.rowsBefore(own) + own.length());
  }

  private Step slice(
      Value part, Value array, ToLongFunction<Range> from, ToLongFunction<Range> to) {
    return new Step.Arrange(
        part, Skeleton.SLICE, List.of(number(from), number(to), array), site.origin());
  }

  /** An Int that depends on a block's own rows. */
  Value number(ToLongFunction<Range> of) {
    ownParameters.add(site.values().number());
    ownArguments.add(block -> Rows.number(of.applyAsLong(layout.range(block))));
    return ownParameters.getLast();
  }

  /** The value that has these rows of a stored array, given a block's own. */
  Value rows(Value array, Function<Range, List<Range>> wanted) {
    Held.Spread spread =
        site.scope().get(array) instanceof Held.Local local
                && Rows.count(local.slabs) == layout.rows()
            ? site.blocks().scatter(local, layout)
            : site.spread(array);
    JavaRDD<Part> selected =
        Exchange.select(
            spread,
            IntStream.range(0, layout.blocks()).mapToObj(layout::range).map(wanted).toList());
    rows =
        rows == null
            ? selected
            : rows.zipPartitions(
                selected, (a, b) -> List.of(a.next().followedBy(b.next())).iterator());
    parents.add(spread);
    rowParameters.add(site.values().rowsOf(array));
    return rowParameters.getLast();
  }

  /** The slabs of each block's results. */
  List<List<Slab>> collect(IntFunction<Work> work) {
    Map<Integer, Kernels.Kernel> kernels = new HashMap<>();
    return checked(parts(allBlocks(), work, kernels).collect(), kernels);
  }

  List<Slab> collect(int block, Work work) {
    Map<Integer, Kernels.Kernel> kernels = new HashMap<>();
    Part part =
        parts(List.of(block), _ -> work, kernels)
            .collectPartitions(new int[] {block})[0]
            .getFirst();
    return checked(block, part, kernels);
  }

  /** The one result of each block's work is an array, and stays there as a block of a new one. */
  Held.Spread store(IntFunction<Work> work) {
    Map<Integer, Kernels.Kernel> kernels = new HashMap<>();
    return site.blocks()
        .store(
            parts(allBlocks(), work, kernels),
            parents,
            hollows -> checked(hollows, kernels),
            site.origin().span());
  }

  private List<Integer> allBlocks() {
    return IntStream.range(0, layout.blocks()).boxed().toList();
  }

  private List<List<Slab>> checked(List<Part> parts, Map<Integer, Kernels.Kernel> kernels) {
    return allBlocks().stream().map(block -> checked(block, parts.get(block), kernels)).toList();
  }

  private List<Slab> checked(int block, Part part, Map<Integer, Kernels.Kernel> kernels) {
    return Objects.requireNonNull(kernels.get(block)).checked(part, layout.range(block).from());
  }

  private JavaRDD<Part> parts(
      List<Integer> blocks, IntFunction<Work> work, Map<Integer, Kernels.Kernel> kernels) {
    Map<Integer, Order> orders = new HashMap<>();
    for (int block : blocks) {
      Work own = work.apply(block);
      Kernels.Kernel kernel =
          site.kernel(
              Values.join(shared.outline, List.of(own.purpose())), () -> whole(own.piece()));
      kernels.put(block, kernel);
      List<Slab> numbers = ownArguments.stream().map(argument -> argument.apply(block)).toList();
      orders.put(block, new Order(kernel.shipment(), Values.join(numbers, own.arguments())));
    }
    List<Blocks.Sent> wholes = shared.arguments.stream().map(site.blocks()::send).toList();
    JavaRDD<Part> source = rows == null ? site.blocks().empty(layout) : rows;
    return source.map(part -> run(part, orders, wholes));
  }

  private Block whole(Block piece) {
    return new Block(
        Values.join(
            Values.join(rowParameters, ownParameters),
            Values.join(piece.parameters(), shared.parameters)),
        Values.join(shared.steps, piece.steps()),
        piece.results());
  }

  /** On an executor. */
  private static Part run(Part rows, Map<Integer, Order> orders, List<Blocks.Sent> wholes) {
    Order order = Objects.requireNonNull(orders.get(TaskContext.getPartitionId()));
    List<Slab> arguments = new ArrayList<>(rows.sound());
    arguments.addAll(order.own());
    wholes.forEach(whole -> arguments.addAll(whole.slabs()));
    return order.kernel().run(arguments);
  }
}
