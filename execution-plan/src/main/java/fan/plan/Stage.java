package fan.plan;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a pass does to each element. It takes values from the inputs and from earlier stages. */
public sealed interface Stage {
  List<Value> arguments();

  List<Value> results();

  Block function();

  Origin origin();

  /** If it is {@code indexed}, the function is given the element's index before the arguments. */
  record Map(
      List<Value> results, Block function, boolean indexed, List<Value> arguments, Origin origin)
      implements Stage {}

  /** A {@code scanL}; if {@code backward} a {@code scanR}, and with a start a {@code scanFrom}. */
  record Scan(
      List<Value> results,
      Operator operator,
      boolean backward,
      @Nullable List<Value> start,
      List<Value> arguments,
      Origin origin)
      implements Stage {
    @Override
    public Block function() {
      return operator.function();
    }
  }

  /** The stages after it and the sink see only the elements that it keeps. */
  record Filter(Block function, List<Value> arguments, Origin origin) implements Stage {
    @Override
    public List<Value> results() {
      return List.of();
    }
  }
}
