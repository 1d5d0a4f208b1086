package fan.plan;

import fan.language.tree.Skeleton;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets a {@code scatter} write into its base when nothing else can read that. An array that goes
 * round a loop or a fold, and that each trip only updates, is copied once before the first trip.
 */
final class InPlace {
  private final Aliases aliases;
  private final Set<Step> chosen = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The arrays of which each trip is the only owner already. */
  private final Set<Value> ownedStates = new HashSet<>();

  private InPlace(Plan plan) {
    this.aliases = new Aliases(plan);
  }

  static Plan apply(Plan plan) {
    InPlace analysis = new InPlace(plan);
    Block main = analysis.rebuild(plan.main());
    plan.procedures().forEach(procedure -> procedure.define(analysis.rebuild(procedure.body())));
    return new Plan(main, plan.procedures());
  }

  private Block rebuild(Block block) {
    List<Step> steps = new ArrayList<>();
    Set<Value> fresh = new HashSet<>();
    for (Step step : block.steps()) {
      if (Aliases.makesFreshArray(step)) {
        fresh.addAll(step.results());
      }
      Step changed =
          switch (step) {
            case Step.Scatter s
                when chosen.contains(s) || (fresh.contains(s.base()) && isLastUse(s, block)) ->
                new Step.Scatter(s.result(), s.base(), s.updates(), true, s.origin());
            case Step.Loop s ->
                new Step.Loop(
                    s.results(),
                    s.skeleton(),
                    s.range(),
                    s.test(),
                    s.body(),
                    ownedStart(s.start(), s.body(), s.origin(), steps),
                    s.origin());
            case Pass s when s.sink() instanceof Sink.Reduce fold -> owningFold(s, fold, steps);
            default -> step;
          };
      steps.add(Steps.mapBlocks(changed, this::rebuild));
    }
    return new Block(block.parameters(), steps, block.results());
  }

  private boolean isLastUse(Step.Scatter scatter, Block block) {
    Aliases.Use use = aliases.lastUse(block, scatter.base());
    return use != null
        && use.step().results().equals(scatter.results())
        && consumes(scatter, scatter.base(), use.views());
  }

  /**
   * An operator on two totals may be regrouped, and then its left operand is not the fold's own.
   */
  private Step owningFold(Pass pass, Sink.Reduce fold, List<Step> before) {
    List<Value> start = fold.start();
    Block step = fold.operator().function();
    if (start == null || typesOf(start).equals(typesOf(fold.arguments()))) {
      return pass;
    }
    Sink sink =
        new Sink.Reduce(
            fold.operator(), ownedStart(start, step, pass.origin(), before), fold.arguments());
    return new Pass(
        pass.results(), pass.inputs(), pass.stages(), sink, pass.schedule(), pass.origin());
  }

  private static List<?> typesOf(List<Value> values) {
    return values.stream().map(Value::type).toList();
  }

  /** The start of a recurrence, with a copy in the place of each array that its steps update. */
  private List<Value> ownedStart(List<Value> start, Block step, Origin origin, List<Step> before) {
    List<Value> owned = new ArrayList<>(start);
    for (int slot = 0; slot < start.size(); slot++) {
      Value state = step.parameters().get(slot);
      Handover chain = new Handover();
      if (state.isArray()
          && !ownedStates.contains(state)
          && chain.runs(step, state, slot)
          && !chain.scatters.isEmpty()) {
        chosen.addAll(chain.scatters);
        ownedStates.addAll(chain.innerStates);
        Value copy = Value.of(start.get(slot).type(), start.get(slot).shape());
        before.add(new Step.Arrange(copy, Skeleton.APPEND, List.of(start.get(slot)), origin));
        owned.set(slot, copy);
      }
    }
    return owned;
  }

  /** Whether the scatter, which is the array's last use, may destroy it. */
  private static boolean consumes(Step.Scatter scatter, Value array, Set<Value> views) {
    return scatter.base().equals(array) && !views.contains(scatter.updates());
  }

  /** Follows one array through the steps that each take it over from the one before. */
  private final class Handover {
    private final List<Step> scatters = new ArrayList<>();
    private final List<Value> innerStates = new ArrayList<>();

    /** Whether the array ends up as the block's result in this slot, and nowhere else. */
    boolean runs(Block block, Value array, int slot) {
      Value current = array;
      while (!current.equals(block.results().get(slot))) {
        Aliases.Use use = aliases.lastUse(block, current);
        current = use == null ? null : through(use.step(), current, use.views());
        if (current == null) {
          return false;
        }
      }
      Set<Value> views = aliases.of(block, current);
      return block.results().stream().filter(views::contains).count() == 1;
    }

    /** The array as it comes out of its last user, if that hands it on. */
    private @Nullable Value through(Step user, Value array, Set<Value> views) {
      Set<Value> others = new HashSet<>(views);
      others.remove(array);
      return switch (user) {
        case Step.Scatter scatter when consumes(scatter, array, views) -> {
          scatters.add(scatter);
          yield scatter.result();
        }
        case Step.Choose choice when !aliases.reads(choice, others) -> through(choice, array);
        case Step.Loop loop
            when loop.start().stream().filter(views::contains).toList().equals(List.of(array))
                && Steps.blocks(loop).stream().noneMatch(inner -> aliases.reads(inner, views)) ->
            through(loop, loop.start().indexOf(array));
        default -> null;
      };
    }

    private @Nullable Value through(Step.Choose choice, Value array) {
      for (int slot = 0; slot < choice.results().size(); slot++) {
        Handover trial = new Handover();
        if (trial.runs(choice.whenTrue(), array, slot)
            && trial.runs(choice.whenFalse(), array, slot)) {
          return takeOver(trial, choice.results().get(slot));
        }
      }
      return null;
    }

    private @Nullable Value through(Step.Loop loop, int slot) {
      Value state = loop.body().parameters().get(slot);
      Handover trial = new Handover();
      trial.innerStates.add(state);
      return trial.runs(loop.body(), state, slot)
          ? takeOver(trial, loop.results().get(slot))
          : null;
    }

    private Value takeOver(Handover inner, Value result) {
      scatters.addAll(inner.scatters);
      innerStates.addAll(inner.innerStates);
      return result;
    }
  }
}
