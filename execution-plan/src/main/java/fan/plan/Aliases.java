package fan.plan;

import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which values may share an array's storage, and which steps may read it. It errs towards yes. */
final class Aliases {
  /** Any call may reach any of these. */
  private final Set<Value> readByProcedures = new HashSet<>();

  Aliases(Plan plan) {
    for (Procedure procedure : plan.procedures()) {
      readByProcedures.addAll(procedure.body().results());
      procedure
          .body()
          .forEachStep(step -> {
            readByProcedures.addAll(Steps.operands(step));
            Steps.blocks(step).forEach(inner -> readByProcedures.addAll(inner.results()));
          });
    }
  }

  /** Whether its one result is stored where nothing else is. */
  static boolean makesFreshArray(Step step) {
    boolean ofHandles =
        step.results().stream().anyMatch(each -> RaggedArrays.areHandles(each.type()));
    return !ofHandles
        && switch (step) {
          case Pass pass -> pass.sink() instanceof Sink.Store || pass.sink() instanceof Sink.Append;
          case Step.Arrange view -> view.skeleton() == Skeleton.APPEND;
          case Step.Scatter _, Step.Sort _, Step.Elements _ -> true;
          default -> false;
        };
  }

  /** A step that reads an array, and the values before it that may be views of that or hold it. */
  record Use(Step step, Set<Value> views) {}

  /** The array, and the values of this block that may be views of it or hold it. */
  Set<Value> of(Block block, Value array) {
    Set<Value> views = new HashSet<>(Set.of(array));
    block.steps().forEach(step -> addViews(step, views));
    return views;
  }

  /** The step after which the array can be reached only through that step's own results. */
  @Nullable Use lastUse(Block block, Value array) {
    Set<Value> views = new HashSet<>(Set.of(array));
    List<Step> steps = block.steps();
    for (int at = 0; at < steps.size(); at++) {
      if (reads(steps.get(at), views)
          && !reads(
              new Block(List.of(), steps.subList(at + 1, steps.size()), block.results()), views)) {
        return new Use(steps.get(at), views);
      }
      addViews(steps.get(at), views);
    }
    return null;
  }

  private void addViews(Step step, Set<Value> views) {
    if (!makesFreshArray(step) && reads(step, views)) {
      step.results().stream().filter(result -> !isScalar(result)).forEach(views::add);
    }
  }

  private static boolean isScalar(Value value) {
    return value.type() instanceof Type.Scalar;
  }

  boolean reads(Step step, Set<Value> values) {
    boolean calls = Steps.procedure(step) != null || step instanceof Step.Invoke;
    return Steps.operands(step).stream().anyMatch(values::contains)
        || (calls && !Collections.disjoint(readByProcedures, values))
        || Steps.blocks(step).stream().anyMatch(inner -> reads(inner, values));
  }

  boolean reads(Block block, Set<Value> values) {
    return block.results().stream().anyMatch(values::contains)
        || block.steps().stream().anyMatch(step -> reads(step, values));
  }
}
