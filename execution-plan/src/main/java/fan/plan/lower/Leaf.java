package fan.plan.lower;

import fan.plan.kernel.Atom;
import fan.plan.kernel.Kind;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One scalar position of a value, under all the arrays around it. An array of tuples is a leaf for
 * each component, so pairing and projecting only rearrange lists of leaves.
 */
sealed interface Leaf {
  Kind kind();

  /** One for each axis. Those inside an empty array mean nothing. */
  List<Atom> sizes();

  default Atom atom() {
    throw new IllegalStateException("an array is not a scalar");
  }

  /** Outside any array. */
  record Single(Atom atom) implements Leaf {
    @Override
    public Atom atom() {
      return atom;
    }

    @Override
    public Kind kind() {
      return atom.kind();
    }

    @Override
    public List<Atom> sizes() {
      return List.of();
    }
  }

  /** A stretch of a buffer, in row-major order. */
  record Dense(Kind kind, Atom buffer, Atom offset, List<Atom> sizes) implements Leaf {}

  /** Windows that need not wrap round along their array's last axis, except near its ends. */
  record Interior(int axes, Atom before, Atom after, Leaf windows) {}

  /** Index arithmetic: {@code reader} writes the code that reads one scalar. */
  final class View implements Leaf {
    final Function<List<Atom>, Atom> reader;
    final int depth;
    private final Kind kind;
    private final List<Atom> sizes;
    @Nullable Interior interior;

    /** The stored matrix that it is the transpose of. */
    @Nullable Dense transposed;

    @Nullable Dense stored;

    View(Kind kind, List<Atom> sizes, int depth, Function<List<Atom>, Atom> reader) {
      this.kind = kind;
      this.sizes = sizes;
      this.depth = depth;
      this.reader = reader;
    }

    @Override
    public Kind kind() {
      return kind;
    }

    @Override
    public List<Atom> sizes() {
      return sizes;
    }
  }
}
