package fan.ui.suggest;

import static fan.ui.support.Widgets.button;
import static fan.ui.support.Widgets.column;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.styled;

import fan.language.source.Diagnostic;
import fan.language.source.Span;
import fan.ui.model.Reading;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.IndexRange;
import javafx.scene.layout.VBox;

/** The errors of a text, each with a link to its place. They stand where the suggestions would. */
final class ErrorList {
  private static final int MOST_SHOWN = 30;

  private ErrorList() {}

  static Node of(Reading reading, Consumer<IndexRange> goTo) {
    VBox view = named("errors", styled(column(), "padded"));
    List<Diagnostic> errors = reading.errors();
    for (Diagnostic error : errors.subList(0, Math.min(errors.size(), MOST_SHOWN))) {
      VBox card = styled(new VBox(), "error-card");
      add(card, error, reading, goTo);
      error.notes().forEach(note -> add(card, note, reading, goTo));
      view.getChildren().add(card);
    }
    if (errors.size() > MOST_SHOWN) {
      view.getChildren().add(paragraph("and " + (errors.size() - MOST_SHOWN) + " more", "muted"));
    }
    return view;
  }

  private static void add(VBox card, Diagnostic told, Reading reading, Consumer<IndexRange> goTo) {
    Span span = told.span();
    IndexRange place = reading.placeOf(span);
    if (span != null) {
      card.getChildren()
          .add(
              place == null
                  ? paragraph(span.toString(), "muted")
                  : button("Line " + span.line(), () -> goTo.accept(place), "link"));
    }
    card.getChildren().add(paragraph(told.message()));
  }
}
