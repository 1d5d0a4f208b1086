package fan.plan.lower;

import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Step;
import fan.plan.Value;
import fan.plan.kernel.Atom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * An {@code if} whose condition reads elements behind guards, as {@code j == m or i < n and a[i] <=
 * b[j]} does. It is written at each end of the condition, where its short branches find those
 * elements already checked and loaded.
 */
final class Conditions {
  private static final int MOST_STEPS = 16;
  private static final int MOST_GUARDS = 3;

  private Conditions() {}

  /** Whether two steps that follow each other are such a condition and its {@code if}. */
  static boolean areJoined(Step first, Step second) {
    return first instanceof Step.Choose guard
        && second instanceof Step.Choose choice
        && guard.results().equals(List.of(choice.condition()))
        && choice.results().stream().allMatch(result -> result.type() instanceof Type.Scalar)
        && onlyReads(guard)
        && onlyReads(choice)
        && Workload.count(guard, Step.Choose.class::isInstance) < MOST_GUARDS;
  }

  private static boolean onlyReads(Step.Choose choice) {
    return Workload.count(choice, _ -> true) <= MOST_STEPS
        && Workload.contains(choice, Step.Index.class::isInstance)
        && !Workload.contains(
            choice,
            step ->
                !(step instanceof Step.Compute
                    || step instanceof Step.Index
                    || step instanceof Step.Choose
                    || (step instanceof Step.Arrange view && !view.result().isArray())));
  }

  static void write(Lowering at, Step.Choose guard, Step.Choose choice) {
    List<Value> results =
        Stream.concat(guard.results().stream(), choice.results().stream()).toList();
    Function<Atom, List<Atom>> rest =
        condition -> {
          Lowering end = at.inner(at.setting);
          end.bind(guard.results(), Leaves.singles(List.of(condition)));
          end.write(choice);
          return Leaves.atoms(end.leavesOf(results));
        };
    at.bind(results, Leaves.singles(decide(at, guard, rest)));
  }

  private static List<Atom> decide(
      Lowering at, Step.Choose guard, Function<Atom, List<Atom>> rest) {
    return at.builder.choose(
        at.atomOf(guard.condition()),
        () -> follow(at, guard.whenTrue(), rest),
        () -> follow(at, guard.whenFalse(), rest));
  }

  private static List<Atom> follow(Lowering at, Block branch, Function<Atom, List<Atom>> rest) {
    Lowering inside = at.inner(at.setting);
    List<Step> steps = new ArrayList<>(branch.steps());
    Step.Choose further =
        !steps.isEmpty()
                && steps.getLast() instanceof Step.Choose last
                && last.results().equals(branch.results())
            ? (Step.Choose) steps.removeLast()
            : null;
    steps.forEach(inside::write);
    return further == null
        ? rest.apply(inside.atomOf(branch.results().getFirst()))
        : decide(inside, further, rest);
  }
}
