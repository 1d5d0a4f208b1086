package fan.cost.record;

import fan.cost.record.Node.Bulk;
import fan.cost.record.Node.Movement.Kind;
import fan.language.tree.Expr;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Plan;
import fan.plan.Probe.Mark;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The marks of the steps that move data, or whose operations follow from their sizes. */
final class DataMarks {
  private final Recorder recorder;
  private final Figures figures;
  private final Map<String, Double> settings;

  /** Those that are in no element function, and so may run between the passes. */
  private final Set<Step> outer = Collections.newSetFromMap(new IdentityHashMap<>());

  private double rearrangingSince;

  DataMarks(Recorder recorder, Figures figures, Plan plan, Map<String, Double> settings) {
    this.recorder = recorder;
    this.figures = figures;
    this.settings = settings;
    addOuter(plan.main());
    plan.procedures().forEach(procedure -> addOuter(procedure.body()));
  }

  private void addOuter(Block block) {
    for (Step step : block.steps()) {
      outer.add(step);
      if (!(step instanceof Pass)) {
        Steps.blocks(step).forEach(this::addOuter);
      }
    }
  }

  void beginRearranging() {
    if (recorder.isAtTop()) {
      rearrangingSince = recorder.now();
    }
    recorder.hide(1);
  }

  @Nullable Mark after(Step step) {
    return switch (step) {
      case Step.Index index when outer.contains(step) && Marks.operationsOf(step) > 0 ->
          read(index);
      case Step.Arrange view when outer.contains(step) -> arranging(view);
      case Step.Sort sort -> working(Kind.SORT, sort.array(), () -> sorting(figures.scalar(0)));
      case Step.Scatter scatter -> working(Kind.JOIN, scatter.updates(), () -> figures.scalar(0));
      case Step.Rearrange view ->
          figures.mark(
              List.of(view.array()),
              () -> {
                recorder.hide(-1);
                move(Kind.EXCHANGE, recorder.now() - rearrangingSince, () -> figures.each(0, 1));
              });
      case Step.Extern call -> calling(call);
      default -> null;
    };
  }

  private static double sorting(double count) {
    return count < 2 ? 0 : count * Math.log(count) / Math.log(2);
  }

  private Mark working(Kind kind, Value array, DoubleSupplier operations) {
    return figures.mark(
        List.of(array),
        () -> {
          recorder.charge(operations.getAsDouble());
          move(kind, operations.getAsDouble(), () -> figures.each(0, 1));
        });
  }

  private void move(Kind kind, double operations, Supplier<List<Bulk>> bulk) {
    if (recorder.isAtTop()) {
      recorder.move(kind, operations, bulk.get());
    }
  }

  private Mark moving(Kind kind, List<Value> shown, Supplier<List<Bulk>> bulk) {
    return figures.mark(shown, () -> move(kind, 0, bulk));
  }

  /** Between the passes it is a message, and not the operation that the code has counted. */
  private Mark read(Step.Index index) {
    int shown = index.results().size();
    return figures.mark(
        index.results(),
        () -> {
          if (recorder.isAtTop()) {
            recorder.charge(-1);
            recorder.move(Kind.READ, 0, List.of(new Bulk(1, figures.words(0, shown))));
          }
        });
  }

  private @Nullable Mark arranging(Step.Arrange view) {
    List<Value> arrays = view.operands().stream().filter(Value::isArray).toList();
    List<Value> result = view.results();
    Supplier<List<Bulk>> whole = () -> figures.each(0, 1);
    return switch (view.skeleton()) {
      case PAIR -> moving(Kind.COPY, result, whole);
      case COPY ->
          arrays.isEmpty()
              ? null
              : moving(Kind.GATHER, arrays, () -> figures.each(0, arrays.size()));
      case PART, PART_CLAMP, PART_FILL -> halo(view);
      case REVERSE, SLICE -> moving(Kind.SHIFT, result, whole);
      case TRANSPOSE -> moving(Kind.EXCHANGE, result, whole);
      case APPEND -> moving(arrays.size() > 1 ? Kind.JOIN : Kind.COPY, result, whole);
      default -> null;
    };
  }

  /** A grid is spread by rows, so its halo is whole rows. */
  private Mark halo(Step.Arrange part) {
    Value array = part.operands().getLast();
    int rank = ((Type.Array) array.type()).rank();
    int first = part.operands().size() - 1 - 2 * rank;
    return moving(
        Kind.HALO,
        List.of(array, part.operands().get(first), part.operands().get(first + 1)),
        () -> {
          double elements =
              (figures.scalar(1) + figures.scalar(2)) * (rank == 2 ? figures.lastSize(0) : 1);
          double each = figures.words(0, 1) / Math.max(1, figures.scalar(0));
          return List.of(new Bulk(elements, elements * each));
        });
  }

  /** A method that has no cost is taken to do an operation for each word that it reads or gives. */
  private Mark calling(Step.Extern call) {
    Expr.Extern function = call.function();
    Double given = settings.get("t_" + function.name());
    if (function.cost().isPresent() || given != null) {
      double cost = function.cost().orElse(given == null ? 0 : given);
      return figures.mark(List.of(), () -> recorder.charge(cost));
    }
    List<Value> arrays = new ArrayList<>(call.arguments());
    arrays.addAll(call.results());
    arrays.removeIf(value -> !value.isArray());
    return figures.mark(arrays, () -> recorder.charge(1 + figures.words(0, arrays.size())));
  }
}
