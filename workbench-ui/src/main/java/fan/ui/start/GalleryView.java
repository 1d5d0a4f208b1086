package fan.ui.start;

import static fan.ui.support.Widgets.button;
import static fan.ui.support.Widgets.column;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.scrolling;
import static fan.ui.support.Widgets.shownWhile;
import static fan.ui.support.Widgets.styled;

import fan.core.Study;
import fan.ui.model.Session;
import fan.ui.support.Command;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** What the window opens on: the case studies, a line about each, and recent files. */
public final class GalleryView extends HBox {

  private final Session session;
  private final FlowPane cards = styled(new FlowPane(), "cards");
  private final VBox recent = named("recent", new VBox());

  public GalleryView(Session session, Command create, Command open, Command resume) {
    this.session = session;
    getStyleClass().add("gallery");
    Button back = resume.button(Feather.ARROW_RIGHT, "accent");
    VBox side =
        column(
            label("FAN Workbench", "title"),
            paragraph(
                "Write a data-parallel program plainly. Then derive a fast one from it, one proved"
                    + " rule at a time.",
                "muted"),
            shownWhile(resume.enabled(), back),
            named("new", create.button(Feather.FILE_PLUS)),
            named("open", open.button(Feather.FOLDER)),
            label("Recent files", "section"),
            recent);
    Node studies = styled(column(label("Case studies", "section"), cards), "studies");
    getChildren().addAll(styled(side, "side"), growing(scrolling(studies)));
    session.studies().subscribe(this::showStudies);
    session
        .inGallery()
        .subscribe(_ -> session.disk().call(session.state()::recentFiles, this::showRecent));
  }

  private void showStudies(List<Study> studies) {
    studies.forEach(study -> cards.getChildren().add(card(study)));
    if (session.inGallery().get()) {
      cards.getChildren().stream().findFirst().ifPresent(Node::requestFocus);
    }
  }

  private Node card(Study study) {
    VBox words = column(paragraph(study.title(), "heading"), paragraph(study.line(), "muted"));
    Button card = new Button("", words);
    card.setAccessibleText(study.title() + ". " + study.line());
    card.setOnAction(_ -> session.startStudy(study));
    return named("study-" + study.name(), styled(card, "study"));
  }

  private void showRecent(List<Path> files) {
    recent.getChildren().clear();
    for (Path file : files) {
      Button link =
          button(String.valueOf(file.getFileName()), () -> session.storage().open(file), "link");
      link.setMinWidth(0);
      link.setTooltip(new Tooltip(file.toString()));
      recent.getChildren().add(link);
    }
    if (files.isEmpty()) {
      recent.getChildren().add(label("None yet", "muted"));
    }
  }
}
