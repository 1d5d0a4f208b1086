package fan.cost.formula;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A number together with how it was derived. The number is computed at once and the formula when it
 * is first asked for, so that a search, which only compares numbers, never pays for algebra.
 *
 * <p>A derivation may choose between cases, such as the cache that the data fits in. The formula
 * shows the case that holds at the present values; {@link #with} chooses again.
 */
public final class Quantity {
  public static final Quantity ZERO = of(0);
  public static final Quantity ONE = of(1);

  private enum Rule {
    CONSTANT,
    SYMBOL,
    SUM,
    DIFFERENCE,
    PRODUCT,
    QUOTIENT,
    SHARE,
    LOG,
    POWER,
    MAX,
    MIN,
    CHOICE,
    FIGURE
  }

  private final Rule rule;
  private final Quantity[] operands;
  private final @Nullable Symbol symbol;
  private final double value;
  private volatile @Nullable Formula formula;

  private Quantity(Rule rule, @Nullable Symbol symbol, double value, Quantity... operands) {
    this.rule = rule;
    this.operands = operands;
    this.symbol = symbol;
    this.value = Math.clamp(value, -Double.MAX_VALUE, Double.MAX_VALUE);
  }

  public static Quantity of(double constant) {
    return new Quantity(Rule.CONSTANT, null, constant);
  }

  public static Quantity of(Symbol symbol, double value) {
    return new Quantity(Rule.SYMBOL, symbol, value);
  }

  public static Quantity sum(List<Quantity> summands) {
    return derive(Rule.SUM, summands.toArray(new Quantity[0]));
  }

  private static Quantity derive(Rule rule, Quantity... operands) {
    double value = valueOf(rule, operands);
    for (Quantity operand : operands) {
      if (!operand.isConstant()) {
        return new Quantity(rule, null, value, operands);
      }
    }
    return of(value);
  }

  private static double valueOf(Rule rule, Quantity[] x) {
    return switch (rule) {
      case CONSTANT, SYMBOL -> throw new AssertionError("not derived");
      case SUM -> {
        double total = 0;
        for (Quantity summand : x) {
          total += summand.value;
        }
        yield total;
      }
      case DIFFERENCE -> x[0].value - x[1].value;
      case PRODUCT -> x[0].value * x[1].value;
      case QUOTIENT -> x[1].value == 0 ? 0 : x[0].value / x[1].value;
      case SHARE -> Formula.share(x[0].value, x[1].value);
      case LOG -> Formula.log(x[0].value);
      case POWER -> Math.pow(x[0].value, x[1].value);
      case MAX -> Math.max(x[0].value, x[1].value);
      case MIN -> Math.min(x[0].value, x[1].value);
      case CHOICE -> chosen(x).value;
      case FIGURE -> Math.rint(100 * x[0].value) / 100;
    };
  }

  private static Quantity chosen(Quantity[] x) {
    return x[0].value > x[1].value ? x[2] : x[3];
  }

  public double value() {
    return value;
  }

  public Formula formula() {
    Formula known = formula;
    if (known == null) {
      known = symbol == null ? derivedFormula(operands) : Formula.of(symbol);
      formula = known;
    }
    return known;
  }

  private Formula derivedFormula(Quantity[] x) {
    return switch (rule) {
      case CONSTANT, SYMBOL, FIGURE -> Formula.of(value);
      case SUM -> Formula.sum(List.of(x).stream().map(Quantity::formula).toList());
      case DIFFERENCE -> x[0].formula().minus(x[1].formula());
      case PRODUCT -> x[0].formula().times(x[1].formula());
      case QUOTIENT -> x[0].formula().over(x[1].formula());
      case SHARE -> x[0].formula().sharedAmong(x[1].formula());
      case LOG -> x[0].formula().log();
      case POWER -> x[1].formula().asPowerOf(x[0].value);
      case MAX -> x[0].formula().max(x[1].formula());
      case MIN -> x[0].formula().min(x[1].formula());
      case CHOICE -> chosen(x).formula();
    };
  }

  /** Each symbol in the derivation, in whichever case, with its value. */
  public SortedMap<Symbol, Double> symbols() {
    SortedMap<Symbol, Double> found = new TreeMap<>();
    addSymbols(found, new HashSet<>());
    return found;
  }

  private void addSymbols(Map<Symbol, Double> found, Set<Quantity> seen) {
    if (symbol != null) {
      found.put(symbol, value);
    } else if (!isConstant() && seen.add(this)) {
      for (Quantity operand : operands) {
        operand.addSymbols(found, seen);
      }
    }
  }

  /** The same derivation, with another value for one symbol. */
  public Quantity with(Symbol changed, double value) {
    Quantity replacement = of(changed, value);
    return substitute(each -> each.equals(changed) ? replacement : null);
  }

  /** The same derivation from other quantities; a symbol that is given null stays. */
  public Quantity substitute(Function<Symbol, @Nullable Quantity> replacements) {
    return substitute(replacements, new IdentityHashMap<>());
  }

  private Quantity substitute(
      Function<Symbol, @Nullable Quantity> replacements, IdentityHashMap<Quantity, Quantity> done) {
    if (operands.length == 0) {
      Quantity replacement = symbol == null ? null : replacements.apply(symbol);
      return replacement == null ? this : replacement;
    }
    Quantity result = done.get(this);
    if (result == null) {
      List<Quantity> changed = new ArrayList<>(operands.length);
      for (Quantity operand : operands) {
        changed.add(operand.substitute(replacements, done));
      }
      boolean same = changed.equals(List.of(operands));
      result = same ? this : derive(rule, changed.toArray(new Quantity[0]));
      done.put(this, result);
    }
    return result;
  }

  /** Whether it was derived from numbers alone. */
  public boolean isConstant() {
    return rule == Rule.CONSTANT;
  }

  /** Whether it is nothing, whatever the sizes and the machine. */
  public boolean isZero() {
    return isConstant() && value == 0;
  }

  private boolean isOne() {
    return isConstant() && value == 1;
  }

  public Quantity plus(Quantity other) {
    return isZero() ? other : other.isZero() ? this : derive(Rule.SUM, this, other);
  }

  public Quantity minus(Quantity other) {
    return other.isZero() ? this : derive(Rule.DIFFERENCE, this, other);
  }

  public Quantity times(Quantity other) {
    if (isZero() || other.isOne()) {
      return this;
    }
    return isOne() || other.isZero() ? other : derive(Rule.PRODUCT, this, other);
  }

  public Quantity times(double factor) {
    return times(of(factor));
  }

  /** See {@link Formula#over}. */
  public Quantity over(Quantity divisor) {
    return isZero() || divisor.isOne() ? this : derive(Rule.QUOTIENT, this, divisor);
  }

  /** See {@link Formula#sharedAmong}. */
  public Quantity sharedAmong(Quantity holders) {
    return derive(Rule.SHARE, this, holders);
  }

  /** See {@link Formula#log()}. */
  public Quantity log() {
    return derive(Rule.LOG, this);
  }

  /** See {@link Formula#asPowerOf}. */
  public Quantity asPowerOf(double base) {
    return derive(Rule.POWER, of(base), this);
  }

  public Quantity max(Quantity other) {
    return derive(Rule.MAX, this, other);
  }

  public Quantity min(Quantity other) {
    return derive(Rule.MIN, this, other);
  }

  /** One case where this is above the limit, and the other where it is not. */
  public Quantity ifAbove(Quantity limit, Quantity above, Quantity otherwise) {
    Quantity[] x = {this, limit, above, otherwise};
    return isConstant() && limit.isConstant() ? chosen(x) : derive(Rule.CHOICE, x);
  }

  /**
   * In hundredths. Like a case, it is a plain number in the formula, and {@link #with} finds it
   * again.
   */
  public Quantity asFigure() {
    return derive(Rule.FIGURE, this);
  }

  /** 0 in place of a negative value. */
  public Quantity atLeastZero() {
    return ZERO.ifAbove(this, ZERO, this);
  }

  /** Like {@link #max}, but the formula shows the greater one alone. */
  public Quantity orGreater(Quantity other) {
    return isZero() ? other : other.isZero() ? this : other.ifAbove(this, other, this);
  }

  /** Like {@link #min}, but the formula shows the lesser one alone. */
  public Quantity orLess(Quantity other) {
    return ifAbove(other, other, this);
  }

  @Override
  public String toString() {
    return formula() + " = " + Numbers.format(value);
  }
}
