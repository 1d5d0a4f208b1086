package fan.ui;

import static fan.ui.support.Widgets.button;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.iconButton;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.row;
import static fan.ui.support.Widgets.styled;
import static fan.ui.support.Widgets.withIcon;
import static java.util.stream.Collectors.joining;

import fan.ui.model.Notices;
import fan.ui.model.Notices.Notice;
import fan.ui.support.Choice;
import javafx.collections.ListChangeListener;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A strip for each open notice. */
final class NoticesView extends VBox {
  private static final int MOST_LINES = 6;
  private static final int LONGEST_LINE = 400;

  private final Notices notices;

  NoticesView(Notices notices) {
    this.notices = notices;
    setId("notices");
    ListChangeListener<Notice> show =
        _ -> getChildren().setAll(notices.open().stream().map(this::strip).toList());
    notices.open().addListener(show);
  }

  private Node strip(Notice notice) {
    String text =
        notice
            .text()
            .lines()
            .limit(MOST_LINES)
            .map(
                line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "…" : line)
            .collect(joining("\n"));
    Label words =
        withIcon(notice.isFailure() ? Feather.ALERT_OCTAGON : Feather.INFO, paragraph(text));
    words.setMaxWidth(Double.MAX_VALUE);
    HBox strip = styled(row(growing(words)), "notice", notice.isFailure() ? "failure" : "offer");
    Runnable dismiss = () -> notices.dismiss(notice.topic());
    for (Choice choice : notice.choices()) {
      Runnable answer =
          () -> {
            dismiss.run();
            choice.action().run();
          };
      strip.getChildren().add(button(choice.name(), answer));
    }
    strip.getChildren().add(iconButton(Feather.X, "Dismiss", dismiss));
    return strip;
  }
}
