package fan.rewrite.lift;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import fan.rewrite.term.Terms;
import fan.rewrite.term.Totality;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Lifts a step that is affine or clamped. Scalars of the accumulator that read each other form a
 * group, and each group takes the family that needs the fewest components.
 */
final class Recurrence {
  private static final int MOST_COMPONENTS = 24;

  /** Positions among the accumulator's scalars, and how their maps are held. */
  private record Group(List<Integer> members, Packing packing) {
    <T> List<T> own(List<T> scalars) {
      return members.stream().map(scalars::get).toList();
    }
  }

  private final Identities identities;
  private final Builder build;
  private final Step step;
  private final Pattern element;
  private final Type accumulator;
  private final List<Group> groups = new ArrayList<>();

  private Recurrence(Expr.Lambda operator, Identities identities) {
    this.identities = identities;
    this.build = identities.build();
    this.step = new Step(operator, build);
    this.element = operator.parameters().getLast();
    this.accumulator = operator.body().type();
    Families families = new Families(step, element, identities);
    partition().forEach(members -> groups.add(new Group(members, families.smallest(members))));
  }

  static Lifted lift(Expr.Lambda operator, Identities identities) {
    return new Recurrence(operator, identities).lifted();
  }

  private List<List<Integer>> partition() {
    List<Set<Integer>> parts = new ArrayList<>();
    for (int i = 0; i < step.results().size(); i++) {
      Set<Integer> part = new TreeSet<>(List.of(i));
      Trees.freeVariables(step.results().get(i)).stream()
          .map(step.accumulator()::indexOf)
          .filter(position -> position >= 0)
          .forEach(part::add);
      List<Set<Integer>> touched =
          parts.stream().filter(other -> !Collections.disjoint(other, part)).toList();
      parts.removeAll(touched);
      touched.forEach(part::addAll);
      parts.add(part);
    }
    return parts.stream().map(List::copyOf).toList();
  }

  private Lifted lifted() {
    List<Expr> ofElement = merge(groups.stream().map(group -> group.packing().ofStep()).toList());
    if (ofElement.size() > MOST_COMPONENTS) {
      throw new Unliftable("it would need more than " + MOST_COMPONENTS + " components");
    }
    List<Expr> next =
        compose(start(step.accumulator().stream().map(build::use).toList()), ofElement);
    for (int i = 0; i < step.results().size(); i++) {
      if (!identities.areEqual(step.results().get(i), next.get(i))) {
        throw new Unliftable("the lifted operator could not be proved to give the same results");
      }
    }
    List<Expr> first = variablesLike(ofElement, 1);
    List<Expr> second = variablesLike(ofElement, 2);
    Expr.Lambda operator =
        new Expr.Lambda(
            List.of(Builder.patternOf(operand(first)), Builder.patternOf(operand(second))),
            operand(compose(first, second)),
            build.span());
    Expr values = build.assemble(accumulator, ofElement.iterator());
    Expr lifted = Terms.letNeeded(step.shared(), operand(ofElement));
    boolean alike =
        Terms.spells(values, element)
            && groups.stream().map(Group::packing).allMatch(p -> p.stepHasAllValues() && !p.grows())
            && Totality.cannotFail(lifted, build.scope());
    return new Lifted(operator, lifted, this::startFrom, alike);
  }

  private Expr startFrom(Expr value) {
    List<Expr> components = start(build.leaves(value));
    return withExtras(value, components);
  }

  private List<Expr> start(List<Expr> scalars) {
    return merge(
        groups.stream().map(group -> group.packing().ofStart(group.own(scalars))).toList());
  }

  private List<Expr> compose(List<Expr> first, List<Expr> second) {
    List<List<Expr>> composed = new ArrayList<>();
    int from = step.accumulator().size();
    for (Group group : groups) {
      int to = from + group.packing().ofStep().size() - group.members().size();
      List<Expr> left = new ArrayList<>(group.own(first));
      List<Expr> right = new ArrayList<>(group.own(second));
      left.addAll(first.subList(from, to));
      right.addAll(second.subList(from, to));
      composed.add(group.packing().compose(left, right));
      from = to;
    }
    return merge(composed);
  }

  /** The accumulator's scalars in their order, then each group's other components. */
  private List<Expr> merge(List<List<Expr>> byGroup) {
    List<Expr> all = new ArrayList<>(step.results());
    for (int g = 0; g < groups.size(); g++) {
      List<Integer> members = groups.get(g).members();
      List<Expr> components = byGroup.get(g);
      for (int i = 0; i < members.size(); i++) {
        all.set(members.get(i), components.get(i));
      }
      all.addAll(components.subList(members.size(), components.size()));
    }
    return all;
  }

  private Expr operand(List<Expr> components) {
    return withExtras(build.assemble(accumulator, components.iterator()), components);
  }

  private Expr withExtras(Expr value, List<Expr> components) {
    List<Expr> parts =
        new ArrayList<>(components.subList(step.accumulator().size(), components.size()));
    parts.addFirst(value);
    return parts.size() == 1 ? value : new Expr.Tuple(parts, build.span());
  }

  /** Named as the paper names them: {@code (a1, b1)} and {@code (a2, b2)}. */
  private List<Expr> variablesLike(List<Expr> components, int side) {
    return Affine.each(
        components.size(),
        i ->
            build.use(
                Binder.named(
                    Character.toString('a' + i) + side, components.get(i).type(), build.span())));
  }
}
