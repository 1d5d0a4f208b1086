package fan.ui.diff;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import java.util.ArrayList;
import java.util.List;

/** A line of the difference between two texts. */
public record DiffLine(Change change, String text) {

  /** Each has a sign, so that colour is not the only signal. */
  public enum Change {
    KEPT(" "),
    REMOVED("−"),
    ADDED("+"),
    SKIPPED("⋯");

    private final String sign;

    Change(String sign) {
      this.sign = sign;
    }

    public String sign() {
      return sign;
    }
  }

  public boolean isChange() {
    return change == Change.REMOVED || change == Change.ADDED;
  }

  /** The changes, with so many unchanged lines on each side of them. Empty if there is none. */
  public static List<DiffLine> between(String before, String after, int context) {
    List<AbstractDelta<String>> deltas =
        DiffUtils.diff(before.lines().toList(), after.lines().toList(), true).getDeltas();
    if (deltas.stream().allMatch(delta -> delta.getType() == DeltaType.EQUAL)) {
      return List.of();
    }
    List<DiffLine> lines = new ArrayList<>();
    for (int at = 0; at < deltas.size(); at++) {
      AbstractDelta<String> delta = deltas.get(at);
      if (delta.getType() == DeltaType.EQUAL) {
        int head = at == 0 ? 0 : context;
        int tail = at == deltas.size() - 1 ? 0 : context;
        addKept(delta.getSource().getLines(), head, tail, lines);
      } else {
        add(Change.REMOVED, delta.getSource().getLines(), lines);
        add(Change.ADDED, delta.getTarget().getLines(), lines);
      }
    }
    return List.copyOf(lines);
  }

  private static void addKept(List<String> kept, int head, int tail, List<DiffLine> lines) {
    int skipped = kept.size() - head - tail;
    if (skipped <= 1) {
      add(Change.KEPT, kept, lines);
      return;
    }
    add(Change.KEPT, kept.subList(0, head), lines);
    lines.add(new DiffLine(Change.SKIPPED, skipped + " unchanged lines"));
    add(Change.KEPT, kept.subList(head + skipped, kept.size()), lines);
  }

  private static void add(Change change, List<String> texts, List<DiffLine> lines) {
    texts.forEach(text -> lines.add(new DiffLine(change, text)));
  }
}
