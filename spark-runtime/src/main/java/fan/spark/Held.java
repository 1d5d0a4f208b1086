package fan.spark;

import fan.plan.Step;
import fan.runtime.support.Slab;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** What the driver has for one value of a plan. */
sealed interface Held {
  /** The arrays on the executors that it stands for. */
  Stream<Spread> spreads();

  /** On the driver. */
  final class Local implements Held {
    final List<Slab> slabs;

    /** Whether a pass over it goes to the executors. */
    final boolean distributed;

    final Map<Layout, Spread> scattered = new HashMap<>();
    @Nullable Broadcast<List<Slab>> broadcast;

    Local(List<Slab> slabs, boolean distributed) {
      this.slabs = slabs;
      this.distributed = distributed;
    }

    @Override
    public Stream<Spread> spreads() {
      return scattered.values().stream();
    }
  }

  /** An array in blocks on the executors, one for each partition. */
  final class Spread implements Held {
    final JavaRDD<Part> stored;
    final Layout layout;
    final List<Slab> hollow;

    /** How many arrays Spark might have to compute in turn to get a lost block back. */
    final int depth;

    /** The checkpoints that it would start from. */
    final Set<JavaRDD<Part>> anchors;

    /** Once something has read all of it. */
    @Nullable Local whole;

    Spread(
        JavaRDD<Part> stored,
        Layout layout,
        List<Slab> hollow,
        int depth,
        Set<JavaRDD<Part>> anchors) {
      this.stored = stored;
      this.layout = layout;
      this.hollow = hollow;
      this.depth = depth;
      this.anchors = anchors;
    }

    @Override
    public Stream<Spread> spreads() {
      return Stream.of(this);
    }
  }

  /**
   * A view, which each kernel that reads it makes for itself.
   *
   * @param sizes those of the outermost array
   */
  record View(Step step, List<Integer> sizes) implements Held {
    @Override
    public Stream<Spread> spreads() {
      return Stream.empty();
    }
  }

  /** A function or a lazy value's cell. It cannot be sent, so each kernel repeats its step. */
  final class Recipe implements Held {
    final Step step;

    /** What the driver has found to be in the cell. */
    @Nullable List<Held> content;

    Recipe(Step step) {
      this.step = step;
    }

    @Override
    public Stream<Spread> spreads() {
      return content == null ? Stream.empty() : content.stream().flatMap(Held::spreads);
    }
  }
}
