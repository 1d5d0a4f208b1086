package fan.rewrite.lift;

import static fan.language.tree.ScalarOp.ADD;
import static fan.language.tree.ScalarOp.MAX;
import static fan.language.tree.ScalarOp.MIN;

import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.ScalarOp;
import fan.language.tree.Substitution;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import fan.rewrite.lift.Semiring.Operators;
import fan.rewrite.term.Terms;
import fan.rewrite.term.Totality;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lifts a step that is affine or clamped. Scalars of the accumulator that read each other form a
 * group, and each group takes the family that needs the fewest components.
 */
final class Recurrence {
  private static final int LARGEST_GROUP = 4;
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
    partition().forEach(members -> groups.add(new Group(members, pack(members))));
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

  private Packing pack(List<Integer> members) {
    List<Binder> variables = members.stream().map(step.accumulator()::get).toList();
    if (variables.size() > LARGEST_GROUP
        || variables.stream().map(Binder::type).distinct().count() > 1) {
      throw Unliftable.notAffine();
    }
    Extrema extrema =
        new Extrema(members.stream().map(step.results()::get).toList(), step, identities);
    List<Packing> packings = new ArrayList<>();
    for (Supplier<Family> family : families(variables, extrema)) {
      try {
        packings.add(new Packing(family.get(), build));
      } catch (Unliftable e) {
        // The step is not of this family; it may be of the next.
      }
    }
    return packings.stream()
        .min(Comparator.comparingInt(packing -> packing.ofStep().size()))
        .orElseThrow(Unliftable::notAffine);
  }

  private List<Supplier<Family>> families(List<Binder> variables, Extrema extrema) {
    Type.Scalar type = (Type.Scalar) variables.getFirst().type();
    List<Expr> results = extrema.results();
    BiFunction<ScalarOp, @Nullable ScalarOp, Affine> over =
        (plus, times) ->
            new Affine(
                new Semiring(new Operators(plus, times), type, extrema.sum(plus), build),
                variables,
                plus == ADD ? modulusOf(results) : null);
    List<Supplier<Family>> families = new ArrayList<>();
    for (Operators operators : Semiring.operatorsOn(type)) {
      families.add(() -> over.apply(operators.plus(), operators.times()).of(results));
    }
    if (variables.size() == 1 && type == Type.Scalar.BOOL) {
      families.add(() -> byCases(over.apply(ScalarOp.NOT_EQUAL, ScalarOp.AND), results.getFirst()));
    } else if (variables.size() == 1 && type != Type.Scalar.WORD) {
      families.add(
          () ->
              new Clamped(over.apply(MIN, ADD).ring(), over.apply(MAX, ADD))
                  .of(results.getFirst()));
      families.add(
          () ->
              new Clamped(over.apply(MAX, ADD).ring(), over.apply(MIN, ADD))
                  .of(results.getFirst()));
    }
    return families;
  }

  /** The Int that every result is reduced by, if it is the same on every step. */
  private @Nullable Expr modulusOf(List<Expr> results) {
    Expr modulus = null;
    for (Expr result : results) {
      if (!(result instanceof Expr.Operation e
              && e.op() == ScalarOp.MOD
              && e.type() == Type.Scalar.INT)
          || (modulus != null && !build.same(modulus, e.operands().getLast()))) {
        return null;
      }
      modulus = e.operands().getLast();
    }
    List<Binder> changing = new ArrayList<>(step.accumulator());
    changing.addAll(element.binders());
    step.shared().forEach(binding -> changing.addAll(binding.pattern().binders()));
    return modulus == null || Terms.reads(modulus, changing::contains) ? null : modulus;
  }

  /** Every function of one Bool is affine over ({@code !=}, {@code and}). */
  private Family byCases(Affine exclusive, Expr result) {
    if (!Totality.cannotFail(result, build.scope())) {
      throw Unliftable.notAffine();
    }
    Binder variable = exclusive.variables().getFirst();
    Expr whenFalse = tidy(Substitution.replace(result, Map.of(variable, build.truth(false))));
    Expr whenTrue = tidy(Substitution.replace(result, Map.of(variable, build.truth(true))));
    Semiring ring = exclusive.ring();
    Expr differ = build.apply(ScalarOp.NOT_EQUAL, whenTrue, whenFalse);
    return exclusive.ofRows(List.of(List.of(ring.always(whenFalse), ring.always(differ))));
  }

  private Expr tidy(Expr term) {
    return switch (Trees.mapChildren(term, this::tidy)) {
      case Expr.If e -> build.choose(e.condition(), e.whenTrue(), e.whenFalse());
      case Expr.Operation e when e.op() == ScalarOp.NOT -> build.not(e.operands().getFirst());
      case Expr.Operation e when e.operandType() == Type.Scalar.BOOL && e.operands().size() == 2 ->
          build.apply(e.op(), e.operands().getFirst(), e.operands().getLast());
      case Expr other -> other;
    };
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
