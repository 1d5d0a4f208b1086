package fan.ui.history;

import fan.core.workspace.History;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One row of the drawing of a history, in which each branch runs down a track of its own.
 *
 * @param track where this version's dot is
 * @param passing the tracks of other branches that go by
 * @param leaving the tracks that lead on to its children
 */
record BranchRow(int id, int track, List<Integer> passing, List<Integer> leaving) {
  private static final Integer FREE = -1;

  static List<BranchRow> of(History history) {
    List<BranchRow> rows = new ArrayList<>();
    List<Integer> awaited = new ArrayList<>(List.of(0));
    for (int id = 0; id < history.size(); id++) {
      int track = awaited.indexOf(id);
      awaited.set(track, FREE);
      List<Integer> passing =
          IntStream.range(0, awaited.size())
              .filter(other -> !awaited.get(other).equals(FREE))
              .boxed()
              .toList();
      List<Integer> leaving = new ArrayList<>();
      for (int child : history.childrenOf(id)) {
        if (!awaited.contains(FREE)) {
          awaited.add(FREE);
        }
        leaving.add(leaving.isEmpty() ? track : awaited.indexOf(FREE));
        awaited.set(leaving.getLast(), child);
      }
      rows.add(new BranchRow(id, track, passing, leaving));
    }
    return rows;
  }
}
