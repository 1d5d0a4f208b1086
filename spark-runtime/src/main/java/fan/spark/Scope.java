package fan.spark;

import fan.language.data.Tensor;
import fan.language.tree.Type;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import fan.runtime.support.Slab;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of one run of a block, inside those of the blocks around it. */
final class Scope {
  private final @Nullable Scope outer;
  private final Map<Value, Held> values = new HashMap<>();

  Scope(@Nullable Scope outer) {
    this.outer = outer;
  }

  static Held.Local scalar(Type type, long bits) {
    Tensor tensor = Tensor.allocate((Type.Scalar) type, List.of());
    tensor.setBits(0, bits);
    return new Held.Local(List.of(new Slab(tensor.elements(), List.of())), false);
  }

  Held get(Value value) {
    return value.constant().isPresent()
        ? scalar(value.type(), value.constant().getAsLong())
        : Objects.requireNonNull(ownerOf(value).values.get(value));
  }

  private Scope ownerOf(Value value) {
    return values.containsKey(value) ? this : Objects.requireNonNull(outer).ownerOf(value);
  }

  /** A scalar, as a literal holds it. */
  long bits(Value scalar) {
    Object elements = ((Held.Local) get(scalar)).slabs.getFirst().elements();
    return new Tensor((Type.Scalar) scalar.type(), List.of(), elements).bits(0);
  }

  /** Those of the outermost array. */
  List<Integer> sizes(Value array) {
    int rank = ((Type.Array) array.type()).rank();
    return switch (get(array)) {
      case Held.Local local -> local.slabs.getFirst().shape().subList(0, rank);
      case Held.Spread spread -> spread.hollow.getFirst().shape().subList(0, rank);
      case Held.View view -> view.sizes();
      case Held.Recipe _ -> throw new IllegalArgumentException(array + " is not data");
    };
  }

  /** What a value's rows come from: stored arrays, and views that make up their own. */
  Stream<Held> sources(Value value) {
    Held held = get(value);
    if (!(held instanceof Held.View(Step step, _)) || Placement.generates(step)) {
      return Stream.of(held);
    }
    return Steps.operands(step).stream().filter(Value::isArray).flatMap(this::sources);
  }

  boolean isDistributed(Value value) {
    return sources(value)
        .anyMatch(source ->
            source instanceof Held.Local local
                ? local.distributed
                : !(source instanceof Held.Recipe));
  }

  void bind(List<Value> targets, List<? extends Held> held) {
    for (int each = 0; each < targets.size(); each++) {
      values.put(targets.get(each), held.get(each));
    }
  }

  /** The same value in another form, from now on. */
  void replace(Value value, Held held) {
    ownerOf(value).values.put(value, held);
  }

  Stream<Held> all() {
    return Stream.concat(values.values().stream(), outer == null ? Stream.empty() : outer.all());
  }
}
