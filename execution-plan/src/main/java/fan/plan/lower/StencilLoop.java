package fan.plan.lower;

import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A counted loop whose every round maps the windows of one grid to the next grid, so that a new row
 * needs only the old rows near it.
 *
 * @param views the steps of a round before its pass
 * @param above how many rows before its own a window reaches
 */
public record StencilLoop(Value grid, List<Step> views, Pass pass, int above, int below) {
  private static final int FARTHEST = 8;

  /** Null if the loop is of any other form. */
  public static @Nullable StencilLoop of(Step.Loop loop) {
    Block body = loop.body();
    if (loop.skeleton() != Skeleton.LOOP_FOR
        || body.parameters().size() != 1
        || body.steps().isEmpty()
        || !(body.parameters().getFirst().type() instanceof Type.Array type && type.rank() == 2)
        || !Form.areScalars(Form.of(type.element()))) {
      return null;
    }
    List<Step> steps = body.steps();
    if (!(steps.getLast() instanceof Pass pass && pass.sink() instanceof Sink.Store)
        || !pass.operators().isEmpty()
        || !pass.results().equals(body.results())) {
      return null;
    }
    Reach reach = new Reach(body.parameters().getFirst());
    List<Step> views = steps.subList(0, steps.size() - 1);
    return views.stream().allMatch(reach::follow) && reach.feeds(pass)
        ? new StencilLoop(body.parameters().getFirst(), views, pass, reach.above, reach.below)
        : null;
  }

  /** Follows the views of the grid, to find how far from an element they can read. */
  private static final class Reach {
    private final Set<Value> ofGrid = new HashSet<>();
    private final Set<Value> ofWindows = new HashSet<>();
    private int above;
    private int below;

    Reach(Value grid) {
      ofGrid.add(grid);
    }

    /** Whether the step is one that may come before the pass. */
    boolean follow(Step step) {
      List<Value> operands = Steps.operands(step);
      boolean windows = operands.stream().anyMatch(ofWindows::contains);
      boolean derived = operands.stream().anyMatch(ofGrid::contains);
      if (derived) {
        ofGrid.addAll(step.results());
      }
      if (windows) {
        ofWindows.addAll(step.results());
      }
      return switch (step) {
        case Step.Compute _, Step.Project _, Step.Delayed _ -> true;
        case Step.Arrange view ->
            switch (view.skeleton()) {
              case PAIR -> true;
              case PART, PART_CLAMP -> !derived || (!windows && widen(view));
              case PART_FILL -> !derived || (!windows && isFilledByScalars(view) && widen(view));
              case IOTA, COPY -> !derived;
              default -> false;
            };
        default -> false;
      };
    }

    private static boolean isFilledByScalars(Step.Arrange view) {
      return view.operands().stream().filter(Value::isArray).count() == 1;
    }

    private boolean widen(Step.Arrange view) {
      List<Value> halo = view.operands().reversed();
      long before = halo.get(4).constant().orElse(-1);
      long after = halo.get(3).constant().orElse(-1);
      if (Math.min(before, after) < 0 || Math.max(before, after) > FARTHEST) {
        return false;
      }
      above = Math.max(above, (int) before);
      below = Math.max(below, (int) after);
      ofWindows.add(view.result());
      return true;
    }

    /** Whether the pass reads windows of the grid as its elements, and the grid in no other way. */
    boolean feeds(Pass pass) {
      Set<Value> captured = new HashSet<>();
      for (Block function : Steps.blocks(pass)) {
        captured.addAll(function.results());
        function.forEachStep(
            step -> {
              captured.addAll(Steps.operands(step));
              Steps.blocks(step).forEach(inner -> captured.addAll(inner.results()));
            });
      }
      return pass.inputs().stream().map(Pass.Input::array).anyMatch(ofWindows::contains)
          && captured.stream().noneMatch(ofGrid::contains)
          && !Workload.contains(pass, Workload::isOpaque);
    }
  }
}
