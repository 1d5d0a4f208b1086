package fan.rewrite.lift;

import static fan.language.tree.ScalarOp.ADD;
import static fan.language.tree.ScalarOp.MAX;
import static fan.language.tree.ScalarOp.MIN;
import static java.util.stream.Collectors.toSet;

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
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tries every family of maps on a part of a step, and takes the one of the fewest components. */
final class Families {
  private static final int LARGEST_GROUP = 4;

  private final Step step;
  private final Pattern element;
  private final Identities identities;
  private final Builder build;

  Families(Step step, Pattern element, Identities identities) {
    this.step = step;
    this.element = element;
    this.identities = identities;
    this.build = identities.build();
  }

  /** For the scalars of the accumulator at these positions. */
  Packing smallest(List<Integer> members) {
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
      families.add(() ->
          new Clamped(over.apply(MIN, ADD).ring(), over.apply(MAX, ADD)).of(results.getFirst()));
      families.add(() ->
          new Clamped(over.apply(MAX, ADD).ring(), over.apply(MIN, ADD)).of(results.getFirst()));
    }
    if ((type == Type.Scalar.INT || type == Type.Scalar.REAL) && extrema.passesNaNOn()) {
      for (int signs = 0; signs < 1 << variables.size(); signs += 2) {
        Set<Binder> negated =
            BitSet.valueOf(new long[] {signs}).stream().mapToObj(variables::get).collect(toSet());
        for (ScalarOp plus : List.of(MAX, MIN)) {
          families.add(() ->
              new Distribution(variables, negated, build).family(over.apply(plus, ADD), results));
        }
      }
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
}
