package fan.plan.lower;

import fan.plan.Stage;
import fan.plan.kernel.Atom;
import fan.plan.lanes.LaneLoop;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Takes the elements at the end of a sweep. What it has so far goes round the loop as its state.
 */
interface Collector {
  /**
   * Gives the next state.
   *
   * @param element holds the values of the inputs and the stages
   * @param position the element's row-major position
   * @param later whether it is known to have taken an element already
   */
  List<Atom> take(Lowering element, Atom position, List<Atom> state, boolean later);

  /** May put code around all that the stages and {@link #take} do with one element. */
  default List<Atom> around(Atom position, List<Atom> state, UnaryOperator<List<Atom>> stages) {
    return stages.apply(state);
  }

  /** May tell a map's function where to put the arrays that it makes. */
  default void direct(Stage.Map stage, Lowering function, Atom position) {}

  /** How lanes that each take some of the elements come together; null if they cannot. */
  default LaneLoop.@Nullable Totals inLanes(Lowering at, List<Atom> state) {
    return null;
  }
}
