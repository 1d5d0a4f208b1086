package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Body;
import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmt;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a function of Bools into logic on longs, each bit of which is one call of it. An Int on the
 * way is a weighted sum of Bools, which adders put into binary only when it is compared.
 */
public final class BitSlicer {
  /** Keeps the adders few, and the weights far from overflow. */
  private static final long LARGEST = 1 << 12;

  private static final Atom NONE = Constant.whole(0);
  private static final Atom ALL = Constant.whole(-1);

  private final Builder builder;
  private final Dependence dependence;
  private final Map<Atom, Atom> truths = new HashMap<>();
  private final Map<Atom, Sum> numbers = new HashMap<>();

  private record Sum(long constant, Map<Atom, Long> weights) {
    Sum plus(long times, Sum other) {
      Map<Atom, Long> both = new LinkedHashMap<>(weights);
      other.weights.forEach((bit, weight) -> both.merge(bit, times * weight, Long::sum));
      both.values().removeIf(weight -> weight == 0);
      long sum = constant + times * other.constant;
      if (Math.abs(sum) + both.values().stream().mapToLong(Math::abs).sum() > LARGEST) {
        throw new NoLanes("a large number");
      }
      return new Sum(sum, both);
    }
  }

  private static final Sum ZERO = new Sum(0, Map.of());

  private BitSlicer(Builder builder, Body function) {
    this.builder = builder;
    this.dependence = new Dependence(function);
  }

  /**
   * Writes a function, whose parameters and results are Bools, for these words.
   *
   * @throws NoLanes if it does more than logic, and sums and comparisons of small numbers
   */
  public static List<Atom> write(Builder builder, Body function, List<Atom> words) {
    BitSlicer slicer = new BitSlicer(builder, function);
    for (int i = 0; i < words.size(); i++) {
      slicer.truths.put(function.parameters().get(i), words.get(i));
    }
    slicer.write(function);
    return function.results().stream().map(slicer::truth).toList();
  }

  private void write(Body body) {
    for (Stmt statement : body.statements()) {
      if (statement instanceof Stmt.If choice) {
        write(choice.whenTrue());
        write(choice.whenFalse());
        for (int i = 0; i < choice.results().size(); i++) {
          select(
              choice.results().get(i),
              choice.condition(),
              choice.whenTrue().results().get(i),
              choice.whenFalse().results().get(i));
        }
      } else if (statement instanceof Stmt.Do step && dependence.anyVaries(step.results())) {
        operate(step.op(), step.results().getFirst(), step.operands());
      } else {
        throw new NoLanes(statement.getClass());
      }
    }
  }

  private void operate(Op op, Atom result, List<Atom> operands) {
    Atom a = operands.getFirst();
    Atom b = operands.getLast();
    switch (op) {
      case AND, OR, XOR -> truths.put(result, builder.op(op, truth(a), truth(b)));
      case NOT -> truths.put(result, not(truth(a)));
      case SELECT -> select(result, a, operands.get(1), b);
      case ADD, ADD_EXACT -> numbers.put(result, number(a).plus(1, number(b)));
      case SUBTRACT, SUBTRACT_EXACT -> numbers.put(result, number(a).plus(-1, number(b)));
      case MULTIPLY, MULTIPLY_EXACT -> numbers.put(result, product(number(a), number(b)));
      case EQUAL -> truths.put(result, compare(number(a).plus(-1, number(b)), true));
      case LESS -> truths.put(result, compare(number(a).plus(-1, number(b)), false));
      case LESS_OR_EQUAL -> truths.put(result, not(compare(number(b).plus(-1, number(a)), false)));
      default -> throw new NoLanes(op);
    }
  }

  private Atom truth(Atom atom) {
    if (atom.kind() != Kind.BOOL) {
      throw new NoLanes("logic on numbers");
    }
    Atom known = truths.get(atom);
    return known == null ? builder.op(Op.SELECT, atom, ALL, NONE) : known;
  }

  private Sum number(Atom atom) {
    if (atom.kind() == Kind.LONG
        && atom instanceof Constant fixed
        && atom.range().within(0, LARGEST)) {
      return new Sum(fixed.bits(), Map.of());
    }
    Sum known = numbers.get(atom);
    if (known == null) {
      throw new NoLanes("a number that is not made of Bools");
    }
    return known;
  }

  private void select(Atom result, Atom condition, Atom whenTrue, Atom whenFalse) {
    Atom where = truth(condition);
    if (result.kind() == Kind.BOOL) {
      Atom differ = builder.op(Op.XOR, truth(whenTrue), truth(whenFalse));
      truths.put(result, builder.op(Op.XOR, truth(whenFalse), and(where, differ)));
    } else {
      Sum more = number(whenTrue).plus(-1, number(whenFalse));
      numbers.put(result, number(whenFalse).plus(1, only(where, more)));
    }
  }

  private Sum product(Sum a, Sum b) {
    Sum product = ZERO.plus(a.constant(), b);
    for (Map.Entry<Atom, Long> term : a.weights().entrySet()) {
      product = product.plus(term.getValue(), only(term.getKey(), b));
    }
    return product;
  }

  /** The sum where a bit is set, and 0 elsewhere. */
  private Sum only(Atom where, Sum sum) {
    Map<Atom, Long> weights = new LinkedHashMap<>(Map.of(where, sum.constant()));
    sum.weights().forEach((bit, weight) -> weights.merge(and(where, bit), weight, Long::sum));
    return ZERO.plus(1, new Sum(0, weights));
  }

  /** Where the sum is 0 if {@code equal}, and otherwise where it is negative. */
  private Atom compare(Sum sum, boolean equal) {
    long bound = -sum.constant();
    Map<Atom, Long> positive = new LinkedHashMap<>();
    for (Map.Entry<Atom, Long> term : sum.weights().entrySet()) {
      long weight = term.getValue();
      positive.merge(weight < 0 ? not(term.getKey()) : term.getKey(), Math.abs(weight), Long::sum);
      bound -= Math.min(weight, 0);
    }
    List<Atom> digits = inBinary(positive);
    if (bound < 0 || bound >> digits.size() != 0) {
      return equal || bound < 0 ? NONE : ALL;
    }
    Atom holds = equal ? ALL : NONE;
    for (int place = 0; place < digits.size(); place++) {
      Atom digit = digits.get(place);
      boolean set = (bound >> place & 1) == 1;
      holds =
          equal
              ? and(holds, set ? digit : not(digit))
              : set ? builder.op(Op.OR, holds, not(digit)) : and(holds, not(digit));
    }
    return holds;
  }

  /** From the lowest digit up, by full adders and at most one half adder for each. */
  private List<Atom> inBinary(Map<Atom, Long> weights) {
    long most = weights.values().stream().mapToLong(Long::longValue).sum();
    List<Atom> digits = new ArrayList<>();
    Deque<Atom> column = new ArrayDeque<>();
    for (int place = 0; most >> place != 0; place++) {
      for (Map.Entry<Atom, Long> term : weights.entrySet()) {
        if ((term.getValue() >> place & 1) == 1) {
          column.add(term.getKey());
        }
      }
      Deque<Atom> carries = new ArrayDeque<>();
      while (column.size() > 1) {
        Atom a = column.remove();
        Atom b = column.remove();
        Atom either = builder.op(Op.XOR, a, b);
        Atom c = column.poll();
        carries.add(c == null ? and(a, b) : builder.op(Op.OR, and(a, b), and(either, c)));
        column.add(c == null ? either : builder.op(Op.XOR, either, c));
      }
      digits.add(column.isEmpty() ? NONE : column.remove());
      column = carries;
    }
    return digits;
  }

  private Atom and(Atom a, Atom b) {
    return a.equals(ALL) ? b : builder.op(Op.AND, a, b);
  }

  private Atom not(Atom word) {
    return builder.op(Op.XOR, word, ALL);
  }
}
