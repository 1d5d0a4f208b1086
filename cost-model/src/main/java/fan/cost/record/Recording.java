package fan.cost.record;

import fan.cost.profile.Equations;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/**
 * The task graph of one run, for no machine in particular. Work is in scalar operations and data in
 * words, as the paper's Table 1 counts them.
 *
 * @param sections what was done for each equation, in order
 * @param floor if it is above 0, the run had too many nodes, and those smaller were left whole
 */
public record Recording(Equations equations, List<Section> sections, double floor) {
  /** Up to this size, every cut-off is worth trying. */
  private static final int SMALL = 24;

  /** A stretch of the main program. */
  public record Section(int equation, Branch body) {}

  public double operationsOf(int equation) {
    return sections.stream()
        .filter(section -> section.equation() == equation)
        .mapToDouble(section -> section.body().operations())
        .sum();
  }

  /** Thresholds that go from dividing every problem to dividing none; or none, with no problems. */
  public List<Long> cutoffs() {
    DoubleSummaryStatistics sizes = new DoubleSummaryStatistics();
    forEachNode(node -> {
      if (node instanceof Node.Division division && Double.isFinite(division.size())) {
        sizes.accept(Math.clamp(division.size(), 0, 0x1p61));
      }
    });
    if (sizes.getCount() == 0) {
      return List.of();
    }
    long least = (long) sizes.getMin();
    long most = (long) sizes.getMax();
    LongStream tried =
        most - least <= SMALL
            ? LongStream.rangeClosed(least, most + 1)
            : LongStream.iterate(
                Long.highestOneBit(least), size -> size / 2 <= most, size -> Math.max(1, 2 * size));
    return tried.boxed().toList();
  }

  /** Each node, and then those inside it. */
  public void forEachNode(Consumer<Node> visit) {
    sections.forEach(section -> section.body().nodes().forEach(node -> walk(node, visit)));
  }

  private static void walk(Node node, Consumer<Node> visit) {
    visit.accept(node);
    switch (node) {
      case Node.Movement _ -> {}
      case Node.Sweep sweep -> sweep.inner().forEach(inner -> walk(inner.node(), visit));
      case Node.Division division ->
          division.parts().forEach(part -> part.nodes().forEach(inner -> walk(inner, visit)));
    }
  }
}
