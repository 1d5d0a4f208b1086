package fan.cost;

import fan.cost.formula.Formula;
import fan.cost.formula.Numbers;
import fan.cost.formula.Quantity;
import fan.cost.formula.Symbol;
import fan.cost.machine.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a rewrite changes, as the difference of two derived costs. */
public record Gain(Quantity before, Quantity after) {
  private static final double ROUNDING = 1e-12;
  private static final long MOST_PROCESSORS = 1L << 20;
  private static final long LARGEST_SIZE = 1L << 40;

  /** From {@code value} up the rewrite pays, or from there up it stops paying. */
  public record BreakEven(Symbol symbol, long value, boolean paysFromThere) {
    @Override
    public String toString() {
      return symbol + (paysFromThere ? " >= " : " < ") + Numbers.format((double) value);
    }
  }

  /** Negative for a loss. */
  public Quantity saved() {
    return before.minus(after);
  }

  /** Table 2's last column: {@code always}, {@code never}, or an inequality in symbols. */
  public String improvesIf() {
    Formula margin = saved().formula().withoutCommonFactor();
    Formula won = margin.positivePart();
    Formula lost = margin.negativePart();
    if (!won.equals(Formula.ZERO) && !lost.equals(Formula.ZERO)) {
      return won + " > " + lost;
    }
    String verdict = won.equals(Formula.ZERO) ? "never" : "always";
    // On fork/join a formula holds near the present sizes alone; on one processor, log p is 0.
    List<BreakEven> turns =
        breakEvens().stream().filter(turn -> !turn.paysFromThere() || turn.value() > 2).toList();
    return turns.isEmpty() ? verdict : turns.getFirst().toString();
  }

  /**
   * For each size, trip count and the processor count, with all else as it is: the value nearest to
   * the present one at which the rewrite starts or stops paying, if there is one.
   */
  public List<BreakEven> breakEvens() {
    List<BreakEven> found = new ArrayList<>();
    saved()
        .symbols()
        .forEach((symbol, now) -> {
          if (symbol.equals(Parameter.P.symbol())) {
            nearestTurn(symbol, now, MOST_PROCESSORS).ifPresent(found::add);
          } else if (symbol.kind() == Symbol.Kind.SIZE || symbol.kind() == Symbol.Kind.TRIPS) {
            nearestTurn(symbol, now, LARGEST_SIZE).ifPresent(found::add);
          }
        });
    return found;
  }

  private Optional<BreakEven> nearestTurn(Symbol symbol, double now, long largest) {
    long down = Math.clamp((long) now, 1, largest);
    long up = down;
    boolean pays = pays(symbol, up);
    while (down > 1 || up < largest) {
      if (up < largest && pays(symbol, 2 * up) != pays) {
        return Optional.of(turnBetween(symbol, up, 2 * up));
      }
      if (down > 1 && pays(symbol, down / 2) != pays) {
        return Optional.of(turnBetween(symbol, down / 2, down));
      }
      up = Math.min(2 * up, largest);
      down = Math.max(down / 2, 1);
    }
    return Optional.empty();
  }

  private BreakEven turnBetween(Symbol symbol, long from, long to) {
    boolean paysAbove = pays(symbol, to);
    long low = from;
    long high = to;
    while (high - low > 1) {
      long middle = (low + high) / 2;
      if (pays(symbol, middle) == paysAbove) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return new BreakEven(symbol, high, paysAbove);
  }

  private boolean pays(Symbol symbol, long value) {
    double was = before.with(symbol, (double) value).value();
    return after.with(symbol, (double) value).value() < was * (1 - ROUNDING);
  }
}
