package fan.cost;

import fan.cost.formula.Quantity;
import fan.plan.Pass;
import fan.plan.Step;
import java.util.List;
import java.util.function.Function;

/** What one kind of machine charges for each piece of a plan. {@link Tally} adds the pieces up. */
interface Pricing {

  /** Where a step runs. */
  enum Place {
    /** Between the passes, with the whole machine to use. */
    TOP,
    /** Likewise, but again and again, in a loop. */
    LOOP,
    /** Likewise, with several rounds in one sweep, so that their data stays in the cache. */
    TILED_LOOP,
    /** For one element of a pass, on one processor. */
    ELEMENT,
    /** Likewise, but for a vector of elements at once. Prices are still those of one element. */
    LANES,
    /** Likewise, in lanes of one byte. */
    BYTES;

    boolean hasTheMachine() {
      return this == TOP || this == LOOP || this == TILED_LOOP;
    }

    boolean isInLanes() {
      return this == LANES || this == BYTES;
    }
  }

  /**
   * A cost, and for a pass what limits it.
   *
   * @param bound empty for what is not a pass
   */
  record Price(Quantity cost, String bound) {
    static Price of(Quantity cost) {
      return new Price(cost, "");
    }
  }

  /** How many elements reach a stage or a sink, and what its function costs for each. */
  record Load(Quantity count, Quantity each) {
    Quantity total() {
      return count.times(each);
    }
  }

  /** A pass, with a load for each of its stages. */
  record Sweep(Pass pass, Quantity count, List<Load> stages, Load sink) {}

  /** The shares of the two branches' costs that a choice pays, and what choosing costs. */
  record Branching(Quantity whenTrue, Quantity whenFalse, Quantity overhead) {}

  /** A step with no code inside it: a scalar operation, an index, a view or a sort. */
  Price ofSimple(Step step, Place place);

  /** So many scalar operations of no particular kind. */
  Quantity ofOperations(Quantity count);

  /**
   * Entering a procedure, apart from its body. One that only {@code jumps} back to its start is a
   * loop.
   */
  Quantity ofCall(boolean jumps);

  Branching ofChoice(Step.Choose choice, Quantity whenTrue, Quantity whenFalse, Place place);

  /** Where the test and the body of a loop run. */
  Place placeInside(Step.Loop loop, Place place);

  /** What a loop costs beyond the work of its test and its body in each trip. */
  Quantity ofLoop(Step.Loop loop, Quantity trips, Quantity work, Place place);

  /** A view whose function costs so much for each element. */
  Price ofRearrangement(Step.Rearrange view, Quantity each, Place place);

  /** Where the functions of a pass run. It is asked before they are priced. */
  Place placeInside(Pass pass, Place place);

  Price ofPass(Sweep sweep, Place place);

  /** A pass that is cut into tasks. The function says how long they take to share so much work. */
  default Price ofTasks(Sweep sweep, Place place, Function<Quantity, Price> sharing) {
    return sharing.apply(ofPass(sweep, Place.ELEMENT).cost());
  }
}
