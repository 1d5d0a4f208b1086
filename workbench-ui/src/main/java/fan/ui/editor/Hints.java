package fan.ui.editor;

import fan.ui.model.Explanation;
import fan.ui.model.Reading;
import fan.ui.model.Session;
import fan.ui.support.Lane;
import java.time.Duration;
import javafx.geometry.Point2D;
import javafx.scene.control.Tooltip;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.event.MouseOverTextEvent;

/** Tells the type and cost of what is under the pointer, or on request of what is at the caret. */
final class Hints {
  private final CodeArea area;
  private final Session session;
  private final Lane lane;
  private final Tooltip tip = new Tooltip();

  Hints(CodeArea area, Session session) {
    this.area = area;
    this.session = session;
    this.lane = new Lane("hints", session.notices()::fail);
    tip.getStyleClass().add("hint");
    tip.setAutoHide(true);
    tip.setConsumeAutoHidingEvents(false);
    area.setMouseOverTextDelay(Duration.ofMillis(350));
    area.addEventHandler(
        MouseOverTextEvent.MOUSE_OVER_TEXT_BEGIN,
        hover -> explain(hover.getCharacterIndex(), hover.getScreenPosition().add(6, 14)));
    area.addEventHandler(MouseOverTextEvent.MOUSE_OVER_TEXT_END, _ -> hide());
    area.caretPositionProperty().addListener((_, _, _) -> hide());
  }

  void explainCaret() {
    area.getCaretBounds()
        .ifPresent(at -> explain(area.getCaretPosition(), new Point2D(at.getMinX(), at.getMaxY())));
  }

  private void explain(int offset, Point2D onScreen) {
    if (!session.analysis().isCurrent().getValue()) {
      return;
    }
    Reading reading = session.analysis().readingProperty().get();
    lane.start(
        () -> Explanation.at(reading, offset),
        lines -> {
          if (!lines.isEmpty()) {
            tip.setText(String.join("\n", lines));
            tip.show(area, onScreen.getX(), onScreen.getY());
          }
        });
  }

  private void hide() {
    lane.forget();
    tip.hide();
  }
}
