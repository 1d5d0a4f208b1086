package fan.ui.editor;

import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.named;

import fan.language.print.Formatter;
import fan.language.source.Source;
import fan.ui.model.Focus;
import fan.ui.model.Reading;
import fan.ui.model.Session;
import fan.ui.support.Lane;
import java.util.List;
import java.util.Objects;
import javafx.scene.control.IndexRange;
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.model.TwoDimensional.Bias;

/** The text of the version that is shown. */
public final class EditorView extends VBox {
  private static final int LINES_ABOVE_A_CHANGE = 5;

  private final Session session;
  private final CodeArea area = named("editor", new CodeArea());
  private final Colouring colouring = new Colouring(area);
  private final FindBar findBar = new FindBar(area);
  private final Completion completion;
  private final Hints hints;
  private final Lane formatting;

  /** Whether the text is being changed to follow the document, as opposed to by the user. */
  private boolean following;

  public EditorView(Session session) {
    this.session = session;
    this.completion = new Completion(area, session.notices());
    this.hints = new Hints(area, session);
    this.formatting = new Lane("format", session.notices()::fail);
    getChildren().addAll(findBar, growing(new VirtualizedScrollPane<>(area)));
    area.setAccessibleText("Program text");
    area.setWrapText(true);
    EditorKeys.install(area, this::undo, this::redo);

    area.multiPlainChanges().subscribe(_ -> onEdit());
    area.selectionProperty().addListener((_, _, place) -> onSelection(place));
    session.document().workspaceProperty().subscribe(shown -> follow(shown.text()));
    session.analysis().readingProperty().subscribe(this::annotate);
    session.focus().subscribe(this::reveal);
  }

  public CodeArea area() {
    return area;
  }

  /** Undoes typing while there is some, and after that a step. */
  public void undo() {
    if (area.isUndoAvailable()) {
      area.undo();
    } else {
      session.document().back();
    }
  }

  public void redo() {
    if (area.isRedoAvailable()) {
      area.redo();
    } else {
      session.document().forward();
    }
  }

  public void find() {
    findBar.open();
  }

  public void findNext(boolean forwards) {
    findBar.next(forwards);
  }

  public void complete() {
    completion.complete();
  }

  public void explain() {
    hints.explainCaret();
  }

  public void format() {
    Source source = new Source(session.document().get().source(), area.getText());
    formatting.start(() -> Formatter.format(source), this::replaceWhatDiffers);
  }

  public void moveTo(IndexRange place) {
    area.moveTo(Math.min(place.getStart(), area.getLength()));
    area.requestFollowCaret();
    area.requestFocus();
  }

  private void onEdit() {
    formatting.forget();
    if (!following) {
      session.document().edit(area.getText());
    }
  }

  private void onSelection(IndexRange place) {
    if (!following) {
      session.focus().set(new Focus(place, Focus.Origin.TEXT));
    }
  }

  private void follow(String text) {
    if (!text.equals(area.getText())) {
      following = true;
      session.focus().set(Focus.NONE);
      int firstChange = replaceWhatDiffers(text);
      area.getUndoManager().forgetHistory();
      area.showParagraphAtTop(Math.max(0, lineOf(firstChange) - LINES_ABOVE_A_CHANGE));
      following = false;
    }
  }

  /** Leaves the equal ends alone, so that the view keeps its place. */
  private int replaceWhatDiffers(String text) {
    String old = area.getText();
    int most = Math.min(old.length(), text.length());
    int head = 0;
    while (head < most && old.charAt(head) == text.charAt(head)) {
      head++;
    }
    int tail = 0;
    while (tail < most - head
        && old.charAt(old.length() - 1 - tail) == text.charAt(text.length() - 1 - tail)) {
      tail++;
    }
    area.replaceText(head, old.length() - tail, text.substring(head, text.length() - tail));
    area.moveTo(head);
    return head;
  }

  private void annotate(Reading reading) {
    Gutter gutter = Gutter.of(reading);
    if (!gutter.equals(area.getParagraphGraphicFactory())) {
      area.setParagraphGraphicFactory(gutter);
    }
    colouring.mark(
        "error",
        reading.errors().stream()
            .map(error -> reading.placeOf(error.span()))
            .filter(Objects::nonNull)
            .map(EditorView::visible)
            .toList());
  }

  /** Something that is missing is marked on the character before it. */
  private static IndexRange visible(IndexRange place) {
    return place.getLength() > 0
        ? place
        : new IndexRange(Math.max(0, place.getStart() - 1), Math.max(1, place.getEnd()));
  }

  private void reveal(Focus focus) {
    Focus.Origin origin = focus.origin();
    boolean marked = origin != Focus.Origin.TEXT && origin != Focus.Origin.NOWHERE;
    colouring.mark("chosen", marked ? List.of(focus.place()) : List.of());
    if (marked && origin != Focus.Origin.RANKING) {
      area.showParagraphInViewport(lineOf(focus.place().getStart()));
    }
  }

  private int lineOf(int offset) {
    return area.offsetToPosition(offset, Bias.Forward).getMajor();
  }
}
