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

  /** Sends some of a block's elements to a collector, and gives its state. */
  interface Sweeper {
    List<Atom> sweep(Collector collector, Atom from, Atom to);
  }

  /** The sink as the blocks of a parallel pass see it. */
  interface Parts {
    /** Writes one block, which has the elements between two positions. */
    void block(Lowering at, Atom block, Atom from, Atom to, Sweeper sweeper);

    /** The state that a block starts from, unless it needs a count before it. */
    List<Atom> empty();

    /** The state that one sweep would have ended in. */
    List<Atom> gather();
  }
}
