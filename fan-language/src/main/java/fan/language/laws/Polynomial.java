package fan.language.laws;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** From each product of numbered atoms, in ascending order, to its exact coefficient. */
record Polynomial(Map<List<Integer>, BigDecimal> terms) {
  private static final int MOST_PRODUCTS = 4_000;
  private static final int MOST_DIGITS = 4_000;
  private static final int HIGHEST_DEGREE = 64;

  static Polynomial constant(BigDecimal value) {
    return new Polynomial(Map.of(List.of(), value)).mapCoefficients(c -> c);
  }

  static Polynomial atom(int number) {
    return new Polynomial(Map.of(List.of(number), BigDecimal.ONE));
  }

  /** Also drops the zeros and gives each number one form, which equality rests on. */
  Polynomial mapCoefficients(UnaryOperator<BigDecimal> change) {
    Map<List<Integer>, BigDecimal> changed = new HashMap<>(terms);
    changed.replaceAll((_, coefficient) -> change.apply(coefficient).stripTrailingZeros());
    changed.values().removeIf(coefficient -> coefficient.signum() == 0);
    return new Polynomial(changed);
  }

  Polynomial plus(Polynomial other) {
    Map<List<Integer>, BigDecimal> sum = new HashMap<>(terms);
    other.terms.forEach((product, coefficient) -> sum.merge(product, coefficient, BigDecimal::add));
    return new Polynomial(sum).mapCoefficients(c -> c);
  }

  Polynomial negated() {
    return mapCoefficients(BigDecimal::negate);
  }

  Polynomial times(Polynomial other) {
    Map<List<Integer>, BigDecimal> sum = new HashMap<>();
    for (var left : terms.entrySet()) {
      for (var right : other.terms.entrySet()) {
        List<Integer> product =
            Stream.concat(left.getKey().stream(), right.getKey().stream()).sorted().toList();
        BigDecimal total =
            sum.merge(product, left.getValue().multiply(right.getValue()), BigDecimal::add);
        if (terms.size() * other.terms.size() > MOST_PRODUCTS
            || product.size() > HIGHEST_DEGREE
            || total.precision() + Math.abs(total.scale()) > MOST_DIGITS) {
          throw new SymbolicEvaluator.TooLarge();
        }
      }
    }
    return new Polynomial(sum).mapCoefficients(c -> c);
  }

  boolean isConstant() {
    return terms.keySet().stream().allMatch(List::isEmpty);
  }

  BigDecimal constantTerm() {
    return terms.getOrDefault(List.<Integer>of(), BigDecimal.ZERO);
  }

  /** Whether the other is this plus a constant that is not negative. */
  boolean isAtMost(Polynomial other) {
    return constantTerm().compareTo(other.constantTerm()) <= 0
        && varyingTermsAreIn(other)
        && other.varyingTermsAreIn(this);
  }

  private boolean varyingTermsAreIn(Polynomial other) {
    for (var term : terms.entrySet()) {
      BigDecimal own = other.terms.getOrDefault(term.getKey(), BigDecimal.ZERO);
      if (!term.getKey().isEmpty() && term.getValue().compareTo(own) != 0) {
        return false;
      }
    }
    return true;
  }
}
