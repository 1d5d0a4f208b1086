package fan.runtime.support;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The elements that a run in the written order is in the middle of, for an error to name. */
public final class Trail {
  private static final int WIDTH = 3;

  private int[] entries = new int[0];
  private int used;

  /** An element of the skeleton at a site. */
  public record Element(int site, List<Integer> index) implements Serializable {}

  /** The row is negative in one dimension. */
  public void enter(int site, int row, int column) {
    if (used == entries.length) {
      entries = Arrays.copyOf(entries, 2 * used + WIDTH);
    }
    entries[used] = site;
    entries[used + 1] = row;
    entries[used + 2] = column;
    used += WIDTH;
  }

  public void leave() {
    used -= WIDTH;
  }

  public List<Element> innermostFirst() {
    List<Element> elements = new ArrayList<>();
    for (int at = used - WIDTH; at >= 0; at -= WIDTH) {
      int row = entries[at + 1];
      int column = entries[at + 2];
      elements.add(new Element(entries[at], row < 0 ? List.of(column) : List.of(row, column)));
    }
    return elements;
  }
}
