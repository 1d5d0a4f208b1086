package fan.plan;

import fan.language.size.Shape;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * One sweep over arrays of one shape, which sends each element through the stages into the sink.
 * Its origin is the last skeleton; the delayed ones before it are the origins of its stages.
 */
public record Pass(
    List<Value> results,
    List<Input> inputs,
    List<Stage> stages,
    Sink sink,
    Schedule schedule,
    Origin origin)
    implements Step {

  /** A stored array or a view, and the values that stand for its current element. */
  public record Input(Value array, List<Value> element) {}

  public Pass {
    results = List.copyOf(results);
    inputs = List.copyOf(inputs);
    stages = List.copyOf(stages);
  }

  /** The shape of the first input, whose sizes are those of the sweep. */
  public Shape.Array domain() {
    return (Shape.Array) inputs.getFirst().array().shape();
  }

  /** Those of its scans and then that of its sink. */
  public List<Operator> operators() {
    List<Operator> operators = new ArrayList<>();
    for (Stage stage : stages) {
      if (stage instanceof Stage.Scan scan) {
        operators.add(scan.operator());
      }
    }
    switch (sink) {
      case Sink.Reduce reduce -> operators.add(reduce.operator());
      case Sink.Histogram histogram -> operators.add(histogram.operator());
      case Sink.Store _, Sink.Append _, Sink.Discard _ -> {}
    }
    return operators;
  }

  /** Whether it may be cut into blocks. If not, some operator's associativity says why. */
  public boolean isParallel() {
    return operators().stream().allMatch(operator -> operator.associativity().holds());
  }

  /**
   * Whether {@code using chunk} sets its blocks. Those of Real totals keep their size, which
   * decides the rounding, and so do a histogram's, each of which has bins of its own.
   */
  public boolean isChunked() {
    return schedule.chunk() != null
        && !(sink instanceof Sink.Histogram)
        && operators().stream()
            .flatMap(operator -> operator.function().results().stream())
            .flatMap(total -> total.type().leaves().stream())
            .noneMatch(leaf -> leaf.scalar() == Type.Scalar.REAL);
  }

  public boolean filters() {
    return stages.stream().anyMatch(Stage.Filter.class::isInstance);
  }

  /** Whether it runs from the last element to the first. All its scans go one way. */
  public boolean isBackward() {
    return stages.stream().anyMatch(stage -> stage instanceof Stage.Scan scan && scan.backward());
  }
}
