package fan.cost;

import fan.cost.formula.Quantity;
import fan.language.size.Shape;
import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.plan.Pass;
import fan.plan.Step;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Looks through views to the stored arrays, to see which bytes a sweep reads, and in what order.
 */
final class Traffic {
  /** How far apart in memory the neighbours along an axis are. */
  enum Stride {
    NONE,
    NEXT,
    PREVIOUS,
    FAR
  }

  /** One flat array, which holds one scalar position of some stored array's elements. */
  record Buffer(Value owner, int leaf) {}

  /**
   * A view of a buffer. Indices and copied scalars are streams without bytes.
   *
   * @param whole the bytes of all the buffer, of which this may be a row or a column
   * @param strides for each axis, from the outermost
   */
  record Stream(Buffer buffer, Quantity bytes, Quantity whole, List<Stride> strides) {
    Stream along(UnaryOperator<List<Stride>> change) {
      return new Stream(buffer, bytes, whole, change.apply(strides));
    }
  }

  private final Extents extents;
  private final Map<Value, List<Stream>> streams = new HashMap<>();
  private final Map<Value, Value> arguments = new HashMap<>();
  private final Map<Value, Integer> windowDepths = new HashMap<>();

  /** These stay views, and so are copied to be handed over, even where one undoes another. */
  private final Set<Buffer> reordered = new HashSet<>();

  Traffic(Extents extents) {
    this.extents = extents;
  }

  /** Told of every step, in order; of a pass, before the steps inside it. */
  void note(Step step) {
    switch (step) {
      case Step.Arrange view when view.result().isArray() && view.skeleton() != Skeleton.APPEND ->
          streams.put(view.result(), under(view));
      case Step.Project view -> streams.put(view.result(), under(view));
      case Step.Rearrange view ->
          streams.put(
              view.result(), moved(view, view.array(), first(rankOf(view.array()), Stride.FAR)));
      case Step.Delayed view -> streams.put(view.result(), unstored(view.result()));
      case Pass pass -> pass.inputs().forEach(this::noteElementsOf);
      default -> {}
    }
  }

  private void noteElementsOf(Pass.Input input) {
    List<Stream> whole = streamsOf(input.array());
    int rank = rankOf(input.array());
    int leaf = 0;
    for (Value element : input.element()) {
      streams.remove(element);
      List<Stream> inside = new ArrayList<>();
      for (Stream own : streamsOf(element)) {
        Stream outer = whole.get(leaf++);
        List<Stride> strides = outer.strides().subList(rank, outer.strides().size());
        inside.add(
            new Stream(outer.buffer(), own.bytes().orLess(outer.bytes()), outer.whole(), strides));
      }
      streams.put(element, inside);
    }
  }

  /** Lets a function's parameter be what its argument is. */
  void alias(Value parameter, Value argument) {
    arguments.put(parameter, argument);
  }

  private List<Stream> under(Step.Arrange view) {
    Value result = view.result();
    Value last = view.operands().getLast();
    int rank = rankOf(result);
    return switch (view.skeleton()) {
      case IOTA -> unstored(result);
      case PAIR -> {
        view.operands().forEach(each -> windowDepths.merge(result, windowDepthOf(each), Math::max));
        yield streamsOf(view.operands());
      }
      case COPY ->
          along(
              streamsOf(view.operands().subList(rank, view.operands().size())),
              axes -> join(Collections.nCopies(rank, Stride.NONE), axes));
      case SPLIT ->
          along(streamsOf(last), axes -> join(Collections.nCopies(rank, Stride.FAR), axes));
      case JOIN -> along(streamsOf(last), axes -> axes.subList(1, axes.size()));
      case PART, PART_CLAMP, PART_FILL -> {
        windowDepths.put(result, windowDepthOf(last) + 1);
        yield along(streamsOf(last), axes -> join(axes.subList(0, rank), axes));
      }
      case TRANSPOSE ->
          moved(
              view,
              last,
              axes -> join(axes.subList(0, 2).reversed(), axes.subList(2, axes.size())));
      case REVERSE ->
          moved(
              view,
              last,
              axes ->
                  switch (axes.getFirst()) {
                    case NEXT -> first(1, Stride.PREVIOUS).apply(axes);
                    case PREVIOUS -> first(1, Stride.NEXT).apply(axes);
                    case NONE, FAR -> axes;
                  });
      case SLICE -> {
        Quantity share = extents.countOf(result).over(extents.countOf(last));
        yield moved(view, last, axes -> axes).stream()
            .map(each ->
                new Stream(each.buffer(), each.bytes().times(share), each.whole(), each.strides()))
            .toList();
      }
      default -> streamsOf(last);
    };
  }

  /** For a view that shows other elements at each index, and so has loads of its own. */
  private List<Stream> moved(Step view, Value array, UnaryOperator<List<Stride>> change) {
    List<Stream> moved = new ArrayList<>();
    boolean inOrder = view instanceof Step.Arrange arrange && arrange.skeleton() == Skeleton.SLICE;
    for (Stream each : along(streamsOf(array), change)) {
      Buffer shown = new Buffer(view.results().getFirst(), moved.size());
      if (!inOrder || reordered.contains(each.buffer())) {
        reordered.add(shown);
      }
      moved.add(new Stream(shown, each.bytes(), each.whole(), each.strides()));
    }
    return moved;
  }

  private static List<Stream> along(List<Stream> streams, UnaryOperator<List<Stride>> change) {
    return streams.stream().map(each -> each.along(change)).toList();
  }

  /** Gives the first so many axes another stride. */
  private static UnaryOperator<List<Stride>> first(int count, Stride stride) {
    return axes -> join(Collections.nCopies(count, stride), axes.subList(count, axes.size()));
  }

  private static List<Stride> join(List<Stride> outer, List<Stride> inner) {
    List<Stride> both = new ArrayList<>(outer);
    both.addAll(inner);
    return both;
  }

  /** 1 for an array of windows, and 2 for windows of those. */
  int windowDepthOf(Value array) {
    return windowDepths.getOrDefault(array, 0);
  }

  static int rankOf(Value array) {
    return ((Type.Array) array.type()).rank();
  }

  private List<Stream> under(Step.Project view) {
    List<Type> components =
        ((Type.Tuple) ((Type.Array) view.array().type()).element()).components();
    int from = 0;
    for (Type earlier : components.subList(0, view.component())) {
      from += earlier.leaves().size();
    }
    int leaves = components.get(view.component()).leaves().size();
    return streamsOf(view.array()).subList(from, from + leaves);
  }

  private List<Stream> unstored(Value value) {
    return streamsOf(value).stream()
        .map(each ->
            new Stream(
                each.buffer(),
                Quantity.ZERO,
                Quantity.ZERO,
                Collections.nCopies(each.strides().size(), Stride.NONE)))
        .toList();
  }

  private List<Stream> streamsOf(List<Value> values) {
    List<Stream> all = new ArrayList<>();
    values.forEach(value -> all.addAll(value.isArray() ? streamsOf(value) : unstored(value)));
    return all;
  }

  /** One for each scalar position in the value's type. */
  List<Stream> streamsOf(Value value) {
    if (arguments.containsKey(value)) {
      return streamsOf(arguments.get(value));
    }
    List<Stream> known = streams.get(value);
    if (known == null) {
      known = new ArrayList<>();
      addLeaves(value, value.type(), value.shape(), Quantity.ONE, 0, known);
      streams.put(value, known);
    }
    return known;
  }

  private void addLeaves(
      Value owner, Type type, Shape shape, Quantity count, int axes, List<Stream> leaves) {
    if (type instanceof Type.Array array && shape instanceof Shape.Array sizes) {
      Quantity all = count.times(extents.countOf(sizes));
      addLeaves(owner, array.element(), sizes.element(), all, axes + array.rank(), leaves);
    } else if (type instanceof Type.Tuple tuple && shape instanceof Shape.Tuple parts) {
      for (int each = 0; each < tuple.components().size(); each++) {
        addLeaves(
            owner, tuple.components().get(each), parts.components().get(each), count, axes, leaves);
      }
    } else {
      List<Stride> strides = new ArrayList<>(Collections.nCopies(axes, Stride.FAR));
      if (axes > 0) {
        strides.set(axes - 1, Stride.NEXT);
      }
      int width = type == Type.Scalar.BOOL ? 1 : Long.BYTES;
      Quantity bytes = count.times(width);
      leaves.add(new Stream(new Buffer(owner, leaves.size()), bytes, bytes, strides));
    }
  }

  /** What must be loaded or stored for these arrays: each buffer once, however many show it. */
  List<Stream> distinctStreamsOf(List<Value> arrays) {
    Set<Buffer> seen = new HashSet<>();
    List<Stream> all = streamsOf(arrays);
    all.removeIf(stream -> stream.bytes().isZero() || !seen.add(stream.buffer()));
    return all;
  }

  /** The streams of an array that must be copied out of views, if it is to be handed over. */
  List<Stream> notInPlace(Value array) {
    List<Stream> stored = new ArrayList<>();
    addLeaves(array, array.type(), array.shape(), Quantity.ONE, 0, stored);
    List<Stream> copied = new ArrayList<>();
    for (int leaf = 0; leaf < stored.size(); leaf++) {
      Stream shown = streamsOf(array).get(leaf);
      if (reordered.contains(shown.buffer())
          || !shown.strides().equals(stored.get(leaf).strides())) {
        copied.add(
            new Stream(shown.buffer(), stored.get(leaf).bytes(), shown.whole(), shown.strides()));
      }
    }
    return copied;
  }

  Quantity bytesIn(List<Value> arrays) {
    return bytesOf(distinctStreamsOf(arrays));
  }

  static Quantity bytesOf(List<Stream> streams) {
    Quantity bytes = Quantity.ZERO;
    for (Stream stream : streams) {
      bytes = bytes.plus(stream.bytes());
    }
    return bytes;
  }
}
