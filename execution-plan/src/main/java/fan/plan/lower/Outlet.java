package fan.plan.lower;

import fan.plan.kernel.Atom;
import java.util.List;

/** A pass's sink: either one sweep takes it from start to finish, or each block does a part. */
interface Outlet {
  /** The collector of a sweep over all the elements. */
  Collector whole();

  List<Atom> start();

  /** Makes ready for so many blocks. */
  Parts inParts(Atom blocks);

  /** The pass's results. */
  List<Leaf> finish(List<Atom> state);

  /** The sink as the blocks of a parallel pass see it. */
  interface Parts {
    /** Writes what a block does first. */
    Collector open(Atom block);

    /** The state that each stretch of a block starts from, unless it needs a count before it. */
    List<Atom> empty();

    /** Writes what a block does last, given the state of each of its stretches. */
    void close(Lowering at, Atom block, List<List<Atom>> states);

    /** The state that one sweep would have ended in. */
    List<Atom> gather();
  }
}
