package fan.spark;

import static java.util.stream.Collectors.toSet;

import fan.core.data.NpyRows;
import fan.language.data.Fault;
import fan.language.source.FanException;
import fan.language.source.Span;
import fan.runtime.support.Slab;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.storage.StorageLevel;

/** The distributed arrays of a run: where they come from, where they go, and how long they stay. */
final class Blocks implements AutoCloseable {
  /** A task then takes far longer than starting it does, and little of an executor's heap. */
  private static final long BLOCK_BYTES = 32L << 20;

  /** Up to this much travels with a task rather than as a broadcast. */
  private static final long INLINE_BYTES = 16 << 10;

  static final int LONGEST_LINEAGE = 24;

  private final JavaSparkContext spark;
  private final int processors;
  private final Map<Integer, Layout> layouts = new HashMap<>();
  private final List<JavaRDD<Part>> cached = new ArrayList<>();

  /** A value on its way to every task. */
  interface Sent extends Serializable {
    List<Slab> slabs();
  }

  Blocks(JavaSparkContext spark, int processors) {
    this.spark = spark;
    this.processors = processors;
  }

  /** Equally many blocks for each processor. Arrays of one length are cut alike, to pair freely. */
  Layout layoutFor(int rows, long bytes) {
    long blocks = processors * Math.max(1, Math.ceilDiv(bytes, processors * BLOCK_BYTES));
    Layout wanted = Layout.even(rows, Math.clamp(blocks, 1, Math.max(1, rows)));
    return layouts.merge(rows, wanted, (old, own) -> 4L * old.blocks() < own.blocks() ? own : old);
  }

  JavaRDD<Part> empty(Layout layout) {
    return spark.parallelize(
        Collections.nCopies(layout.blocks(), Part.of(List.of())), layout.blocks());
  }

  Sent send(Held.Local value) {
    if (Rows.bytes(value.slabs) <= INLINE_BYTES) {
      List<Slab> slabs = value.slabs;
      return () -> slabs;
    }
    if (value.broadcast == null) {
      value.broadcast = spark.broadcast(value.slabs);
    }
    Broadcast<List<Slab>> broadcast = value.broadcast;
    return () -> broadcast.value();
  }

  /** Each block is a broadcast that only its executor fetches, so that no later task carries it. */
  Held.Spread scatter(Held.Local array, Layout layout) {
    return array.scattered.computeIfAbsent(
        layout,
        _ -> {
          List<Sent> blocks =
              IntStream.range(0, layout.blocks())
                  .mapToObj(
                      i -> send(new Held.Local(Rows.cut(array.slabs, layout.range(i)), false)))
                  .toList();
          JavaRDD<Part> parts =
              empty(layout).map(_ -> Part.of(blocks.get(TaskContext.getPartitionId()).slabs()));
          Held.Spread spread = source(parts, layout, Rows.hollow(array.slabs, layout.rows()));
          spread.whole = array;
          return spread;
        });
  }

  /** An array in blocks; a scalar as it is. */
  Held distributed(Held value) {
    return value instanceof Held.Local array && array.distributed
        ? scatter(array, layoutFor(Rows.count(array.slabs), Rows.bytes(array.slabs)))
        : value;
  }

  /** Each executor reads its own rows. */
  Held.Spread read(NpyRows file) {
    List<Slab> hollow = Rows.hollow(file.read(0, 0), file.rows());
    Layout layout = layoutFor(file.rows(), Rows.bytes(hollow));
    JavaRDD<Part> parts =
        empty(layout)
            .map(_ -> {
              Layout.Range own = layout.range(TaskContext.getPartitionId());
              return Part.of(atFile(() -> file.read(own.from(), own.to())));
            });
    return source(parts, layout, hollow);
  }

  /** What does not fit in memory is fetched again, which is no slower than a disk's copy. */
  private Held.Spread source(JavaRDD<Part> parts, Layout layout, List<Slab> hollow) {
    keep(parts, StorageLevel.MEMORY_ONLY());
    return new Held.Spread(parts, layout, hollow, 0, Set.of());
  }

  private void keep(JavaRDD<Part> parts, StorageLevel level) {
    parts.persist(level);
    cached.add(parts);
  }

  /** Each executor writes its own rows. */
  static void write(Held.Spread array, NpyRows file) {
    Layout layout = array.layout;
    array.stored.foreach(part -> {
      int from = layout.range(TaskContext.getPartitionId()).from();
      atFile(() -> {
        file.write(from, part.sound());
        return from;
      });
    });
  }

  /** A {@link FanException} would lose its words on the way to the driver. */
  private static <T> T atFile(Supplier<T> access) {
    try {
      return access.get();
    } catch (FanException e) {
      throw new Stuck(e.diagnostics().getFirst().message());
    }
  }

  /**
   * Computes the blocks now, and keeps them where they are.
   *
   * @param check throws the first error among the blocks, or gives their slabs
   */
  Held.Spread store(
      JavaRDD<Part> parts,
      List<Held.Spread> parents,
      Function<List<Part>, List<List<Slab>>> check,
      Span place) {
    int depth = 1 + parents.stream().mapToInt(parent -> parent.depth).max().orElse(0);
    boolean checkpoint = depth > LONGEST_LINEAGE;
    // A checkpoint cannot be computed again, so a second executor keeps a copy.
    keep(parts, checkpoint ? StorageLevel.MEMORY_AND_DISK_2() : StorageLevel.MEMORY_AND_DISK());
    if (checkpoint) {
      parts.rdd().localCheckpoint();
    }
    List<List<Slab>> hollows = check.apply(parts.map(Part::hollow).collect());
    Layout layout;
    try {
      layout = Layout.ofLengths(hollows.stream().map(Rows::count).toList());
    } catch (ArithmeticException _) {
      throw Fault.TOO_LARGE.at(place);
    }
    Set<JavaRDD<Part>> anchors =
        checkpoint
            ? Set.of(parts)
            : parents.stream().flatMap(parent -> parent.anchors.stream()).collect(toSet());
    List<Slab> hollow = Rows.hollow(model(hollows, place), layout.rows());
    return new Held.Spread(parts, layout, hollow, checkpoint ? 0 : depth, anchors);
  }

  /** One of these pieces of an array that shows the shape of its rows, which all must have. */
  static List<Slab> model(List<List<Slab>> pieces, Span place) {
    List<List<Slab>> filled = pieces.stream().filter(piece -> Rows.count(piece) > 0).toList();
    List<Slab> model = filled.isEmpty() ? pieces.getFirst() : filled.getFirst();
    for (List<Slab> piece : filled) {
      for (int leaf = 0; leaf < model.size(); leaf++) {
        List<Integer> first = model.get(leaf).shape();
        List<Integer> own = piece.get(leaf).shape();
        for (int axis = 1; axis < first.size(); axis++) {
          if (!first.get(axis).equals(own.get(axis))) {
            throw Fault.RAGGED.at(place, first.get(axis), own.get(axis));
          }
        }
      }
    }
    return model;
  }

  /** Brings a whole array to the driver, once. */
  Held.Local collect(Held.Spread array) {
    if (array.whole == null) {
      long bytes = Rows.bytes(array.hollow);
      long heap = Runtime.getRuntime().maxMemory();
      // It is there as it arrives, in pieces, and whole.
      if (3 * bytes > heap) {
        throw new Stuck(
            "an array of %d MB is needed whole, and the driver's %d MB cannot gather it; save large outputs with --out NAME=FILE.npy, or set FAN_JAVA_OPTS=-Xmx..."
                .formatted(bytes >> 20, heap >> 20));
      }
      List<List<Slab>> pieces = array.stored.map(Part::sound).collect();
      array.whole = new Held.Local(Rows.join(array.hollow, pieces), false);
    }
    return array.whole;
  }

  /** Those of stored values, on the driver. */
  List<Slab> slabs(List<Held> values) {
    return values.stream()
        .map(held -> held instanceof Held.Spread spread ? collect(spread) : (Held.Local) held)
        .flatMap(local -> local.slabs.stream())
        .toList();
  }

  /** Frees the blocks of every array that none of these needs. */
  void keepOnly(Stream<Held> live) {
    Set<JavaRDD<Part>> needed = new HashSet<>();
    live.flatMap(Held::spreads)
        .forEach(spread -> {
          needed.add(spread.stored);
          needed.addAll(spread.anchors);
        });
    for (JavaRDD<Part> parts : cached) {
      if (!needed.contains(parts)) {
        StorageLevel level = parts.getStorageLevel();
        // If a loss makes Spark compute it again, it must do so once and not once for each reader.
        parts.unpersist(false).persist(level);
      }
    }
    cached.retainAll(needed);
  }

  /** How many arrays it holds on to. */
  int kept() {
    return cached.size();
  }

  @Override
  public void close() {
    if (!spark.sc().isStopped()) {
      // Stopping Spark under a request that is still open would print a stack trace.
      cached.forEach(parts -> parts.unpersist(true));
    }
    cached.clear();
  }
}
