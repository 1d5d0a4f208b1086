package fan.plan.lanes;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Stmt;
import java.util.List;
import java.util.function.Consumer;

/** How scalars are held in lanes, and how each operation is done there. */
interface LaneFormat {
  Atom laneCount();

  /** The scalar in every lane. */
  Atom broadcast(Atom scalar);

  /** A whole number in the first lane, and one more in each next one. */
  Atom countUp(Atom first);

  Atom load(Kind element, Atom buffer, Atom position);

  /** What {@code STORE} takes for these lanes. */
  Atom stored(Kind element, Atom lanes);

  /** A Bool's lanes as a mask. */
  Atom mask(Atom truth);

  Atom select(Atom mask, Atom whenTrue, Atom whenFalse);

  /** The one form in which lanes go round a loop or out of a branch. */
  Atom carried(Kind element, Atom lanes);

  Atom uncarried(Kind element, Atom carried);

  /** {@code doubt} is given a mask of the lanes whose result may be wrong, or an error. */
  Atom operate(Stmt.Do step, List<Atom> operands, Consumer<Atom> doubt);
}
