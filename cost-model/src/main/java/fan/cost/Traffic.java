package fan.cost;

import fan.cost.formula.Quantity;
import fan.language.size.Shape;
import fan.language.tree.Type;
import fan.plan.Step;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Looks through views to the stored arrays, to count the bytes that a sweep moves. */
final class Traffic {
  /** One flat array, which holds one scalar position of some stored array's elements. */
  private record Buffer(Value owner, int leaf) {}

  /** A buffer, and how much of it a view shows. Indices and copied scalars have no bytes. */
  private record Stream(Buffer buffer, Quantity bytes) {}

  private final Extents extents;
  private final Map<Value, List<Stream>> streams = new HashMap<>();

  Traffic(Extents extents) {
    this.extents = extents;
  }

  /** Told of every step, in order. */
  void note(Step step) {
    switch (step) {
      case Step.Arrange view when view.result().isArray() ->
          streams.put(view.result(), under(view));
      case Step.Project view -> streams.put(view.result(), under(view));
      case Step.Rearrange view -> streams.put(view.result(), streamsOf(view.array()));
      case Step.Delayed view -> streams.put(view.result(), unstored(view.result()));
      default -> {}
    }
  }

  private List<Stream> under(Step.Arrange view) {
    Value last = view.operands().getLast();
    return switch (view.skeleton()) {
      case IOTA -> unstored(view.result());
      case PAIR -> streamsOf(view.operands());
      case COPY -> {
        int rank = ((Type.Array) view.result().type()).rank();
        yield streamsOf(view.operands().subList(rank, view.operands().size()));
      }
      case SLICE -> {
        Quantity share = extents.countOf(view.result()).over(extents.countOf(last));
        yield streamsOf(last).stream()
            .map(s -> new Stream(s.buffer(), s.bytes().times(share)))
            .toList();
      }
      default -> streamsOf(last);
    };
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

  private List<Stream> unstored(Value array) {
    return streamsOf(array).stream().map(s -> new Stream(s.buffer(), Quantity.ZERO)).toList();
  }

  private List<Stream> streamsOf(List<Value> values) {
    List<Stream> all = new ArrayList<>();
    values.forEach(value -> all.addAll(value.isArray() ? streamsOf(value) : unstored(value)));
    return all;
  }

  private List<Stream> streamsOf(Value value) {
    List<Stream> known = streams.get(value);
    if (known == null) {
      known = new ArrayList<>();
      addLeaves(value, value.type(), value.shape(), Quantity.ONE, known);
      streams.put(value, known);
    }
    return known;
  }

  private void addLeaves(Value owner, Type type, Shape shape, Quantity count, List<Stream> leaves) {
    if (type instanceof Type.Array array && shape instanceof Shape.Array sizes) {
      addLeaves(
          owner, array.element(), sizes.element(), count.times(extents.countOf(sizes)), leaves);
    } else if (type instanceof Type.Tuple tuple && shape instanceof Shape.Tuple parts) {
      for (int each = 0; each < tuple.components().size(); each++) {
        addLeaves(owner, tuple.components().get(each), parts.components().get(each), count, leaves);
      }
    } else {
      int width = type == Type.Scalar.BOOL ? 1 : Long.BYTES;
      leaves.add(new Stream(new Buffer(owner, leaves.size()), count.times(width)));
    }
  }

  /** The bytes under these arrays, each buffer once however many views show it. */
  Quantity bytesIn(List<Value> arrays) {
    return Quantity.sum(distinctStreamsOf(arrays).stream().map(Stream::bytes).toList());
  }

  /** How many buffers they have, which is the loads or stores that an element takes. */
  int buffersIn(List<Value> arrays) {
    return distinctStreamsOf(arrays).size();
  }

  private List<Stream> distinctStreamsOf(List<Value> arrays) {
    Set<Buffer> seen = new HashSet<>();
    List<Stream> all = streamsOf(arrays);
    all.removeIf(stream -> stream.bytes().isZero() || !seen.add(stream.buffer()));
    return all;
  }
}
