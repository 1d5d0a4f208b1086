package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;

import fan.cost.Pricing.Place;
import fan.cost.formula.Quantity;

/**
 * What it costs that lanes take a sweep a row at a time. Each row is started apart, what does not
 * fill a group of vectors is done an element at a time, and a total is gathered from the lanes.
 *
 * @param length of a row, which in one dimension is the whole sweep
 * @param windows whether its elements are windows, whose indices wrap at a row's ends
 * @param loops whether each element has a loop, and so is too dear to leave out of single vectors
 * @param merging what one element adds to a total's wait, off the lanes; zero if there is no total
 */
record Rows(
    Processor processor,
    Place inside,
    Quantity count,
    Quantity length,
    boolean windows,
    boolean loops,
    Quantity merging) {
  private static final double START_INSTRUCTIONS = 60;

  /** A total's lanes go through a small array. */
  private static final double GATHER_INSTRUCTIONS = 110;

  /** The two ends of a row, each several times as dear for its wrapped indices. */
  private static final double EDGE_ELEMENTS = 11;

  private static final double VECTORS_IN_A_TOTAL = 4;
  private static final double VECTORS_IN_A_STORE = 2;

  /** The time of a sweep whose instructions would take so long if all its lanes were full. */
  Quantity timeOf(Quantity issuing) {
    boolean totals = !merging.isZero();
    Quantity width = processor.widthOf(inside);
    Quantity group = width.times(loops ? 1 : totals ? VECTORS_IN_A_TOTAL : VECTORS_IN_A_STORE);
    Quantity alone = issuing.over(count).times(width).times(inside == Place.BYTES ? 2 : 1);
    Quantity ends = windows ? alone.times(EDGE_ELEMENTS) : ZERO;
    Quantity rest =
        totals
            ? group
                .times(alone.orGreater(merging))
                .times(0.5)
                .plus(width.times(merging))
                .plus(processor.simple(GATHER_INSTRUCTIONS, Place.ELEMENT))
            : alone.times(VECTORS_IN_A_STORE / 2);
    Quantity each = processor.simple(START_INSTRUCTIONS, Place.ELEMENT).plus(rest);
    Quantity rows = count.over(length);
    return length
        .plus(ONE)
        .ifAbove(group, issuing.plus(rows.times(each)), count.times(alone.orGreater(merging)))
        .plus(rows.times(ends));
  }
}
