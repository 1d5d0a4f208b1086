package fan.plan.lower;

import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Sink;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Stmts;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A counted loop whose every round maps the windows of its grids to the next grids, so that a new
 * row needs only the old rows near it. In one dimension a row is an element. A grid may also be
 * handed on as it is.
 *
 * @param views the steps of a round before its pass
 * @param projections those after it
 * @param next the grids of the next round
 * @param above how many rows before its own a window reaches
 */
public record StencilLoop(
    List<Value> grids,
    List<Step> views,
    Pass pass,
    List<Step> projections,
    List<Value> next,
    int above,
    int below) {
  private static final int FARTHEST = 8;

  /** Null if the loop is of any other form. */
  public static @Nullable StencilLoop of(Step.Loop loop) {
    Block body = loop.body();
    List<Step> steps = body.steps();
    int at = steps.size() - 1;
    while (at >= 0 && steps.get(at) instanceof Step.Project) {
      at--;
    }
    if (loop.skeleton() != Skeleton.LOOP_FOR
        || at < 0
        || !(steps.get(at) instanceof Pass pass && pass.sink() instanceof Sink.Store)
        || !pass.operators().isEmpty()
        || !Stmts.join(body.parameters(), pass.results()).stream()
            .allMatch(grid -> isGrid(grid, pass.domain().sizes().size()))) {
      return null;
    }
    List<Step> views = steps.subList(0, at);
    List<Step> projections = steps.subList(at + 1, steps.size());
    Set<Value> known = new HashSet<>(Stmts.join(body.parameters(), pass.results()));
    for (Step projection : projections) {
      if (known.containsAll(Steps.operands(projection))) {
        known.addAll(projection.results());
      }
    }
    Reach reach = new Reach(body.parameters());
    return known.containsAll(body.results())
            && views.stream().allMatch(reach::follow)
            && reach.feeds(pass)
        ? new StencilLoop(
            body.parameters(), views, pass, projections, body.results(), reach.above, reach.below)
        : null;
  }

  private static boolean isGrid(Value value, int rank) {
    return value.type() instanceof Type.Array type
        && type.rank() == rank
        && Form.areScalars(Form.of(type.element()));
  }

  /** Before and after along each axis; -1 for each that is not a small literal. */
  static List<Integer> reachOf(Step.Arrange windows) {
    int end = windows.operands().size() - 1;
    int rank = ((Type.Array) windows.result().type()).rank();
    return windows.operands().subList(end - 2 * rank, end).stream()
        .map(count -> count.constant().orElse(-1))
        .map(count -> count < 0 || count > FARTHEST ? -1 : count.intValue())
        .toList();
  }

  /**
   * The step that makes the windows, if they are small, are of the one grid, which holds Bools, and
   * are all that the pass reads beside that grid. Such a loop runs on bits if its function allows.
   */
  public Step.@Nullable Arrange onlyWindowsOfBools() {
    List<Step> rest =
        views.stream()
            .filter(
                view -> !(view instanceof Step.Arrange pair && pair.skeleton() == Skeleton.PAIR))
            .toList();
    if (rest.size() != 1
        || !(rest.getFirst() instanceof Step.Arrange windows)
        || !Form.of(grids).equals(List.of(new Form(Kind.BOOL, List.of(2))))
        || !windows.operands().getLast().equals(grids.getFirst())
        || !next.equals(pass.results())
        || pass.stages().stream()
            .anyMatch(stage -> stage instanceof Stage.Map map && map.indexed())) {
      return null;
    }
    Set<Value> own = new HashSet<>(grids);
    views.forEach(view -> own.addAll(view.results()));
    List<Integer> reach = reachOf(windows);
    int cells = (reach.get(0) + reach.get(1) + 1) * (reach.get(2) + reach.get(3) + 1);
    boolean alone =
        pass.inputs().stream().map(Pass.Input::array).allMatch(own::contains)
            && views.stream()
                .flatMap(view -> Steps.operands(view).stream())
                .filter(Value::isArray)
                .allMatch(own::contains);
    return alone && !reach.contains(-1) && cells <= Sweep.MOST_UNROLLED ? windows : null;
  }

  /** Follows the views of the grid, to find how far from an element they can read. */
  private static final class Reach {
    private final Set<Value> ofGrid = new HashSet<>();
    private final Set<Value> ofWindows = new HashSet<>();
    private int above;
    private int below;

    Reach(List<Value> grids) {
      ofGrid.addAll(grids);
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
      List<Integer> reach = reachOf(view);
      if (reach.subList(0, 2).contains(-1)) {
        return false;
      }
      above = Math.max(above, reach.getFirst());
      below = Math.max(below, reach.get(1));
      ofWindows.add(view.result());
      return true;
    }

    /** Whether the pass reads windows of the grid as its elements, and the grid in no other way. */
    boolean feeds(Pass pass) {
      Set<Value> captured = new HashSet<>();
      for (Block function : Steps.blocks(pass)) {
        captured.addAll(function.results());
        function.forEachStep(step -> {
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
