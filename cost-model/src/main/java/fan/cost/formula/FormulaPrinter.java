package fan.cost.formula;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a formula as the paper does: what grows fastest first, with counts factored out of the
 * times that they multiply, as in {@code n/p + log p * (ts + tw + 1)}.
 */
final class FormulaPrinter {
  private static final double LOGARITHMIC = 0.1;
  private static final double EXPONENTIAL = 100;

  private static final Comparator<Atom> FACTOR_ORDER =
      Comparator.comparingInt(FormulaPrinter::rank).thenComparing(atom -> print(atom));

  /** A summand as it is written: a term, or a factor times a bracket. */
  private record Summand(boolean negative, double growth, String key, String text) {}

  /** An atom above or below a fraction's line. */
  private record Factor(Atom atom, boolean divides) {
    boolean isIn(Product product) {
      return divides ? product.powerOf(atom) < 0 : product.powerOf(atom) > 0;
    }
  }

  private FormulaPrinter() {}

  static String print(Formula formula) {
    List<Summand> summands = summands(formula);
    summands.sort(
        comparing(Summand::negative)
            .thenComparing(comparingDouble(Summand::growth).reversed())
            .thenComparing(summand -> summand.key().equals("1"))
            .thenComparing(Summand::key));
    StringBuilder text = new StringBuilder();
    for (Summand summand : summands) {
      if (text.isEmpty()) {
        text.append(summand.negative() ? "-" : "");
      } else {
        text.append(summand.negative() ? " - " : " + ");
      }
      text.append(summand.text());
    }
    return text.isEmpty() ? "0" : text.toString();
  }

  private static List<Summand> summands(Formula formula) {
    List<Summand> summands = new ArrayList<>();
    Formula rest = formula;
    for (var next = commonest(rest); next.isPresent(); next = commonest(rest)) {
      Factor factor = next.get();
      Formula group = rest.termsWhere((product, _) -> factor.isIn(product));
      rest = rest.minus(group);
      Formula inside = group.withoutCommonFactor();
      // Such as (p - 1) * (ts + tw), which multiplying out has torn apart.
      boolean lessOne =
          rest.plus(inside).terms().size() == rest.terms().size() - inside.terms().size();
      summands.add(factored(group, lessOne));
      rest = lessOne ? rest.plus(inside) : rest;
    }
    rest.terms()
        .forEach((product, k) ->
            summands.add(
                new Summand(
                    k < 0, growth(product), print(product, 1), print(product, Math.abs(k)))));
    return summands;
  }

  /** The count that is a factor of the most terms, if any is of two; a divisor only if no other. */
  private static Optional<Factor> commonest(Formula formula) {
    Map<Factor, Integer> uses = new HashMap<>();
    for (Product product : formula.terms().keySet()) {
      product
          .powers()
          .forEach((atom, power) -> uses.merge(new Factor(atom, power < 0), 1, Integer::sum));
    }
    return uses.keySet().stream()
        .filter(factor -> uses.getOrDefault(factor, 0) > 1 && !isRate(factor.atom()))
        .min(
            comparing(Factor::divides)
                .thenComparingInt(factor -> -uses.getOrDefault(factor, 0))
                .thenComparingDouble(factor -> -growth(factor.atom()))
                .thenComparing(Factor::atom, FACTOR_ORDER));
  }

  private static Summand factored(Formula group, boolean lessOne) {
    boolean negative = group.positivePart().equals(Formula.ZERO);
    String factor = print(group.commonFactor(), 1);
    String inside = "(" + (negative ? group.negativePart() : group).withoutCommonFactor() + ")";
    String text;
    if (lessOne) {
      text = "(" + factor + " - 1) * " + inside;
    } else if (group.commonFactor().powers().values().stream().allMatch(power -> power < 0)) {
      text = inside + factor.substring("1".length());
    } else {
      text = factor + " * " + inside;
    }
    return new Summand(negative, growth(group), factor, text);
  }

  private static String print(Product product, double coefficient) {
    List<String> factors = new ArrayList<>();
    List<String> divisors = new ArrayList<>();
    double divisor = Math.rint(1 / coefficient);
    boolean fraction = !product.equals(Product.ONE) && divisor > 1 && divisor * coefficient == 1;
    if (fraction) {
      divisors.add(Numbers.format(divisor));
    } else if (coefficient != 1) {
      factors.add(Numbers.format(coefficient));
    }
    // The divisors go under the last count that is a plain name, or else under the first time.
    int divided = -1;
    for (Atom atom : product.powers().keySet().stream().sorted(FACTOR_ORDER).toList()) {
      int power = product.powerOf(atom);
      boolean bare = power == 1 || atom instanceof Symbol || atom instanceof Atom.Sum;
      String text = bare ? print(atom) : "(" + print(atom) + ")";
      if (power > 0 && atom instanceof Symbol && (divided < 0 || !isRate(atom))) {
        divided = factors.size();
      }
      (power < 0 ? divisors : factors)
          .add(Math.abs(power) == 1 ? text : text + "^" + Math.abs(power));
    }
    if (divided < 0 && (factors.isEmpty() || !divisors.isEmpty())) {
      if (coefficient == 1 || fraction) {
        factors.addFirst("1");
      }
      divided = 0;
    }
    if (!divisors.isEmpty()) {
      String below = String.join(" * ", divisors);
      factors.set(
          divided, factors.get(divided) + "/" + (divisors.size() == 1 ? below : "(" + below + ")"));
    }
    return String.join(" * ", factors);
  }

  private static String print(Atom atom) {
    return switch (atom) {
      case Symbol symbol -> symbol.name();
      case Atom.Share(Formula items, Formula holders) ->
          (items.terms().size() == 1 ? items.toString() : operand(items)) + "/" + operand(holders);
      case Atom.Log(Formula argument) -> "log " + operand(argument);
      case Atom.Extreme(boolean greatest, Formula first, Formula second) ->
          (greatest ? "max(" : "min(") + first + ", " + second + ")";
      case Atom.Exponential(double base, Formula exponent) ->
          Numbers.format(base) + "^" + operand(exponent);
      case Atom.Sum(Formula terms) -> "(" + terms + ")";
    };
  }

  private static String operand(Formula formula) {
    String text = formula.toString();
    return text.chars().anyMatch(c -> " /^-".indexOf(c) >= 0) ? "(" + text + ")" : text;
  }

  private static boolean isRate(Atom atom) {
    return atom instanceof Symbol symbol && symbol.kind().isRate();
  }

  /** Where a factor stands in its product. */
  private static int rank(Atom atom) {
    return switch (atom) {
      case Symbol symbol ->
          switch (symbol.kind()) {
            case TRIPS, YIELD, SHARE -> 0;
            case SIZE -> 1;
            case CAPACITY, RATIO -> 3;
            case WORK -> 6;
            case TIME -> 7;
          };
      case Atom.Share _ -> 2;
      case Atom.Log _ -> 4;
      case Atom.Extreme _, Atom.Exponential _, Atom.Sum _ -> 5;
    };
  }

  private static double growth(Formula formula) {
    return formula.terms().keySet().stream().mapToDouble(FormulaPrinter::growth).max().orElse(0);
  }

  private static double growth(Product product) {
    return product.powers().entrySet().stream()
        .mapToDouble(factor -> growth(factor.getKey()) * Math.max(0, factor.getValue()))
        .sorted()
        .sum();
  }

  private static double growth(Atom atom) {
    return switch (atom) {
      case Symbol symbol ->
          switch (symbol.kind()) {
            case TRIPS, SIZE -> 1;
            case CAPACITY, RATIO -> 2 * LOGARITHMIC;
            case YIELD, SHARE, TIME, WORK -> 0;
          };
      case Atom.Log _ -> LOGARITHMIC;
      case Atom.Exponential _ -> EXPONENTIAL;
      case Atom.Share share -> growth(share.items());
      case Atom.Extreme extreme -> Math.max(growth(extreme.first()), growth(extreme.second()));
      case Atom.Sum sum -> growth(sum.terms());
    };
  }
}
