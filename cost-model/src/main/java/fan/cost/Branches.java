package fan.cost;

import static fan.cost.formula.Quantity.ONE;
import static fan.cost.formula.Quantity.ZERO;
import static fan.cost.machine.Parameter.MASK_OPS;

import fan.cost.Pricing.Branching;
import fan.cost.Pricing.Place;
import fan.cost.Pricing.Sweep;
import fan.cost.formula.Quantity;
import fan.language.tree.Type;
import fan.plan.Stage;
import fan.plan.Step;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which way choices and filters go on fork/join, and how often the processor guesses them wrong.
 */
record Branches(Processor processor, Unknowns unknowns) {
  /** The share of elements that take a branch which is far dearer than the other. */
  private static final double USUAL_SHARE = 0.85;

  private static final double FAR_DEARER = 3;

  /** How often the processor is taken to guess wrong about a condition on data. */
  private static final double SURPRISES = 0.4;

  /**
   * The JIT computes both branches, and so needs no guess, if they cannot fail and have no more
   * steps than this.
   */
  private static final int MOST_WITHOUT_A_JUMP = 3;

  /** Lanes compute both branches. */
  Branching inLanes(Step.Choose choice, Place place) {
    unknowns.shares().mention(choice.origin().span());
    Quantity blending = processor.simple(choice.results().size(), place);
    return new Branching(ONE, ONE, processor.times(1, MASK_OPS, place).plus(blending));
  }

  /**
   * Unless they were counted, branches that are alike take turns, and one that is far dearer than
   * the other is taken to be the usual case.
   *
   * @param code that of the pass around it, if there is one
   */
  Branching of(
      Step.Choose choice,
      Quantity whenTrue,
      Quantity whenFalse,
      Place place,
      @Nullable ElementCode code) {
    Quantity share = unknowns.shares().of(Shares.Kind.HELD, choice.origin().span());
    // A share of all the calls says nothing about the large ones, which have most of the work.
    if (share == null || Calls.dependsOnParameters(whenTrue.plus(whenFalse))) {
      Quantity usual = code == null ? ONE : Quantity.of(USUAL_SHARE);
      Quantity alike = whenTrue.ifAbove(whenFalse.times(FAR_DEARER), usual, Quantity.of(0.5));
      share = whenFalse.ifAbove(whenTrue.times(FAR_DEARER), ONE.minus(usual), alike);
    }
    Quantity misses = place.hasTheMachine() || !jumps(choice) ? ZERO : missesAt(choice, code);
    return new Branching(
        share,
        ONE.minus(share),
        processor.simple(1, place).plus(misses.times(processor.missing(1))));
  }

  private Quantity missesAt(Step.Choose choice, @Nullable ElementCode code) {
    boolean foreseen = (code != null && code.isRegular(choice)) || calls(choice);
    return Objects.requireNonNullElse(
        unknowns.shares().of(Shares.Kind.MISSED, choice.origin().span()),
        foreseen ? ZERO : Quantity.of(SURPRISES));
  }

  /** The JIT never chooses between Reals without a jump. */
  private static boolean jumps(Step.Choose choice) {
    List<Step> steps = ElementCode.stepsIn(choice);
    return steps.size() > MOST_WITHOUT_A_JUMP
        || choice.results().stream().anyMatch(result -> result.type() == Type.Scalar.REAL)
        || steps.stream()
            .anyMatch(step ->
                !(step instanceof Step.Compute each) || each.op().canOverflow(each.operandType()));
  }

  /** Whether it decides on a call. A recursion mostly goes on. */
  private static boolean calls(Step.Choose choice) {
    return ElementCode.stepsIn(choice).stream()
        .anyMatch(step ->
            step instanceof Step.Call || (step instanceof Step.Choose inner && calls(inner)));
  }

  /** Unless they were counted, they come at random, and so with the rarer outcome. */
  Quantity missesAtFiltersOf(Sweep sweep, ElementCode code) {
    Quantity misses = ZERO;
    for (int each = 0; each < sweep.stages().size(); each++) {
      if (sweep.pass().stages().get(each) instanceof Stage.Filter filter
          && !code.isLiteral(filter.function().results().getFirst())) {
        Quantity kept = unknowns.yieldOf(filter.origin().span());
        Quantity share =
            Objects.requireNonNullElse(
                unknowns.shares().of(Shares.Kind.MISSED, filter.origin().span()),
                kept.orLess(ONE.minus(kept)));
        misses = misses.plus(sweep.stages().get(each).count().times(share));
      }
    }
    return misses;
  }
}
