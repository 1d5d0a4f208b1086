package fan.plan.lower;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Constant;
import org.jspecify.annotations.Nullable;

/**
 * What the code at some place may do, given the passes around it.
 *
 * @param large whether a pass around it has so much work that lanes are worth starting
 * @param tiles if it is inside a map that is done several rows at a time
 * @param sharers how many copies of it will be jammed together
 */
record Setting(Spread spread, Reals reals, Atom large, @Nullable RowTiles tiles, int sharers) {
  /** What a pass may be spread over. */
  enum Spread {
    THREADS,
    LANES,
    NOTHING
  }

  /** How Real arithmetic is done. */
  enum Reals {
    AS_WRITTEN,
    /**
     * In a sum, or an operator of a rewritten program, a product may be added without being
     * rounded.
     */
    FUSED,
    /** Fused too, and a result that is not finite or a compared NaN ends the run. */
    WATCHED
  }

  static Setting of(Spread spread) {
    return new Setting(spread, Reals.AS_WRITTEN, Constant.FALSE, null, 1);
  }

  Setting with(Spread changed) {
    return new Setting(changed, reals, large, tiles, sharers);
  }

  Setting with(Reals changed) {
    return new Setting(spread, changed, large, tiles, sharers);
  }

  Setting with(@Nullable RowTiles changed, int copies) {
    return new Setting(spread, reals, large, changed, copies);
  }

  Setting largeIf(Atom condition) {
    return new Setting(spread, reals, condition, tiles, sharers);
  }

  /** For code that one thread runs. */
  Setting alone() {
    return spread == Spread.THREADS ? with(Spread.LANES) : this;
  }

  /** For another procedure, which cannot see this one's variables. */
  Setting elsewhere() {
    return new Setting(spread, reals, Constant.FALSE, null, 1);
  }
}
