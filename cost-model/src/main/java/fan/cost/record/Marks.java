package fan.cost.record;

import fan.cost.Reads;
import fan.cost.profile.Equations;
import fan.cost.record.Node.Bulk;
import fan.cost.record.Node.Division;
import fan.cost.record.Open.Stretch;
import fan.cost.record.Open.Sweeping;
import fan.language.tree.Expr;
import fan.plan.Block;
import fan.plan.Pass;
import fan.plan.Plan;
import fan.plan.Probe;
import fan.plan.Procedure;
import fan.plan.Schedule;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where a plan's code is marked, and what each mark tells the {@link Recorder}. */
final class Marks implements Probe {
  private final Recorder recorder;
  private final Plan plan;
  private final Equations equations;
  private final Figures figures = new Figures();
  private final DataMarks data;
  private final IdentityHashMap<Block, Mark> entries = new IdentityHashMap<>();
  private final IdentityHashMap<Block, Mark> exits = new IdentityHashMap<>();
  private int equation;
  private final Set<Step> atTop = Collections.newSetFromMap(new IdentityHashMap<>());

  Marks(Recorder recorder, Plan plan, Equations equations, Map<String, Double> settings) {
    this.recorder = recorder;
    this.plan = plan;
    this.equations = equations;
    this.data = new DataMarks(recorder, figures, plan, settings);
  }

  /** As Table 1 counts them. A step that a skeleton adds for its own ends is not the program's. */
  static int operationsOf(Step step) {
    Expr source = step.origin().expr();
    return switch (step) {
      case Step.Compute _, Step.Index _ -> source instanceof Expr.Call ? 0 : 1;
      case Step.Choose _ -> source instanceof Expr.Operation ? 1 : 0;
      default -> 0;
    };
  }

  @Override
  public int operationsIn(Step step) {
    return operationsOf(step);
  }

  @Override
  public @Nullable Mark atTop(Step step) {
    atTop.add(step);
    int own =
        step.origin().equation() == null ? equation : equations.numberOf(step.origin().equation());
    if (own == equation) {
      return null;
    }
    equation = own;
    return figures.mark(List.of(), () -> recorder.beginEquation(own));
  }

  @Override
  public @Nullable Mark before(Step step) {
    return switch (step) {
      case Pass pass when isOfParts(pass) -> beforeParts(pass);
      case Pass pass -> beforePass(pass);
      case Step.Choose choice -> beforeDividing(choice);
      case Step.Call call when call.procedure().dividesAndConquers() -> beforeProblem(call);
      case Step.Rearrange view -> beforeRearranging(view);
      case Step.Primitive primitive ->
          switch (primitive.kind()) {
            case ENTER_SEQ -> figures.mark(List.of(), () -> recorder.hide(1));
            case LEAVE_SEQ -> figures.mark(List.of(), () -> recorder.hide(-1));
            default -> null;
          };
      default -> null;
    };
  }

  @Override
  public @Nullable Mark after(Step step) {
    List<Value> results = step.results();
    return switch (step) {
      case Pass pass when isOfParts(pass) -> null;
      case Pass _ -> {
        boolean once = atTop.contains(step);
        yield figures.mark(
            results, () -> recorder.endPass(once, () -> figures.bulk(0, results.size())));
      }
      case Step.Call call when call.procedure().dividesAndConquers() ->
          figures.mark(
              results,
              () -> recorder.endProblem(call.procedure(), figures.words(0, results.size())));
      default -> data.after(step);
    };
  }

  private static boolean isOfParts(Pass pass) {
    Schedule.Kind kind = pass.schedule().kind();
    return kind == Schedule.Kind.TASKS || kind == Schedule.Kind.INLINE;
  }

  private Mark beforeProblem(Step.Call call) {
    int given = call.arguments().size();
    List<Value> shown = new ArrayList<>(call.arguments());
    shown.addAll(Reads.capturedArrays(call.procedure()));
    return figures.mark(
        shown,
        () ->
            recorder.beginProblem(
                call.procedure(),
                figures.words(0, given),
                () -> figures.each(given, shown.size())));
  }

  /** The choice of whether a problem's parts become tasks has their pass in its first branch. */
  private @Nullable Mark beforeDividing(Step.Choose choice) {
    for (Step step : choice.whenTrue().steps()) {
      if (step instanceof Pass pass && pass.schedule().kind() == Schedule.Kind.TASKS) {
        Value size = pass.schedule().size();
        return size == null
            ? null
            : inProblem(List.of(size), problem -> problem.size = figures.scalar(0));
      }
    }
    return null;
  }

  private @Nullable Mark beforeParts(Pass pass) {
    if (pass.schedule().kind() == Schedule.Kind.INLINE) {
      return null;
    }
    boolean given = pass.schedule().threshold() != null;
    return inProblem(
        List.of(),
        problem -> {
          problem.split = given ? Division.Split.YES : Division.Split.IF_WANTED;
          problem.chunk = figures.cut(0).block();
        });
  }

  private Mark inProblem(List<Value> shown, Consumer<Stretch> action) {
    return figures.mark(
        shown,
        () -> {
          Stretch problem = recorder.problem();
          if (problem != null) {
            action.accept(problem);
          }
        });
  }

  private Mark beforePass(Pass pass) {
    markOperators(pass);
    if (pass.schedule().kind() == Schedule.Kind.PIPE) {
      markStages(pass);
    }
    int inputs = pass.inputs().size();
    List<Value> shown = new ArrayList<>(pass.inputs().stream().map(Pass.Input::array).toList());
    shown.addAll(Reads.capturedArrays(pass));
    boolean nests = makesTasksInside(pass, new HashSet<>());
    return figures.mark(
        shown,
        () ->
            recorder.beginPass(
                pass,
                nests,
                figures.cut(shown.size()),
                () -> {
                  List<Bulk> bulk = new ArrayList<>(figures.each(inputs, shown.size()));
                  bulk.addFirst(figures.bulk(0, inputs));
                  return bulk;
                }));
  }

  private boolean makesTasksInside(Step outer, Set<Procedure> entered) {
    List<Block> blocks = new ArrayList<>(Steps.blocks(outer));
    Procedure named = Steps.procedure(outer);
    List<Procedure> called =
        outer instanceof Step.Invoke
            ? plan.procedures()
            : named == null ? List.of() : List.of(named);
    called.stream().filter(entered::add).forEach(procedure -> blocks.add(procedure.body()));
    return blocks.stream()
        .flatMap(block -> block.steps().stream())
        .anyMatch(step ->
            (step instanceof Pass pass && pass.schedule().makesTasks())
                || makesTasksInside(step, entered));
  }

  private void markOperators(Pass pass) {
    for (int each = 0; each < pass.operators().size(); each++) {
      int number = each;
      Block function = pass.operators().get(each).function();
      List<Value> results = function.results();
      if (!isArithmetic(function) || results.stream().anyMatch(Value::isArray)) {
        entries.put(function, inPass(List.of(), own -> own.beginOperator(recorder.now())));
        exits.put(
            function,
            inPass(
                results,
                own -> own.endOperator(number, recorder.now(), figures.words(0, results.size()))));
      }
    }
  }

  private void markStages(Pass pipe) {
    for (int each = 0; each < pipe.stages().size(); each++) {
      int number = each;
      Block function = pipe.stages().get(each).function();
      List<Value> results = function.results();
      if (each > 0) {
        entries.put(function, inPass(List.of(), own -> own.beginStage(number, recorder.now())));
      }
      exits.put(
          function, inPass(results, own -> own.hand(number, figures.words(0, results.size()))));
    }
  }

  private static boolean isArithmetic(Block block) {
    return block.steps().stream()
        .allMatch(step -> step instanceof Step.Compute || step instanceof Step.Index);
  }

  private Mark inPass(List<Value> shown, Consumer<Sweeping> action) {
    return figures.mark(
        shown,
        () -> {
          Sweeping sweeping = recorder.sweeping();
          if (sweeping != null) {
            action.accept(sweeping);
          }
        });
  }

  @Override
  public @Nullable Mark inEachElement(Pass pass) {
    Value estimates = pass.schedule().estimates();
    if (isOfParts(pass)) {
      return estimates == null
          ? null
          : inProblem(List.of(estimates), own -> own.estimateOfNext = (float) figures.scalar(0));
    }
    if (estimates != null) {
      return inPass(
          List.of(estimates),
          own -> {
            own.beginElement(recorder.now());
            own.estimate(figures.scalar(0));
          });
    }
    boolean even =
        Steps.blocks(pass).stream().allMatch(Marks::isArithmetic)
            && pass.stages().stream().noneMatch(Stage.Filter.class::isInstance)
            && pass.schedule().kind() != Schedule.Kind.PIPE;
    return even ? null : inPass(List.of(), own -> own.beginElement(recorder.now()));
  }

  /** The code applies a view's function again at each read, but it counts once for each element. */
  private Mark beforeRearranging(Step.Rearrange view) {
    double[] left = new double[1];
    double[] entered = new double[1];
    entries.put(view.function(), figures.mark(List.of(), () -> entered[0] = recorder.now()));
    Runnable refund = () -> recorder.charge(left[0]-- > 0 ? 0 : entered[0] - recorder.now());
    exits.put(view.function(), figures.mark(List.of(), refund));
    return figures.mark(
        List.of(view.array()),
        () -> {
          left[0] = figures.bulk(0, 1).elements();
          data.beginRearranging();
        });
  }

  @Override
  public @Nullable Mark entering(Block block) {
    return entries.get(block);
  }

  @Override
  public @Nullable Mark leaving(Block block) {
    return exits.get(block);
  }

  @Override
  public long[] counter() {
    return recorder.counter;
  }

  @Override
  public double[] figures() {
    return figures.allocate();
  }

  @Override
  public void reach(int mark) {
    figures.reach(mark);
  }
}
