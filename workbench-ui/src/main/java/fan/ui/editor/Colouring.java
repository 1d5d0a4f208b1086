package fan.ui.editor;

import fan.ui.support.CodeText;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.IndexRange;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.PlainTextChange;
import org.fxmisc.richtext.model.StyleSpans;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.fxmisc.richtext.model.TwoDimensional.Bias;

/**
 * Styles an area by its tokens and its marks. No token spans lines, so an edit restyles its own.
 */
final class Colouring {
  private final CodeArea area;
  private final Marks marks = new Marks();

  Colouring(CodeArea area) {
    this.area = area;
    area.multiPlainChanges().subscribe(changes -> changes.forEach(this::follow));
  }

  void mark(String style, List<IndexRange> places) {
    marks.replace(style, places).forEach(mark -> restyle(mark.start(), mark.end()));
  }

  private void follow(PlainTextChange change) {
    marks.follow(change.getPosition(), change.getRemoved().length(), change.getInserted().length());
    restyle(change.getPosition(), change.getInsertionEnd());
  }

  private void restyle(int start, int end) {
    int from = area.getAbsolutePosition(lineOf(start), 0);
    int to = area.getAbsolutePosition(lineOf(end), area.getParagraphLength(lineOf(end)));
    if (from == to) {
      return;
    }
    StyleSpans<Collection<String>> spans = tokensOf(area.getText(from, to));
    for (Marks.Mark mark : marks.within(from, to)) {
      int first = Math.max(mark.start(), from);
      StyleSpansBuilder<Collection<String>> overlay = new StyleSpansBuilder<>();
      overlay.add(List.of(), first - from);
      overlay.add(List.of(mark.style()), Math.min(mark.end(), to) - first);
      spans =
          spans.overlay(overlay.create(), (a, b) -> Stream.concat(a.stream(), b.stream()).toList());
    }
    area.setStyleSpans(from, spans);
  }

  private int lineOf(int offset) {
    return area.offsetToPosition(Math.min(offset, area.getLength()), Bias.Forward).getMajor();
  }

  private static StyleSpans<Collection<String>> tokensOf(String text) {
    StyleSpansBuilder<Collection<String>> spans = new StyleSpansBuilder<>();
    for (CodeText.Run run : CodeText.runsOf(text)) {
      spans.add(run.style().isEmpty() ? List.of() : List.of(run.style()), run.end() - run.start());
    }
    return spans.create();
  }
}
