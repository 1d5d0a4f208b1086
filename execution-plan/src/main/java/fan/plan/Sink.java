package fan.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the elements of a pass end up. */
public sealed interface Sink {
  /** The values of one element. */
  List<Value> arguments();

  /** In a new array, which is the pass's result. */
  record Store(List<Value> arguments) implements Sink {}

  /** Each element is an array, and they go one after the other into a new one. */
  record Append(List<Value> arguments) implements Sink {}

  /** Combined into the pass's results: a {@code fold} if there is a start, else a reduce. */
  record Reduce(Operator operator, @Nullable List<Value> start, List<Value> arguments)
      implements Sink {}

  /** Combined into an array of bins. The first argument is the bin. */
  record Histogram(Operator operator, List<Value> start, Value bins, List<Value> arguments)
      implements Sink {}

  /** Nowhere: a delayed array that may go unread is still computed, in case it has an error. */
  record Discard() implements Sink {
    @Override
    public List<Value> arguments() {
      return List.of();
    }
  }
}
