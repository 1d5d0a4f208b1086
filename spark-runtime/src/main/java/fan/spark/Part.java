package fan.spark;

import fan.runtime.support.Halt;
import fan.runtime.support.Slab;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one element of a Spark partition: a block's slabs, or the error that computing them met. That
 * is not thrown, as Spark would only try again.
 */
record Part(List<Slab> slabs, @Nullable Halt halt) implements Serializable {
  static Part of(List<Slab> slabs) {
    return new Part(slabs, null);
  }

  /** For a block that was computed without an error once, and now may have been again. */
  List<Slab> sound() {
    if (halt != null) {
      throw new Stuck("an executor could not compute a lost block again; give it more memory");
    }
    return slabs;
  }

  Part followedBy(Part next) {
    return of(Stream.concat(sound().stream(), next.sound().stream()).toList());
  }

  /** With an array's sizes, and none of its elements. */
  Part hollow() {
    return halt == null ? of(Rows.hollow(slabs, Rows.count(slabs))) : this;
  }
}
