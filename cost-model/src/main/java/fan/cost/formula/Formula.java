package fan.cost.formula;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * A symbolic cost: a polynomial in a normal form, so that like terms merge and {@code equals} holds
 * however it was built. {@link #toString} factors it as a person would.
 */
public final class Formula {
  public static final Formula ZERO = new Formula(new LinkedHashMap<>());
  public static final Formula ONE = of(1);

  /** Coefficients that agree this closely differ by rounding alone, and cancel. */
  private static final double ROUNDING = 1e-12;

  private final Map<Product, Double> terms;
  private final int hash;

  private Formula(Map<Product, Double> terms) {
    this.terms = terms;
    this.hash = terms.hashCode();
  }

  public static Formula of(double constant) {
    return of(Product.ONE, constant);
  }

  public static Formula of(Symbol symbol) {
    return ofAtom(symbol);
  }

  private static Formula ofAtom(Atom atom) {
    return of(Product.of(atom), 1);
  }

  static Formula of(Product product, double coefficient) {
    return coefficient == 0 ? ZERO : new Formula(Map.of(product, coefficient));
  }

  public static Formula sum(List<Formula> summands) {
    Map<Product, Double> sum = new LinkedHashMap<>();
    summands.forEach(each -> each.terms.forEach((product, k) -> add(sum, product, k)));
    return new Formula(sum);
  }

  private static void add(Map<Product, Double> sum, Product product, double coefficient) {
    sum.merge(
        product, coefficient, (a, b) -> Math.abs(a + b) < ROUNDING * Math.abs(a) ? null : a + b);
  }

  public Formula plus(Formula other) {
    return sum(List.of(this, other));
  }

  public Formula minus(Formula other) {
    return plus(other.times(of(-1)));
  }

  public Formula times(Formula other) {
    Map<Product, Double> sum = new LinkedHashMap<>();
    terms.forEach((a, j) -> other.terms.forEach((b, k) -> add(sum, a.times(b), j * k)));
    return new Formula(sum);
  }

  /** The exact quotient. It is 0 where the divisor is, as a size is. */
  public Formula over(Formula divisor) {
    if (divisor.terms.size() > 1) {
      return equals(divisor) ? ONE : times(of(Product.of(new Atom.Sum(divisor)).inverse(), 1));
    }
    return divisor.terms.entrySet().stream()
        .map(term -> times(of(term.getKey().inverse(), 1 / term.getValue())))
        .findAny()
        .orElse(ZERO);
  }

  /** The quotient rounded up: the paper's {@code m}, written {@code n/p}. */
  public Formula sharedAmong(Formula holders) {
    if (constant().isPresent() && holders.constant().isPresent()) {
      return of(share(constant().getAsDouble(), holders.constant().getAsDouble()));
    }
    boolean whole = equals(ZERO) || equals(ONE) || holders.equals(ONE);
    return whole ? this : ofAtom(new Atom.Share(this, holders));
  }

  /** To base 2, and 0 below 1. */
  public Formula log() {
    return constant().isPresent() ? of(log(constant().getAsDouble())) : ofAtom(new Atom.Log(this));
  }

  /** {@code base} to the power of this formula. */
  public Formula asPowerOf(double base) {
    return constant().isPresent()
        ? of(Math.pow(base, constant().getAsDouble()))
        : ofAtom(new Atom.Exponential(base, this));
  }

  public Formula max(Formula other) {
    return extreme(true, other);
  }

  public Formula min(Formula other) {
    return extreme(false, other);
  }

  private Formula extreme(boolean greatest, Formula other) {
    Formula excess = minus(other);
    if (excess.negativePart().equals(ZERO)) {
      return greatest ? this : other;
    }
    if (excess.positivePart().equals(ZERO)) {
      return greatest ? other : this;
    }
    Formula shared = minus(excess.positivePart());
    return shared.plus(
        ofAtom(new Atom.Extreme(greatest, excess.positivePart(), excess.negativePart())));
  }

  /** The terms that add. */
  public Formula positivePart() {
    return termsWhere((_, coefficient) -> coefficient > 0);
  }

  /** The terms that subtract, without their sign. */
  public Formula negativePart() {
    return positivePart().minus(this);
  }

  /** Divided by the factors that all its terms have, which leaves its sign as it is. */
  public Formula withoutCommonFactor() {
    return times(of(commonFactor().inverse(), 1));
  }

  Product commonFactor() {
    return terms.keySet().stream().reduce(Product::sharedWith).orElse(Product.ONE);
  }

  Formula termsWhere(BiPredicate<Product, Double> wanted) {
    Map<Product, Double> kept = new LinkedHashMap<>(terms);
    kept.entrySet().removeIf(term -> !wanted.test(term.getKey(), term.getValue()));
    return new Formula(kept);
  }

  Map<Product, Double> terms() {
    return terms;
  }

  /** Its value, if it has no symbols. */
  public OptionalDouble constant() {
    return terms.size() > 1 || (!terms.isEmpty() && !terms.containsKey(Product.ONE))
        ? OptionalDouble.empty()
        : OptionalDouble.of(terms.getOrDefault(Product.ONE, 0.0));
  }

  /** Whether no logarithm, extreme or divisor in it depends on a size. */
  public boolean isPolynomial() {
    return terms.keySet().stream()
        .flatMap(product -> product.powers().entrySet().stream())
        .filter(factor -> !(factor.getKey() instanceof Symbol && factor.getValue() > 0))
        .filter(factor -> !(factor.getKey() instanceof Atom.Share))
        .flatMap(factor -> ofAtom(factor.getKey()).symbols().stream())
        .noneMatch(symbol -> symbol.kind() == Symbol.Kind.SIZE);
  }

  /** By kind, then by name. */
  public SortedSet<Symbol> symbols() {
    SortedSet<Symbol> found = new TreeSet<>();
    addSymbols(found);
    return found;
  }

  private void addSymbols(Set<Symbol> found) {
    for (Product product : terms.keySet()) {
      for (Atom atom : product.powers().keySet()) {
        if (atom instanceof Symbol symbol) {
          found.add(symbol);
        }
        Atom.partsOf(atom).forEach(part -> part.addSymbols(found));
      }
    }
  }

  /** Replaces every symbol, and simplifies. */
  public Formula substitute(Function<Symbol, Formula> values) {
    return sum(
        terms.entrySet().stream()
            .map(term -> substitute(term.getKey(), values).times(of(term.getValue())))
            .toList());
  }

  private static Formula substitute(Product product, Function<Symbol, Formula> values) {
    Formula result = ONE;
    for (var factor : product.powers().entrySet()) {
      Formula base = substitute(factor.getKey(), values);
      for (int done = 0; done < Math.abs(factor.getValue()); done++) {
        result = factor.getValue() > 0 ? result.times(base) : result.over(base);
      }
    }
    return result;
  }

  private static Formula substitute(Atom atom, Function<Symbol, Formula> values) {
    return switch (atom) {
      case Symbol symbol -> values.apply(symbol);
      case Atom.Share(Formula items, Formula holders) ->
          items.substitute(values).sharedAmong(holders.substitute(values));
      case Atom.Log(Formula argument) -> argument.substitute(values).log();
      case Atom.Extreme(boolean greatest, Formula first, Formula second) ->
          first.substitute(values).extreme(greatest, second.substitute(values));
      case Atom.Exponential(double base, Formula exponent) ->
          exponent.substitute(values).asPowerOf(base);
      case Atom.Sum(Formula sum) -> sum.substitute(values);
    };
  }

  public double evaluate(ToDoubleFunction<Symbol> values) {
    return substitute(symbol -> of(values.applyAsDouble(symbol))).constant().orElseThrow();
  }

  static double share(double items, double holders) {
    return holders == 0 ? 0 : Math.ceil(items / holders);
  }

  static double log(double argument) {
    if (argument <= 1) {
      return 0;
    }
    // Splitting off the exponent keeps the logarithm of a power of two exact.
    int exponent = Math.getExponent(argument);
    return exponent + Math.log(Math.scalb(argument, -exponent)) / Math.log(2);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Formula formula && hash == formula.hash && terms.equals(formula.terms);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return FormulaPrinter.print(this);
  }
}
