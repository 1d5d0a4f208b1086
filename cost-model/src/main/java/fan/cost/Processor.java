package fan.cost;

import static fan.cost.formula.Quantity.ZERO;

import fan.cost.Pricing.Place;
import fan.cost.formula.Quantity;
import fan.cost.machine.Machine;
import fan.cost.machine.Parameter;
import fan.language.tree.Type;
import fan.plan.Block;
import fan.plan.Stage;
import fan.plan.Step;
import fan.plan.Steps;
import fan.plan.Value;
import fan.plan.lanes.VectorUnit;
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

  /** The series in lanes, with their waits, in those of exp. */
  private static final double LOG_SERIES = 1.2;

  private static final double SINE_SERIES = 1.15;
  private static final double ANGLE_SERIES = 1.6;

  /** What lanes do by way of masks, in choices by one. */
  private static final double REAL_EXTREME_MASKS = 4;

  private static final double LOGIC_MASKS = 2;

  /** The instructions of operations that mind NaNs or check a range. */
  private static final double REAL_EXTREME = 5;

  private static final double ROUNDING_IN_LANES = 20;
  private static final double QUOTIENT_IN_LANES = 16;

  /** Quotients by each of a run of literals share their dividend's checks, and some are shifts. */
  private static final double AMONG_LITERALS = 0.6;

  private static final double CONVERSION_IN_LANES = 3;
  private static final double QUOTIENT_BY_A_LITERAL = 4;
  private static final double COMPARISON_IN_LANES = 1.2;

  private static final double PRODUCT_CHECK = 17;
  private static final double CHECKED_SUM = 1.5;
  private static final double CHECKED_SUM_IN_LANES = 3.5;

  /** How many times longer a Real maximum's result takes than a sum's. */
  private static final double REAL_EXTREME_WAITS = 1.5;

  private static final double REAL_EXTREME_WAITS_IN_LANES = 3;

  /** With so many lanes come instructions for the product and the maximum of 64-bit Ints. */
  private static final int LANES_THAT_MULTIPLY = 8;

  /** How many times longer an operation on Ints takes to give a vector than a scalar. */
  private static final double VECTOR_LATENCY = 2;

  /** The waits for a mask, and for a quotient by way of Reals, in those for an Int sum. */
  private static final double MASK_WAITS = 3;

  private static final double QUOTIENT_WAITS = 55;

  /** A quotient of scalars, even by a literal, as it must then be rounded down. */
  private static final double SCALAR_QUOTIENT_WAITS = 14;

  /** Waits begin to show in code of so many statements, and show in full with so many more. */
  private static final double ALL_SEEN = 16;

  private static final double NONE_SEEN = 84;

  /** The share of them in which nothing else is issued. */
  private static final double STALL = 0.8;

  private static final double TYPICAL_EXPONENT = 16;

  /** How many vectors are under way at once, where each carries little. */
  static final int MOST_VECTORS = 8;

  /** Likewise in a total, or in a loop with a test. */
  static final int FEW_VECTORS = 4;

  private final Machine machine;
  private final Extents extents;
  private final Quantity scalar;
  private final Quantity vector;
  private final Quantity lanes;

  Processor(Machine machine, Extents extents) {
    this.machine = machine;
    this.extents = extents;
    this.scalar = machine.quantity(Parameter.T_OP);
    this.lanes = machine.quantity(Parameter.LANES);
    this.vector = machine.quantity(Parameter.T_VECTOR).over(lanes);
  }

  /** How many elements one instruction serves. */
  Quantity widthOf(Place place) {
    return !place.isInLanes() ? Quantity.ONE : lanes.times(place == Place.BYTES ? Long.BYTES : 1);
  }

  /** So many simple instructions. */
  Quantity simple(double instructions, Place place) {
    return !place.isInLanes()
        ? scalar.times(instructions)
        : vector.times(place == Place.BYTES ? instructions / Long.BYTES : instructions);
  }

  /** So many times a number of simple instructions that differs from one machine to another. */
  Quantity times(double count, Parameter instructions, Place place) {
    return simple(count, place).times(machine.quantity(instructions).asFigure());
  }

  /** So many instructions on scalars, or in lanes of 64 bits so many choices by a mask. */
  private Quantity byMasks(double onScalars, double masks, Place place) {
    return place == Place.LANES
        ? times(masks, Parameter.MASK_OPS, place)
        : simple(onScalars, 0, place);
  }

  /** So many instructions on scalars, or so many in lanes of 64 bits, where checks cost more. */
  private Quantity simple(double onScalars, double inLanes, Place place) {
    return simple(place == Place.LANES ? inLanes : place == Place.BYTES ? 1 : onScalars, place);
  }

  /** Its last operand may be a {@code literal} that the plan does not show. */
  Quantity throughputOf(Step.Compute step, Place place, boolean literal) {
    boolean real = step.operandType() == Type.Scalar.REAL;
    boolean checked = step.op().canOverflow(step.operandType());
    boolean byLiteral =
        literal || step.operands().stream().anyMatch(each -> each.constant().isPresent());
    Quantity dividing = machine.quantity(Parameter.T_DIVIDE).over(widthOf(place));
    double extreme = lanes.value() >= LANES_THAT_MULTIPLY ? 2 : 5;
    return switch (step.op()) {
      case DIVIDE -> dividing;
      case SQRT -> machine.quantity(Parameter.T_SQRT).over(widthOf(place));
      case EXP -> series(Parameter.T_EXP, 1, 1, place);
      case LOG -> series(Parameter.T_EXP, 1, LOG_SERIES, place);
      case SIN, COS -> series(Parameter.T_TRIG, 1, SINE_SERIES, place);
      case TAN -> series(Parameter.T_TRIG, 1.5, 2 * SINE_SERIES, place);
      case TANH -> series(Parameter.T_TRIG, 1.5, 1, place);
      case POW, ATAN2 -> series(Parameter.T_TRIG, 2, ANGLE_SERIES, place);
      case DIV, MOD -> {
        if (isShift(step)) {
          yield simple(1, place);
        }
        if (place.isInLanes()) {
          yield dividing.plus(simple(QUOTIENT_IN_LANES, place)).times(literal ? AMONG_LITERALS : 1);
        }
        yield byLiteral ? simple(QUOTIENT_BY_A_LITERAL, place) : machine.quantity(Parameter.T_MOD);
      }
      case POWER -> powering(step, place);
      case MULTIPLY -> {
        double product = lanes.value() >= LANES_THAT_MULTIPLY ? 2 : 7;
        yield real
            ? simple(1, place)
            : simple(
                checked ? 3 : 2,
                product + (!checked ? 0 : PRODUCT_CHECK * (byLiteral ? 0.5 : 1)),
                place);
      }
      case FLOOR, CEIL, ROUND, TO_INT ->
          real ? simple(8, ROUNDING_IN_LANES, place) : simple(1, place);
      case TO_REAL -> simple(2, CONVERSION_IN_LANES, place);
      case MAX, MIN ->
          real ? byMasks(REAL_EXTREME, REAL_EXTREME_MASKS, place) : simple(3, extreme, place);
      case ABS -> real ? simple(1, place) : simple(3, CHECKED_SUM_IN_LANES + extreme, place);
      case AND, OR, NOT -> byMasks(1, LOGIC_MASKS, place);
      case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
          simple(1, COMPARISON_IN_LANES, place);
      default ->
          checked
              ? simple(CHECKED_SUM, CHECKED_SUM_IN_LANES * (byLiteral ? 0.6 : 1), place)
              : simple(1, place);
    };
  }

  private static boolean isShift(Step.Compute quotient) {
    return Long.bitCount(quotient.operands().getLast().constant().orElse(0)) == 1;
  }

  /** So many times a scalar function's time, or in lanes so many times that of exp. */
  private Quantity series(Parameter function, double onScalars, double inLanes, Place place) {
    return place.isInLanes()
        ? times(inLanes, Parameter.SERIES_OPS, place)
        : machine.quantity(function).times(onScalars);
  }

  /** Squaring and multiplying; where the exponent varies, in a loop that branches on each bit. */
  private Quantity powering(Step.Compute power, Place place) {
    Quantity exponent = extents.valueOf(power.operands().getLast());
    Quantity bits = (exponent == null ? Quantity.of(TYPICAL_EXPONENT) : exponent).log();
    boolean fixed = exponent != null && exponent.isConstant();
    return bits.times(fixed ? simple(1, place) : simple(8, place).plus(missing(0.3)));
  }

  /** For a branch that is guessed wrong in this share of cases. */
  Quantity missing(double share) {
    return machine.quantity(Parameter.T_MISS).times(share);
  }

  private Quantity latencyOf(Step step, Place place) {
    Quantity scalar = machine.quantity(Parameter.T_INT);
    Quantity whole = scalar.times(place.isInLanes() ? VECTOR_LATENCY : 1);
    if (!(step instanceof Step.Compute compute)) {
      return step instanceof Step.Index ? scalar.times(5) : whole;
    }
    if (place == Place.LANES && compute.result().type() == Type.Scalar.BOOL) {
      return scalar.times(MASK_WAITS);
    }
    Quantity real = machine.quantity(Parameter.T_REAL);
    boolean isReal = compute.operandType() == Type.Scalar.REAL;
    return switch (compute.op()) {
      case DIV, MOD ->
          isShift(compute)
              ? whole
              : place.isInLanes()
                  ? scalar.times(QUOTIENT_WAITS)
                  : scalar.times(SCALAR_QUOTIENT_WAITS);
      case DIVIDE, SQRT, EXP, LOG, SIN, COS, TAN, TANH, ATAN2, POW ->
          throughputOf(compute, Place.ELEMENT, false).times(LONG_LATENCY);
      case MULTIPLY, POWER -> isReal ? real : scalar.times(3);
      case MAX, MIN ->
          isReal
              ? real.times(place.isInLanes() ? REAL_EXTREME_WAITS_IN_LANES : REAL_EXTREME_WAITS)
              : scalar.times(2);
      default -> isReal ? real : whole;
    };
  }

  /** The wait for each element, where lanes and several vectors at a time share each wait. */
  Quantity waitingOf(Block round, Place place, int mostVectors) {
    int carried = Math.max(1, round.results().size());
    int registers =
        VectorUnit.ofBits(Long.SIZE * (int) Math.min(lanes.value(), Long.SIZE)).mostCarried;
    int vectors = Integer.highestOneBit(Math.clamp(registers / carried, 1, mostVectors));
    return recurrenceOf(round, place).over(widthOf(place).times(place.isInLanes() ? vectors : 1));
  }

  /** Likewise where each lane has a stretch, and there is one vector of them. */
  Quantity waitingInStretchesOf(Block round) {
    return recurrenceOf(round, Place.LANES).over(lanes);
  }

  /**
   * What each element in lanes waits for its own operations, through these stages. A processor
   * starts on the next vectors meanwhile, but the longer the code, the fewer it sees.
   *
   * @param length that of the code, in statements
   * @param vectors how many go through the code side by side
   */
  Quantity stallingOf(List<Stage> stages, int length, int vectors) {
    double unseen = Math.min(1, (length - ALL_SEEN) / NONE_SEEN);
    if (unseen <= 0) {
      return ZERO;
    }
    Map<Value, Quantity> ready = new HashMap<>();
    for (Stage stage : stages) {
      List<Value> parameters = stage.function().parameters();
      parameters.forEach(parameter -> ready.put(parameter, ZERO));
      handOn(
          stage.arguments(),
          parameters.subList(parameters.size() - stage.arguments().size(), parameters.size()),
          ready);
      follow(stage.function(), ready, Place.LANES);
      handOn(stage.function().results(), stage.results(), ready);
    }
    Quantity chain = ready.values().stream().reduce(ZERO, Processor::longer);
    return chain.times(STALL * unseen / vectors).over(lanes);
  }

  private static void handOn(List<Value> from, List<Value> to, Map<Value, Quantity> ready) {
    for (int each = 0; each < to.size(); each++) {
      ready.put(to.get(each), ready.getOrDefault(from.get(each), ZERO));
    }
  }

  /**
   * How long each round of a block must wait for the round before: the longest chain of operations
   * from one of its first parameters to the result that becomes that parameter.
   */
  private Quantity recurrenceOf(Block round, Place place) {
    Quantity longest = ZERO;
    for (int carried = 0; carried < round.results().size(); carried++) {
      if (!round.parameters().get(carried).isArray()) {
        Map<Value, Quantity> ready = new HashMap<>(Map.of(round.parameters().get(carried), ZERO));
        follow(round, ready, place);
        longest = longer(longest, ready.getOrDefault(round.results().get(carried), ZERO));
      }
    }
    return longest;
  }

  private void follow(Block block, Map<Value, Quantity> ready, Place place) {
    for (Step step : block.steps()) {
      List<Value> awaited = new ArrayList<>(Steps.operands(step));
      if (step instanceof Step.Choose) {
        for (Block branch : Steps.blocks(step)) {
          follow(branch, ready, place);
          awaited.addAll(branch.results());
        }
      }
      Quantity start = null;
      for (Value operand : awaited) {
        Quantity time = ready.get(operand);
        if (time != null) {
          start = start == null ? time : longer(start, time);
        }
      }
      if (start != null) {
        Quantity end = start.plus(latencyOf(step, place));
        step.results().forEach(result -> ready.put(result, end));
      }
    }
  }

  private static Quantity longer(Quantity first, Quantity second) {
    return second.value() > first.value() ? second : first;
  }
}
