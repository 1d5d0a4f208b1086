package fan.language.print;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Text with places where it may break, after Wadler's "A prettier printer". */
sealed interface Doc {

  /** A new line that wins fewer columns than this is not worth starting. */
  int SMALLEST_GAIN = 6;

  /** Never broken. */
  record Text(String text) implements Doc {}

  /** See {@link #gap}. */
  record Break() implements Doc {}

  /** One after the other. */
  record Sequence(List<Doc> parts) implements Doc {}

  /** Its own breaks are all spaces or all new lines. */
  record Group(Doc content) implements Doc {}

  /** Its new lines start further in than those around it, or than its own first character. */
  record Indented(int by, boolean fromHere, Doc content) implements Doc {}

  static Doc text(String text) {
    return new Text(text);
  }

  /** A space, or a new line if the group around it does not fit on one. */
  static Doc gap() {
    return new Break();
  }

  /** A space, or a new line if the next part does not fit whole. */
  static Doc fill() {
    return new Group(gap());
  }

  static Doc of(Doc... parts) {
    return new Sequence(List.of(parts));
  }

  static Doc group(Doc... parts) {
    return new Group(of(parts));
  }

  static Doc indented(Doc... parts) {
    return new Indented(2, false, of(parts));
  }

  static Doc aligned(Doc... parts) {
    return new Indented(0, true, of(parts));
  }

  static Doc join(Doc separator, List<Doc> parts) {
    List<Doc> joined = new ArrayList<>();
    for (Doc part : parts) {
      if (!joined.isEmpty()) {
        joined.add(separator);
      }
      joined.add(part);
    }
    return new Sequence(joined);
  }

  /** The text, for a first line that starts at the margin, in lines of the width where it can. */
  default String render(int margin, int width) {
    StringBuilder out = new StringBuilder();
    Deque<Pending> pending = new ArrayDeque<>(List.of(new Pending(this, margin, false)));
    int column = margin;
    while (!pending.isEmpty()) {
      Pending next = pending.pop();
      switch (next.doc) {
        case Text(String text) -> {
          out.append(text);
          column += text.length();
        }
        case Break _ -> {
          out.append(next.flat ? " " : "\n" + " ".repeat(next.margin));
          column = next.flat ? column + 1 : next.margin;
        }
        case Sequence(List<Doc> parts) -> parts.reversed().forEach(p -> pending.push(next.with(p)));
        case Group(Doc content) -> {
          boolean gainsLittle = content instanceof Break && column - next.margin < SMALLEST_GAIN;
          boolean flat = next.flat || gainsLittle || fits(content, pending, width - column);
          pending.push(new Pending(content, next.margin, flat));
        }
        case Indented(int by, boolean fromHere, Doc content) -> {
          // Deep nesting stops moving right, or the text would grow with the square of its depth.
          int moved = Math.min((fromHere ? column : next.margin) + by, width * 3 / 5);
          pending.push(new Pending(content, moved, next.flat));
        }
      }
    }
    return out.toString();
  }

  /** What is still to be written, and how. */
  record Pending(Doc doc, int margin, boolean flat) {
    Pending with(Doc part) {
      return new Pending(part, margin, flat);
    }
  }

  private static boolean fits(Doc content, Iterable<Pending> rest, int room) {
    int left = roomAfter(content, room);
    // Closing brackets and the like must fit too; a lone break also wants all of the next part.
    boolean wantsNext = content instanceof Break;
    for (Pending next : rest) {
      if (left < 0 || !(wantsNext || next.doc instanceof Text)) {
        break;
      }
      left = roomAfter(next.doc, left);
      wantsNext = false;
    }
    return left >= 0;
  }

  private static int roomAfter(Doc doc, int room) {
    return switch (doc) {
      case Text(String text) -> room - text.length();
      case Break _ -> room - 1;
      case Group(Doc content) -> roomAfter(content, room);
      case Indented indented -> roomAfter(indented.content, room);
      case Sequence(List<Doc> parts) -> {
        int left = room;
        for (int each = 0; each < parts.size() && left >= 0; each++) {
          left = roomAfter(parts.get(each), left);
        }
        yield left;
      }
    };
  }
}
