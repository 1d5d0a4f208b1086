package fan.language.laws;

import static fan.language.tree.ScalarOp.EQUAL;
import static fan.language.tree.ScalarOp.LESS;
import static fan.language.tree.Type.Scalar.WORD;

import fan.language.tree.ScalarOp;
import fan.language.tree.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Proves formulas equal by bringing them to one form: a maximum of minima of polynomials. That
 * settles the laws of rings, of lattices, and of (max, +) and (min, +), with no solver to load.
 */
final class Normaliser {
  private static final int MOST_ALTERNATIVES = 128;
  private static final int MOST_CONDITIONS = 8;
  private static final BigInteger WORDS = BigInteger.ONE.shiftLeft(Long.SIZE);

  /**
   * The maximum over the sets of each set's minimum. For Bools that is {@code or} and {@code and}.
   */
  private record Form(Set<Set<Polynomial>> minima) {
    static Form of(Polynomial polynomial) {
      return new Form(Set.of(Set.of(polynomial)));
    }

    static Form of(BigDecimal constant) {
      return of(Polynomial.constant(constant));
    }

    static Form of(boolean truth) {
      return of(truth ? BigDecimal.ONE : BigDecimal.ZERO);
    }

    @Nullable Polynomial only() {
      Set<Polynomial> first = minima.iterator().next();
      return minima.size() == 1 && first.size() == 1 ? first.iterator().next() : null;
    }

    @Nullable BigDecimal constant() {
      Polynomial only = only();
      return only != null && only.isConstant() ? only.constantTerm() : null;
    }
  }

  private final Map<Formula, Boolean> supposed;
  private final Map<Formula, Form> forms = new HashMap<>();
  private final Map<List<?>, Integer> atoms = new HashMap<>();
  private final Map<List<?>, Polynomial> residues = new HashMap<>();

  private Normaliser(Map<Formula, Boolean> supposed) {
    this.supposed = supposed;
  }

  static boolean provesEqual(Formula a, Formula b) {
    List<Formula> conditions =
        Stream.concat(a.parts(_ -> true).stream(), b.parts(_ -> true).stream())
            .filter(part -> part.type() == Type.Scalar.BOOL)
            .filter(
                part -> part.head() instanceof Formula.Symbol || part.is(EQUAL) || part.is(LESS))
            .distinct()
            .sorted(Comparator.comparing(part -> !part.operands().isEmpty()))
            .toList();
    if (conditions.size() > MOST_CONDITIONS) {
      conditions = conditions.stream().filter(part -> part.operands().isEmpty()).toList();
    }
    try {
      return a.equals(b)
          || provesEqual(
              a, b, Map.of(), conditions.size() > MOST_CONDITIONS ? List.of() : conditions);
    } catch (SymbolicEvaluator.TooLarge e) {
      return false;
    }
  }

  /** Where the forms differ, takes the next condition (variables first) as true, then as false. */
  private static boolean provesEqual(
      Formula a, Formula b, Map<Formula, Boolean> supposed, List<Formula> open) {
    Normaliser normaliser = new Normaliser(supposed);
    if (normaliser.formOf(a).equals(normaliser.formOf(b))) {
      return true;
    }
    return !open.isEmpty()
        && Stream.of(true, false)
            .allMatch(holds -> {
              Map<Formula, Boolean> more = new HashMap<>(supposed);
              more.put(open.getFirst(), holds);
              return provesEqual(a, b, more, open.subList(1, open.size()));
            });
  }

  private Form formOf(Formula formula) {
    Form form = forms.get(formula);
    if (form == null) {
      List<Form> operands = formula.operands().stream().map(this::formOf).toList();
      form =
          switch (formula.head()) {
            case Formula.Constant(BigDecimal value) -> Form.of(value);
            case Formula.Operation(ScalarOp op) when formula.operand(0).type() == WORD ->
                wordOperation(op, formula, operands);
            case Formula.Operation(ScalarOp op) -> operation(op, formula, operands);
            case Formula.Choice _ when operands.get(0).constant() != null ->
                operands.get(operands.get(0).equals(Form.of(true)) ? 1 : 2);
            case Formula.Choice _ when isProductUnlessZero(formula) -> operands.get(2);
            case Formula.Choice _ ->
                formula.type() == WORD
                    ? null
                    : extremum(formula.operand(0), operands.get(1), operands.get(2));
            case Formula.Symbol _ -> null;
          };
      if (form == null) {
        List<Type.Scalar> types = formula.operands().stream().map(Formula::type).toList();
        form = Form.of(atom(formula.head(), formula.type(), types, operands));
      }
      if (form.constant() == null && supposed.containsKey(formula)) {
        form = Form.of(supposed.get(formula));
      }
      forms.put(formula, form);
    }
    return form;
  }

  private @Nullable Form operation(ScalarOp op, Formula formula, List<Form> operands) {
    Form a = operands.getFirst();
    Form b = operands.getLast();
    BigDecimal x = a.constant();
    return switch (op) {
      case ADD -> plus(a, b);
      case SUBTRACT -> plus(a, negated(b));
      case NEGATE -> negated(a);
      case NOT -> plus(Form.of(BigDecimal.ONE), negated(a));
      case MULTIPLY -> Form.of(polynomial(a).times(polynomial(b)));
      case DIVIDE -> Form.of(polynomial(a).times(reciprocal(b)));
      case MAX, OR -> max(a, b);
      case MIN, AND -> min(a, b);
      case ABS -> x == null ? null : Form.of(x.abs());
      case TO_REAL -> a;
      case FLOOR -> x == null ? null : Form.of(x.setScale(0, RoundingMode.FLOOR));
      case CEIL -> x == null ? null : Form.of(x.setScale(0, RoundingMode.CEILING));
      case ROUND -> x == null ? null : Form.of(x.setScale(0, RoundingMode.HALF_EVEN));
      case TO_INT -> x == null ? null : Form.of(x.setScale(0, RoundingMode.DOWN));
      case EQUAL, LESS -> {
        Polynomial difference = difference(a, b);
        boolean holds = difference.constantTerm().signum() == (op == EQUAL ? 0 : -1);
        yield difference.isConstant() ? Form.of(holds) : Form.of(atom(op, difference));
      }
      case MOD -> Form.of(atom(op, residue(formula.operand(0), b), b));
      default -> null;
    };
  }

  /** Whether it is {@code if m == 0 then 0 else x * m}, which is just the product. */
  private boolean isProductUnlessZero(Formula choice) {
    Formula condition = choice.operand(0);
    Formula product = choice.operand(2);
    Form zero = Form.of(BigDecimal.ZERO);
    if (!condition.is(EQUAL)
        || !product.is(ScalarOp.MULTIPLY)
        || !formOf(choice.operand(1)).equals(zero)) {
      return false;
    }
    List<Form> sides = condition.operands().stream().map(this::formOf).toList();
    return product.operands().stream()
        .map(this::formOf)
        .anyMatch(
            factor -> sides.equals(List.of(factor, zero)) || sides.equals(List.of(zero, factor)));
  }

  /** The maximum or minimum that a choice is, if its comparison is that of its branches. */
  private @Nullable Form extremum(Formula condition, Form whenTrue, Form whenFalse) {
    if (condition.is(ScalarOp.NOT)) {
      return extremum(condition.operand(0), whenFalse, whenTrue);
    }
    if (!condition.is(LESS) || condition.operand(0).type() == WORD) {
      return null;
    }
    Polynomial compared = difference(formOf(condition.operand(0)), formOf(condition.operand(1)));
    if (compared.equals(difference(whenTrue, whenFalse))) {
      return min(whenTrue, whenFalse);
    }
    return compared.equals(difference(whenFalse, whenTrue)) ? max(whenTrue, whenFalse) : null;
  }

  private Polynomial difference(Form a, Form b) {
    return polynomial(a).plus(polynomial(b).negated());
  }

  /** Words wrap round, so their order has no laws in common with their arithmetic. */
  private @Nullable Form wordOperation(ScalarOp op, Formula formula, List<Form> operands) {
    Polynomial a = polynomial(operands.getFirst());
    Polynomial b = polynomial(operands.getLast());
    return switch (op) {
      case ADD -> wrapped(a.plus(b));
      case SUBTRACT -> wrapped(a.plus(b.negated()));
      case NEGATE -> wrapped(a.negated());
      case MULTIPLY -> wrapped(a.times(b));
      case BIT_AND, BIT_OR, BIT_XOR, MAX, MIN -> {
        Map<Form, Integer> counts = new HashMap<>();
        countOperands(op, formula, counts);
        yield Form.of(atom(op, WORD, counts));
      }
      default -> null;
    };
  }

  private void countOperands(ScalarOp op, Formula formula, Map<Form, Integer> counts) {
    if (formula.is(op)) {
      formula.operands().forEach(operand -> countOperands(op, operand, counts));
    } else if (counts.merge(formOf(formula), 1, Integer::sum) > MOST_ALTERNATIVES) {
      throw new SymbolicEvaluator.TooLarge();
    }
  }

  private static Form wrapped(Polynomial polynomial) {
    return Form.of(polynomial.mapCoefficients(c -> new BigDecimal(c.toBigInteger().mod(WORDS))));
  }

  /** A polynomial that leaves the same remainder: inner remainders by that modulus are dropped. */
  private Polynomial residue(Formula formula, Form modulus) {
    Polynomial known = residues.get(List.of(formula, modulus));
    if (known == null) {
      if (formula.is(ScalarOp.MOD) && formOf(formula.operand(1)).equals(modulus)) {
        known = residue(formula.operand(0), modulus);
      } else if (formula.is(ScalarOp.ADD) || formula.is(ScalarOp.SUBTRACT)) {
        Polynomial right = residue(formula.operand(1), modulus);
        known =
            residue(formula.operand(0), modulus)
                .plus(formula.is(ScalarOp.ADD) ? right : right.negated());
      } else if (formula.is(ScalarOp.MULTIPLY)) {
        known = residue(formula.operand(0), modulus).times(residue(formula.operand(1), modulus));
      } else {
        known = polynomial(formOf(formula));
      }
      residues.put(List.of(formula, modulus), known);
    }
    return known;
  }

  /** For a divisor of zero this is some number, where a run meets an infinity or a NaN. */
  private Polynomial reciprocal(Form divisor) {
    BigDecimal value = divisor.constant();
    if (value != null && value.signum() != 0) {
      BigDecimal inverse = BigDecimal.ONE.divide(value, MathContext.DECIMAL128);
      if (inverse.multiply(value).compareTo(BigDecimal.ONE) == 0) {
        return Polynomial.constant(inverse);
      }
    }
    return atom(ScalarOp.DIVIDE, divisor);
  }

  private Polynomial polynomial(Form form) {
    Polynomial only = form.only();
    return only != null ? only : atom(form);
  }

  private Polynomial atom(Object... description) {
    return Polynomial.atom(atoms.computeIfAbsent(List.of(description), _ -> atoms.size()));
  }

  private static Form plus(Form a, Form b) {
    List<Set<Polynomial>> minima = new ArrayList<>();
    for (Set<Polynomial> left : a.minima()) {
      for (Set<Polynomial> right : b.minima()) {
        Set<Polynomial> sums = new HashSet<>();
        left.forEach(x -> right.forEach(y -> sums.add(x.plus(y))));
        minima.add(sums);
      }
    }
    return simplest(minima);
  }

  private static Form negated(Form form) {
    return form.minima().stream()
        .map(set -> simplest(set.stream().map(each -> Set.of(each.negated())).toList()))
        .reduce(Normaliser::min)
        .orElseThrow();
  }

  private static Form max(Form a, Form b) {
    List<Set<Polynomial>> minima = new ArrayList<>(a.minima());
    minima.addAll(b.minima());
    return simplest(minima);
  }

  private static Form min(Form a, Form b) {
    List<Set<Polynomial>> minima = new ArrayList<>();
    for (Set<Polynomial> left : a.minima()) {
      for (Set<Polynomial> right : b.minima()) {
        Set<Polynomial> union = new HashSet<>(left);
        union.addAll(right);
        minima.add(union);
      }
    }
    return simplest(minima);
  }

  /** Drops what can never be a set's minimum, then the sets that can never give the maximum. */
  private static Form simplest(List<Set<Polynomial>> minima) {
    if (minima.stream().mapToInt(Set::size).sum() > MOST_ALTERNATIVES) {
      throw new SymbolicEvaluator.TooLarge();
    }
    Set<Set<Polynomial>> pruned = new HashSet<>();
    minima.forEach(set -> pruned.add(unbeaten(set, Polynomial::isAtMost)));
    return new Form(
        unbeaten(
            pruned,
            (high, low) -> high.stream().allMatch(h -> low.stream().anyMatch(l -> l.isAtMost(h)))));
  }

  private static <T> Set<T> unbeaten(Set<T> all, BiPredicate<T, T> beats) {
    Set<T> kept = new HashSet<>(all);
    kept.removeIf(each -> all.stream().anyMatch(o -> !o.equals(each) && beats.test(o, each)));
    return kept;
  }
}
