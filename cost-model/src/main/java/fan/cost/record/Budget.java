package fan.cost.record;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a recording within some hundreds of megabytes, however long the run. When it is full, the
 * nodes under a floor are dropped, which leaves their operations as work for one processor.
 */
final class Budget {
  /** In units of what one subproblem takes, about 100 bytes. */
  static final long USUAL = 2_500_000;

  private static final int UNITS_OF_A_SWEEP = 5;
  private static final int TOTALS_IN_A_UNIT = 12;
  private static final int FEWEST_TOTALS = 256;
  private static final int MOST_TOTALS = 1 << 20;

  private final long units;
  private long limit;
  private long used;
  private double floor;

  Budget(long units) {
    this.units = units;
    this.limit = units;
  }

  double floor() {
    return floor;
  }

  /** How many running totals the next pass may keep. */
  int totals() {
    return Math.clamp((units / 2 - used) * TOTALS_IN_A_UNIT / 4, FEWEST_TOTALS, MOST_TOTALS);
  }

  /** Counts a node, if it is large enough to keep. Those inside it have been counted. */
  boolean admits(Node node) {
    double size =
        node instanceof Node.Movement movement
            ? node.operations() + movement.times() * movement.bulk().getFirst().words()
            : node.operations();
    if (size < floor) {
      return false;
    }
    used +=
        switch (node) {
          case Node.Movement _ -> 1;
          case Node.Division division -> division.parts().size();
          case Node.Sweep sweep ->
              UNITS_OF_A_SWEEP
                  + sweep.costs().stream().mapToLong(ElementCosts::kept).sum() / TOTALS_IN_A_UNIT;
        };
    return true;
  }

  /**
   * If it is full, raises the floor until there is room.
   *
   * @param pruneAll passes all that is held through the methods below
   */
  void makeRoom(double operationsSoFar, Runnable pruneAll) {
    if (used > limit) {
      do {
        floor = Math.max(2 * floor, Math.max(2, Math.ceil(2 * operationsSoFar / (double) units)));
        used = 0;
        pruneAll.run();
      } while (used > units * 3 / 4 && floor < operationsSoFar / FEWEST_TOTALS);
      // The parts of one problem go together or not at all, so room cannot always be made.
      limit = Math.max(units, used + units / 4);
    }
  }

  Branch pruned(Branch branch) {
    return branch.nodes().isEmpty() ? branch : branch.with(List.copyOf(pruned(branch.nodes())));
  }

  List<Node> pruned(List<Node> nodes) {
    List<Node> kept = new ArrayList<>();
    for (Node node : nodes) {
      Node smaller = pruned(node);
      if (smaller != null) {
        kept.add(smaller);
      }
    }
    return kept;
  }

  void prune(List<Node.Inner> inside) {
    List<Node.Inner> all = List.copyOf(inside);
    inside.clear();
    for (Node.Inner inner : all) {
      Node smaller = pruned(inner.node());
      if (smaller != null) {
        inside.add(new Node.Inner(inner.element(), inner.stage(), smaller));
      }
    }
  }

  private @Nullable Node pruned(Node node) {
    if (!admits(node)) {
      return null;
    }
    return switch (node) {
      case Node.Movement _ -> node;
      case Node.Sweep sweep -> {
        prune(sweep.inner());
        yield node;
      }
      case Node.Division was ->
          new Node.Division(
              was.split(),
              was.recursion(),
              was.size(),
              was.chunk(),
              was.parts().stream().map(this::pruned).toList(),
              was.shared());
    };
  }
}
