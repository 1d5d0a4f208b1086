package fan.ui.editor;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.IndexRange;

/** Stretches of the text that are underlined or shaded. They move with it as it is edited. */
final class Marks {
  record Mark(String style, int start, int end) {}

  private List<Mark> marks = List.of();

  /** Puts these in place of all marks of the style, and gives every mark that came or went. */
  List<Mark> replace(String style, List<IndexRange> places) {
    List<Mark> old = marks.stream().filter(mark -> mark.style().equals(style)).toList();
    List<Mark> fresh =
        places.stream().map(at -> new Mark(style, at.getStart(), at.getEnd())).toList();
    if (old.equals(fresh)) {
      return List.of();
    }
    Stream<Mark> others = marks.stream().filter(mark -> !mark.style().equals(style));
    marks = Stream.concat(others, fresh.stream()).toList();
    return Stream.concat(old.stream(), fresh.stream()).toList();
  }

  void follow(int position, int removed, int inserted) {
    List<Mark> moved = new ArrayList<>();
    for (Mark mark : marks) {
      int start = moved(mark.start(), position, removed, inserted);
      int end = mark.end() == position ? position : moved(mark.end(), position, removed, inserted);
      if (start < end) {
        moved.add(new Mark(mark.style(), start, end));
      }
    }
    marks = moved;
  }

  private static int moved(int offset, int position, int removed, int inserted) {
    return offset < position ? offset : Math.max(offset, position + removed) + inserted - removed;
  }

  List<Mark> within(int start, int end) {
    return marks.stream().filter(mark -> mark.start() < end && start < mark.end()).toList();
  }
}
