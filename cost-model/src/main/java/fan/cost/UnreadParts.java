package fan.cost;

import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Plan;
import fan.plan.Procedure;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The components of stored tuples that no projection takes, and arrays of which only the length is
 * read. The compiler does not store them, and drops the arithmetic on Reals that only they need.
 */
final class UnreadParts {
  private final Set<Value> readWhole = new HashSet<>();
  private final Map<Value, Set<Integer>> projected = new HashMap<>();
  private final Map<Value, Double> shares = new HashMap<>();
  private final Set<Value> dropped = new HashSet<>();

  UnreadParts(Plan plan) {
    readWhole.addAll(plan.main().results());
    List<Pass> passes = new ArrayList<>();
    plan.forEachStep(step -> {
      if (step instanceof Step.Project view) {
        projected.computeIfAbsent(view.array(), _ -> new HashSet<>()).add(view.component());
      } else if (!(step instanceof Step.Arrange view && view.skeleton() == Skeleton.LENGTH)) {
        readWhole.addAll(Steps.operands(step));
        Steps.blocks(step).forEach(inner -> readWhole.addAll(inner.results()));
        Procedure called = Steps.procedure(step);
        if (called != null) {
          readWhole.addAll(called.body().results());
        }
      }
      if (step instanceof Pass pass && pass.sink() instanceof Sink.Store) {
        passes.add(pass);
      }
    });
    passes.forEach(this::inspect);
  }

  /** Of the scalars in each element of its array. */
  double storedShareOf(Pass pass) {
    return pass.results().isEmpty() ? 1 : shares.getOrDefault(pass.results().getFirst(), 1.0);
  }

  boolean isDropped(Step.Compute step) {
    return dropped.contains(step.result());
  }

  private void inspect(Pass pass) {
    Value array = pass.results().getFirst();
    List<Value> parts = pass.sink().arguments();
    Set<Integer> taken = projected.get(array);
    if (taken == null && !readWhole.contains(array)) {
      shares.put(array, 0.0);
    }
    if (readWhole.contains(array)
        || taken == null
        || !(((Type.Array) array.type()).element() instanceof Type.Tuple tuple)
        || tuple.components().size() != parts.size()) {
      return;
    }
    shares.put(array, (double) taken.size() / parts.size());
    if (!pass.stages().isEmpty()
        && pass.stages().getLast() instanceof Stage.Map last
        && last.results().equals(parts)) {
      drop(last.function(), taken);
    }
  }

  private void drop(Block function, Set<Integer> taken) {
    Set<Value> needed = new HashSet<>();
    taken.forEach(component -> needed.add(function.results().get(component)));
    for (Step step : function.steps().reversed()) {
      if (!(step instanceof Step.Compute compute)) {
        return;
      }
      if (needed.contains(compute.result()) || compute.result().type() != Type.Scalar.REAL) {
        needed.addAll(compute.operands());
      } else {
        dropped.add(compute.result());
      }
    }
  }
}
