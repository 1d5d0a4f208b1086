package fan.language.size;

import static java.util.stream.Collectors.joining;

import fan.language.tree.Binder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/**
 * A symbolic whole number: a polynomial in variables, quotients and remainders, in a normal form,
 * so that {@code equals} holds for {@code 2 * (n + 1)} and {@code n + 2 + n}.
 */
public final class Size {
  /** A factor that the polynomial cannot look into. */
  public sealed interface Atom {}

  /** A size from a header, an Int variable, or a name for a size that depends on data. */
  public record Variable(Binder binder) implements Atom {}

  /** {@code dividend div divisor}, rounded down. */
  public record Quotient(Size dividend, Size divisor) implements Atom {}

  /** One summand of the polynomial. A power repeats its atom. */
  public record Summand(BigInteger coefficient, List<Atom> factors) {}

  public static final Size ZERO = of(0);
  public static final Size ONE = of(1);

  /** From each product of powers to its coefficient, which is never zero. */
  private final Map<Map<Atom, Integer>, BigInteger> terms;

  private Size(Map<Map<Atom, Integer>, BigInteger> terms) {
    terms.values().removeIf(coefficient -> coefficient.signum() == 0);
    this.terms = terms;
  }

  public static Size of(long constant) {
    return of(Map.of(), BigInteger.valueOf(constant));
  }

  public static Size of(Binder variable) {
    return of(Map.of(new Variable(variable), 1), BigInteger.ONE);
  }

  private static Size of(Map<Atom, Integer> product, BigInteger coefficient) {
    return new Size(new LinkedHashMap<>(Map.of(product, coefficient)));
  }

  public Size plus(Size other) {
    Map<Map<Atom, Integer>, BigInteger> sum = new LinkedHashMap<>(terms);
    other.terms.forEach((product, coefficient) -> sum.merge(product, coefficient, BigInteger::add));
    return new Size(sum);
  }

  public Size minus(Size other) {
    return plus(other.times(of(-1)));
  }

  public Size times(Size other) {
    Map<Map<Atom, Integer>, BigInteger> sum = new LinkedHashMap<>();
    for (var left : terms.entrySet()) {
      for (var right : other.terms.entrySet()) {
        Map<Atom, Integer> product = new LinkedHashMap<>(left.getKey());
        right.getKey().forEach((atom, power) -> product.merge(atom, power, Integer::sum));
        sum.merge(product, left.getValue().multiply(right.getValue()), BigInteger::add);
      }
    }
    return new Size(sum);
  }

  /** Rounds down. It is 0 where the divisor is, so that a size of an empty input is 0. */
  public Size div(Size divisor) {
    if (divisor.equals(ZERO)) {
      return ZERO;
    }
    OptionalLong by = divisor.constant();
    if (by.isPresent()) {
      BigInteger unit = BigInteger.valueOf(by.getAsLong());
      if (terms.entrySet().stream()
          .allMatch(t -> t.getKey().isEmpty() || t.getValue().remainder(unit).signum() == 0)) {
        Map<Map<Atom, Integer>, BigInteger> divided = new LinkedHashMap<>(terms);
        divided.replaceAll((_, coefficient) -> floorDiv(coefficient, unit));
        return new Size(divided);
      }
    }
    return of(Map.of(new Quotient(this, divisor), 1), BigInteger.ONE);
  }

  public Size mod(Size divisor) {
    return minus(div(divisor).times(divisor));
  }

  private static BigInteger floorDiv(BigInteger dividend, BigInteger divisor) {
    BigInteger[] parts = dividend.divideAndRemainder(divisor);
    return parts[1].signum() * divisor.signum() < 0 ? parts[0].subtract(BigInteger.ONE) : parts[0];
  }

  /** Its value, if it has no variables and fits in an Int. */
  public OptionalLong constant() {
    BigInteger value = terms.getOrDefault(Map.of(), BigInteger.ZERO);
    return terms.keySet().stream().allMatch(Map::isEmpty) && value.bitLength() < Long.SIZE
        ? OptionalLong.of(value.longValue())
        : OptionalLong.empty();
  }

  /** Whether the two differ whatever their variables are. */
  public boolean differsFrom(Size other) {
    return minus(other).constant().orElse(0) != 0;
  }

  /** Those of the highest degree first. */
  public List<Summand> summands() {
    List<Summand> summands = new ArrayList<>();
    terms.forEach((product, coefficient) -> {
      List<Atom> factors = new ArrayList<>();
      product.forEach((atom, power) -> factors.addAll(Collections.nCopies(power, atom)));
      summands.add(new Summand(coefficient, factors));
    });
    summands.sort(Comparator.comparingInt(summand -> -summand.factors().size()));
    return summands;
  }

  public Set<Binder> variables() {
    Set<Binder> found = new LinkedHashSet<>();
    for (Map<Atom, Integer> product : terms.keySet()) {
      for (Atom atom : product.keySet()) {
        switch (atom) {
          case Variable variable -> found.add(variable.binder());
          case Quotient quotient -> {
            found.addAll(quotient.dividend().variables());
            found.addAll(quotient.divisor().variables());
          }
        }
      }
    }
    return found;
  }

  /** Replaces every variable. With constants for all of them, the result is a constant. */
  public Size substitute(Function<Binder, Size> values) {
    Size sum = ZERO;
    for (Summand summand : summands()) {
      Size product = of(Map.of(), summand.coefficient());
      for (Atom atom : summand.factors()) {
        product =
            product.times(
                switch (atom) {
                  case Variable variable -> values.apply(variable.binder());
                  case Quotient(Size dividend, Size divisor) ->
                      dividend.substitute(values).div(divisor.substitute(values));
                });
      }
      sum = sum.plus(product);
    }
    return sum;
  }

  /** Whether it is {@code a * variable + b}, with {@code a} not zero. */
  public boolean isLinearIn(Binder variable) {
    Size slope = slope(variable);
    return !slope.equals(ZERO) && equals(slope.times(of(variable)).plus(at(variable, ZERO)));
  }

  /** The value of a variable that it is linear in, if this size is to be {@code actual}. */
  public Size solve(Binder variable, Size actual) {
    return actual.minus(at(variable, ZERO)).div(slope(variable));
  }

  private Size slope(Binder variable) {
    return at(variable, ONE).minus(at(variable, ZERO));
  }

  private Size at(Binder variable, Size value) {
    return substitute(each -> each.equals(variable) ? value : of(each));
  }

  /** In FAN's notation, with these names for the variables. */
  public String format(Function<Binder, String> names) {
    StringBuilder text = new StringBuilder();
    for (Summand summand : summands()) {
      boolean negative = summand.coefficient().signum() < 0;
      text.append(text.isEmpty() ? (negative ? "-" : "") : (negative ? " - " : " + "));
      BigInteger magnitude = summand.coefficient().abs();
      boolean alone = summand.factors().size() == 1 && magnitude.equals(BigInteger.ONE);
      if (summand.factors().isEmpty() || !magnitude.equals(BigInteger.ONE)) {
        text.append(magnitude).append(summand.factors().isEmpty() ? "" : " * ");
      }
      text.append(
          summand.factors().stream().map(a -> format(a, alone, names)).collect(joining(" * ")));
    }
    return text.isEmpty() ? "0" : text.toString();
  }

  private static String format(Atom atom, boolean alone, Function<Binder, String> names) {
    return switch (atom) {
      case Variable variable -> names.apply(variable.binder());
      case Quotient(Size dividend, Size divisor) -> {
        String text = dividend.operand(names) + " div " + divisor.operand(names);
        yield alone ? text : "(" + text + ")";
      }
    };
  }

  private String operand(Function<Binder, String> names) {
    String text = format(names);
    return text.contains(" ") || text.startsWith("-") ? "(" + text + ")" : text;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Size size && terms.equals(size.terms);
  }

  @Override
  public int hashCode() {
    return terms.hashCode();
  }

  @Override
  public String toString() {
    return format(Binder::name);
  }
}
