package fan.cost;

import static fan.cost.formula.Quantity.ZERO;

import fan.cost.Pricing.Place;
import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.cost.machine.Parameter;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What scalar operations take on one core: their share of its throughput when they are independent,
 * and their latency when each waits for the last.
 */
final class Processor {
  /** How many times longer a division's or a root's result takes than starting the next one. */
  private static final double LONG_LATENCY = 2.5;

  private static final double TYPICAL_EXPONENT = 16;

  private final Machine machine;
  private final Extents extents;
  private final Quantity scalar;
  private final Quantity lanes;
  private final Quantity inALane;

  Processor(Machine machine, Extents extents) {
    this.machine = machine;
    this.extents = extents;
    this.scalar = machine.quantity(Parameter.T_OP);
    this.lanes = machine.quantity(Parameter.LANES);
    this.inALane = machine.quantity(Parameter.T_VECTOR).over(lanes);
  }

  /** So many simple instructions. */
  Quantity simple(double instructions, Place place) {
    return (place == Place.LANES ? inALane : scalar).times(instructions);
  }

  Quantity throughputOf(Step.Compute step, Place place) {
    boolean real = step.operandType() == Type.Scalar.REAL;
    boolean checked = step.op().canOverflow(step.operandType());
    return switch (step.op()) {
      case DIVIDE -> slow(Parameter.T_DIVIDE, place);
      case SQRT -> slow(Parameter.T_SQRT, place);
      case EXP, LOG -> slow(Parameter.T_EXP, place);
      case SIN, COS, TAN, TANH, ATAN2, POW -> machine.quantity(Parameter.T_TRIG);
      case DIV, MOD ->
          step.operands().getLast().constant().isPresent()
              ? simple(5, Place.ELEMENT)
              : machine.quantity(Parameter.T_MOD);
      case POWER -> simple(1, place).times(productsIn(step));
      case FLOOR, CEIL, ROUND, TO_INT -> simple(real ? 6 : 1, place);
      case MAX, MIN -> simple(real ? 5 : 2, place);
      default -> simple(checked ? 2 : 1, place);
    };
  }

  /** An operation that takes as long for a vector as for one value. */
  private Quantity slow(Parameter time, Place place) {
    return place == Place.LANES ? machine.quantity(time).over(lanes) : machine.quantity(time);
  }

  /** Squaring and multiplying, with the loop's own work where the exponent varies. */
  private Quantity productsIn(Step.Compute power) {
    Quantity exponent = extents.valueOf(power.operands().getLast());
    Quantity bits = (exponent == null ? Quantity.of(TYPICAL_EXPONENT) : exponent).log();
    return exponent != null && exponent.isConstant() ? bits : bits.times(8);
  }

  private Quantity latencyOf(Step step) {
    if (!(step instanceof Step.Compute compute)) {
      return machine.quantity(Parameter.T_INT).times(step instanceof Step.Index ? 5 : 1);
    }
    Quantity whole = machine.quantity(Parameter.T_INT);
    Quantity real = machine.quantity(Parameter.T_REAL);
    boolean isReal = compute.operandType() == Type.Scalar.REAL;
    return switch (compute.op()) {
      case DIVIDE, SQRT, EXP, LOG, SIN, COS, TAN, TANH, ATAN2, POW, DIV, MOD ->
          throughputOf(compute, Place.ELEMENT).times(LONG_LATENCY);
      case MULTIPLY, POWER -> isReal ? real : whole.times(3);
      case MAX, MIN -> isReal ? real.times(2) : whole.times(2);
      default -> isReal ? real : whole;
    };
  }

  /**
   * How long each round of a block must wait for the round before: the longest chain of operations
   * from one of its first parameters to the result that becomes that parameter.
   */
  Quantity recurrenceOf(Block round) {
    Quantity longest = ZERO;
    for (int carried = 0; carried < round.results().size(); carried++) {
      if (!round.parameters().get(carried).isArray()) {
        Map<Value, Quantity> ready = new HashMap<>(Map.of(round.parameters().get(carried), ZERO));
        follow(round, ready);
        longest = longer(longest, ready.getOrDefault(round.results().get(carried), ZERO));
      }
    }
    return longest;
  }

  private void follow(Block block, Map<Value, Quantity> ready) {
    for (Step step : block.steps()) {
      List<Value> awaited = new ArrayList<>(Steps.operands(step));
      if (step instanceof Step.Choose) {
        for (Block branch : Steps.blocks(step)) {
          follow(branch, ready);
          awaited.addAll(branch.results());
        }
      }
      Quantity start = null;
      for (Value operand : awaited) {
        Quantity time = ready.get(operand);
        start = start == null || time == null ? (time == null ? start : time) : longer(start, time);
      }
      if (start != null) {
        Quantity end = start.plus(latencyOf(step));
        step.results().forEach(result -> ready.put(result, end));
      }
    }
  }

  private static Quantity longer(Quantity first, Quantity second) {
    return second.value() > first.value() ? second : first;
  }
}
