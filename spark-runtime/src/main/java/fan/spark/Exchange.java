package fan.spark;

import fan.runtime.support.Slab;
import fan.spark.Layout.Range;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeMap;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Brings each block the rows that it asks for. Only those of other blocks are shuffled. */
final class Exchange {
  private Exchange() {}

  /**
   * Some rows of one block, for another.
   *
   * @param order among all pieces, in the order that they are joined
   * @param rows counted from the start of the source
   */
  private record Piece(int order, int source, int target, Range rows) implements Serializable {}

  private record Parcel(int order, List<Slab> slabs) implements Serializable {}

  /** A partition for each list of ranges. */
  static JavaRDD<Part> select(Held.Spread array, List<List<Range>> wanted) {
    boolean aligned = wanted.size() == array.layout.blocks();
    List<Piece> staying = new ArrayList<>();
    List<Piece> moving = new ArrayList<>();
    for (Piece piece : pieces(array.layout, wanted)) {
      (aligned && piece.source() == piece.target() ? staying : moving).add(piece);
    }
    List<Slab> like = array.hollow;
    if (aligned && moving.isEmpty()) {
      return array.stored.map(
          own -> joined(like, parcels(own, staying), List.<Parcel>of().iterator()));
    }
    // An Integer is its own hash code, so the key is the partition.
    JavaRDD<Parcel> arriving =
        array
            .stored
            .flatMapToPair(own -> addressed(own, moving))
            .partitionBy(new HashPartitioner(wanted.size()))
            .values();
    return staying.isEmpty()
        ? arriving.mapPartitions(others -> List.of(joined(like, List.of(), others)).iterator())
        : array.stored.zipPartitions(
            arriving,
            (own, others) ->
                List.of(joined(like, parcels(own.next(), staying), others)).iterator());
  }

  private static List<Piece> pieces(Layout layout, List<List<Range>> wanted) {
    List<Piece> pieces = new ArrayList<>();
    for (int target = 0; target < wanted.size(); target++) {
      for (Range range : wanted.get(target)) {
        for (int source = 0; source < layout.blocks(); source++) {
          Range block = layout.range(source);
          Range common = range.within(block.from(), block.to());
          if (common.length() > 0) {
            pieces.add(new Piece(pieces.size(), source, target, common.shifted(-block.from())));
          }
        }
      }
    }
    return pieces;
  }

  private static List<Piece> ofThisTask(List<Piece> pieces) {
    return pieces.stream().filter(piece -> piece.source() == TaskContext.getPartitionId()).toList();
  }

  private static Parcel parcel(Part own, Piece piece) {
    return new Parcel(piece.order(), Rows.cut(own.sound(), piece.rows()));
  }

  private static List<Parcel> parcels(Part own, List<Piece> pieces) {
    return ofThisTask(pieces).stream().map(piece -> parcel(own, piece)).toList();
  }

  private static Iterator<Tuple2<Integer, Parcel>> addressed(Part own, List<Piece> pieces) {
    return ofThisTask(pieces).stream()
        .map(piece -> new Tuple2<>(piece.target(), parcel(own, piece)))
        .iterator();
  }

  /** An empty block gets the array's inner sizes too, which a kernel may have left out. */
  private static Part joined(List<Slab> like, List<Parcel> own, Iterator<Parcel> others) {
    TreeMap<Integer, List<Slab>> ordered = new TreeMap<>();
    own.forEach(parcel -> ordered.put(parcel.order(), parcel.slabs()));
    others.forEachRemaining(parcel -> ordered.put(parcel.order(), parcel.slabs()));
    return Part.of(Rows.join(like, List.copyOf(ordered.values())));
  }
}
