package fan.plan;

import fan.language.tree.Skeleton;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides which arrays are never stored: those that are delayed, and inside element functions those
 * with one reader, provided that every reader can take the stages that make them.
 */
final class FusionChoice {
  /** What a pass does, with all that has been fused into it, that limits what else can be. */
  private enum Trait {
    FILTERS,
    NUMBERS_ELEMENTS,
    GOES_FORWARD,
    GOES_BACKWARD
  }

  /** A pass or a view, and the block or procedure that it stands in. */
  private record Place(Step step, int position, Block block, Block routine, boolean nested) {}

  private final Map<Value, List<Place>> readers = new HashMap<>();
  private final Set<Value> returned = new HashSet<>();
  private final List<Place> stores = new ArrayList<>();
  private final IdentityHashMap<Step, Set<Trait>> traits = new IdentityHashMap<>();
  private final Map<Value, Boolean> fusedAndSureToBeRead = new HashMap<>();

  FusionChoice(Plan plan, Set<Value> delayed, Set<Value> maybeRagged) {
    survey(plan.main(), plan.main(), false);
    Set<Procedure> outermost = new HashSet<>();
    addOutermost(plan.main(), outermost);
    for (Procedure each : plan.procedures()) {
      survey(each.body(), each.body(), !outermost.contains(each) && !each.dividesAndConquers());
    }
    for (Place store : stores) {
      Value array = store.step().results().getFirst();
      if ((store.nested() || delayed.contains(array)) && !maybeRagged.contains(array)) {
        consider(store, array, delayed.contains(array));
      }
    }
  }

  boolean isEmpty() {
    return fusedAndSureToBeRead.isEmpty();
  }

  boolean fuses(Value array) {
    return fusedAndSureToBeRead.containsKey(array);
  }

  boolean isSureToBeRead(Value array) {
    return fusedAndSureToBeRead.getOrDefault(array, false);
  }

  /** Whether it is a view that leaves each element in its place. */
  static boolean isTransparent(Step step) {
    return step instanceof Step.Project
        || (step instanceof Step.Arrange view && view.skeleton() == Skeleton.PAIR);
  }

  /** The procedures that may run other than for an element or a subproblem. */
  private static void addOutermost(Block block, Set<Procedure> found) {
    for (Step step : block.steps()) {
      Procedure named = Steps.procedure(step);
      if (named != null && !named.dividesAndConquers() && found.add(named)) {
        addOutermost(named.body(), found);
      } else if (!(step instanceof Pass)) {
        Steps.blocks(step).forEach(inner -> addOutermost(inner, found));
      }
    }
  }

  private void survey(Block block, Block routine, boolean nested) {
    for (int position = 0; position < block.steps().size(); position++) {
      Step step = block.steps().get(position);
      if (step instanceof Step.Compute) {
        continue;
      }
      Place place =
          new Place(
              step,
              position,
              block,
              routine,
              nested || (step instanceof Pass pass && pass.schedule().inTask()));
      for (Value operand : Steps.operands(step)) {
        if (operand.isArray()) {
          readers.computeIfAbsent(operand, _ -> new ArrayList<>()).add(place);
        }
      }
      Steps.blocks(step).forEach(inner -> survey(inner, routine, nested || step instanceof Pass));
      if (step instanceof Pass pass
          && pass.sink() instanceof Sink.Store
          && !pass.schedule().makesTasks()) {
        stores.add(place);
      }
    }
    returned.addAll(block.results());
  }

  @SuppressWarnings("ReferenceEquality")
  private void consider(Place producer, Value array, boolean delayed) {
    Set<Trait> given = traitsOf((Pass) producer.step());
    Set<Value> views = new HashSet<>();
    List<Place> passes = new ArrayList<>();
    List<Place> others = new ArrayList<>();
    if (!collect(array, views, passes, others)) {
      return;
    }
    boolean sure = passes.stream().anyMatch(pass -> pass.block() == producer.block());
    boolean fits =
        Steps.join(passes, others).stream().allMatch(each -> each.routine() == producer.routine())
            && passes.stream().allMatch(pass -> accepts((Pass) pass.step(), given))
            && (!given.contains(Trait.FILTERS) || others.stream().allMatch(v -> isOver(v, views)));
    if (!fits || !(delayed || (sure && passes.size() == 1))) {
      return;
    }
    boolean reached = passes.stream().anyMatch(pass -> endsUpTo(pass, producer));
    // Otherwise it is also run by itself, for its errors, which is dear if it has loops of its own.
    if (delayed || reached || Effects.end(List.of(producer.step()))) {
      fusedAndSureToBeRead.put(array, reached);
      passes.forEach(pass -> traitsOf((Pass) pass.step()).addAll(given));
    }
  }

  /** Whether a reader is in its producer's block, and no loop could keep it from ending. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean endsUpTo(Place reader, Place producer) {
    return reader.block() == producer.block()
        && Effects.endOrFail(
            reader.block().steps().subList(producer.position() + 1, reader.position() + 1));
  }

  /** Finds the readers behind pairs and projections; false if any of them needs a stored array. */
  private boolean collect(Value array, Set<Value> views, List<Place> passes, List<Place> others) {
    if (!views.add(array)) {
      return true;
    }
    for (Place reader : readers.getOrDefault(array, List.of())) {
      Step step = reader.step();
      if (step instanceof Pass pass
          && !Steps.seeds(pass).contains(array)
          && !pass.schedule().makesTasks()) {
        passes.add(reader);
      } else if (readsOnlySizes(step)
          || (isTransparent(step) && collect(step.results().getFirst(), views, passes, others))) {
        others.add(reader);
      } else {
        return false;
      }
    }
    return !returned.contains(array);
  }

  private static boolean readsOnlySizes(Step step) {
    return step instanceof Step.Arrange view && view.skeleton() == Skeleton.LENGTH;
  }

  /** A filter's length is not known, so nothing may ask for it or pair it with another array. */
  private static boolean isOver(Place view, Set<Value> filtered) {
    return isTransparent(view.step()) && filtered.containsAll(Steps.operands(view.step()));
  }

  private boolean accepts(Pass reader, Set<Trait> given) {
    Set<Trait> own = traitsOf(reader);
    return !(given.contains(Trait.FILTERS) && own.contains(Trait.NUMBERS_ELEMENTS))
        && !(given.contains(Trait.GOES_FORWARD) && own.contains(Trait.GOES_BACKWARD))
        && !(given.contains(Trait.GOES_BACKWARD) && own.contains(Trait.GOES_FORWARD));
  }

  private Set<Trait> traitsOf(Pass pass) {
    return traits.computeIfAbsent(
        pass,
        _ -> {
          if (!(pass.sink() instanceof Sink.Store)) {
            return EnumSet.of(Trait.GOES_FORWARD);
          }
          Set<Trait> all = EnumSet.noneOf(Trait.class);
          pass.stages().forEach(stage -> all.addAll(traitsOf(stage)));
          return all;
        });
  }

  private static Set<Trait> traitsOf(Stage stage) {
    return switch (stage) {
      case Stage.Map map -> map.indexed() ? Set.of(Trait.NUMBERS_ELEMENTS) : Set.of();
      case Stage.Scan scan -> Set.of(scan.backward() ? Trait.GOES_BACKWARD : Trait.GOES_FORWARD);
      case Stage.Filter _ -> Set.of(Trait.FILTERS, Trait.GOES_FORWARD);
    };
  }
}
