package fan.plan;

import fan.language.tree.Skeleton;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Moves the stages of the passes that {@link FusionChoice} picks into the passes that read them.
 */
final class Fusion {
  private final FusionChoice choice;

  /** Each fused pass, by its result, with the stages of those that were fused into it. */
  private final Map<Value, Pass> producers = new HashMap<>();

  private final Map<Value, Step> viewsOfProducers = new HashMap<>();

  private Fusion(FusionChoice choice) {
    this.choice = choice;
  }

  static Plan apply(Plan plan, Set<Value> delayed, Set<Value> maybeRagged) {
    FusionChoice choice = new FusionChoice(plan, delayed, maybeRagged);
    if (choice.isEmpty()) {
      return plan;
    }
    Fusion fusion = new Fusion(choice);
    Block main = fusion.rebuild(plan.main());
    plan.procedures().forEach(procedure -> procedure.define(fusion.rebuild(procedure.body())));
    return new Plan(main, plan.procedures());
  }

  private Block rebuild(Block block) {
    List<Step> steps = new ArrayList<>();
    for (Step original : block.steps()) {
      Step step = Steps.mapBlocks(original, this::rebuild);
      if (step instanceof Pass pass) {
        add(withProducers(pass), steps);
        continue;
      }
      if (FusionChoice.isTransparent(step)
          && Steps.operands(step).stream().anyMatch(this::isFused)) {
        viewsOfProducers.put(step.results().getFirst(), step);
      }
      steps.add(step);
    }
    return new Block(block.parameters(), steps, block.results());
  }

  private void add(Pass pass, List<Step> steps) {
    Value result = pass.results().getFirst();
    if (!choice.fuses(result)) {
      steps.add(pass);
      return;
    }
    producers.put(result, pass);
    if (!choice.isSureToBeRead(result) && Effects.canFail(pass)) {
      steps.add(
          new Pass(
              List.of(),
              pass.inputs(),
              pass.stages(),
              new Sink.Discard(),
              pass.schedule(),
              pass.origin()));
    }
    steps.add(new Step.Delayed(result, pass.inputs().getFirst().array(), pass.origin()));
  }

  private boolean isFused(Value array) {
    return producers.containsKey(array) || viewsOfProducers.containsKey(array);
  }

  private Pass withProducers(Pass reader) {
    Pass.Input input = reader.inputs().getFirst();
    if (!isFused(input.array())) {
      return reader;
    }
    Sources sources = new Sources();
    List<Value> element = sources.elementOf(input.array());
    Map<Value, Value> renaming = new HashMap<>();
    for (int i = 0; i < element.size(); i++) {
      renaming.put(input.element().get(i), element.get(i));
    }
    for (Stage stage : reader.stages()) {
      sources.stages.add(Steps.rebuild(stage, block -> block, v -> renaming.getOrDefault(v, v)));
    }
    Sink sink = Steps.rebuild(reader.sink(), block -> block, v -> renaming.getOrDefault(v, v));
    return new Pass(
        reader.results(), sources.inputs, sources.stages, sink, reader.schedule(), reader.origin());
  }

  /** The inputs and stages behind one reader. What it reaches in two ways is there once. */
  private final class Sources {
    private final List<Pass.Input> inputs = new ArrayList<>();
    private final List<Stage> stages = new ArrayList<>();
    private final Set<Object> taken = Collections.newSetFromMap(new IdentityHashMap<>());

    List<Value> elementOf(Value array) {
      Pass producer = producers.get(array);
      if (producer != null) {
        producer.inputs().stream().filter(taken::add).forEach(inputs::add);
        producer.stages().stream().filter(taken::add).forEach(stages::add);
        return producer.sink().arguments();
      }
      return switch (viewsOfProducers.get(array)) {
        case Step.Project view -> component(view);
        case Step.Arrange view when view.skeleton() == Skeleton.PAIR -> {
          List<Value> element = new ArrayList<>();
          view.operands().forEach(operand -> element.addAll(elementOf(operand)));
          yield element;
        }
        case null, default -> {
          inputs.add(new Pass.Input(array, Shapes.elementOf(array)));
          yield inputs.getLast().element();
        }
      };
    }

    private List<Value> component(Step.Project view) {
      List<Type> types = ((Type.Tuple) ((Type.Array) view.array().type()).element()).components();
      int from = types.subList(0, view.component()).stream().mapToInt(Fusion::width).sum();
      return elementOf(view.array()).subList(from, from + width(types.get(view.component())));
    }
  }

  private static int width(Type type) {
    return type instanceof Type.Tuple tuple
        ? tuple.components().stream().mapToInt(Fusion::width).sum()
        : 1;
  }
}
