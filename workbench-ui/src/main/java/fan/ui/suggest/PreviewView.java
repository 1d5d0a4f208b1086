package fan.ui.suggest;

import static fan.ui.support.Widgets.button;
import static fan.ui.support.Widgets.column;
import static fan.ui.support.Widgets.growing;
import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.named;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.rigid;
import static fan.ui.support.Widgets.styled;
import static fan.ui.support.Widgets.withIcon;

import fan.cost.Estimate;
import fan.language.laws.Verdict;
import fan.ui.diff.DiffView;
import fan.ui.model.Offer;
import fan.ui.model.Preview;
import fan.ui.support.CodeText;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * One match in full: the rule's boxes with their verdicts, the two costs, and what would change.
 */
final class PreviewView {
  private static final int LONGEST_FORMULA = 160;

  private PreviewView() {}

  static Node of(Preview preview) {
    Offer offer = preview.offer();
    VBox view = named("preview", styled(column(), "padded"));
    view.getChildren().add(paragraph(offer.match().rule().purpose()));
    if (offer.match().refusal().isPresent()) {
      view.getChildren()
          .add(withIcon(Feather.SLASH, paragraph("Refused: " + offer.reason(), "refuted")));
    }
    List<Node> laws = preview.laws().stream().map(PreviewView::law).toList();
    view.getChildren().add(BoxesView.of(preview.boxes(), laws));
    preview.costs().ifPresent(costs -> view.getChildren().addAll(heading("Cost"), costs(costs)));
    if (!preview.diff().isEmpty()) {
      view.getChildren().addAll(heading("Changes"), DiffView.of(preview.diff()));
    }
    return view;
  }

  /** What stands in a preview's place when there is nothing to apply. */
  static Node ofLastVersion(Estimate estimate, String formula) {
    VBox costs = styled(new VBox(), "boxes");
    BoxesView.addBox(
        costs, "whole", cost(estimate.machine().format(estimate.total().value()), formula));
    return styled(
        column(
            paragraph(
                "No rule applies to this version. Run it, measure the steps that led here, or go back and try another way.",
                "muted"),
            heading("Cost"),
            costs),
        "padded");
  }

  private static Node heading(String text) {
    return label(text, "section");
  }

  private static Node law(Preview.Law law) {
    Verdict verdict = law.verdict();
    Label word = rigid(label(verdict.word(), "verdict", verdict.word()));
    VBox view = new VBox(new HBox(growing(CodeText.flow(law.text())), word));
    switch (verdict) {
      case Verdict.Proved proved ->
          withIcon(Feather.CHECK, word).setTooltip(new Tooltip(proved.method()));
      case Verdict.Assumed _ -> withIcon(Feather.USER_CHECK, word);
      case Verdict.Unknown unknown -> {
        withIcon(Feather.HELP_CIRCLE, word);
        view.getChildren().add(paragraph(unknown.reason(), "muted", "small-text"));
      }
      case Verdict.Refuted refuted -> {
        withIcon(Feather.X, word);
        view.getChildren().add(paragraph(refuted.counterexample(), "code", "muted"));
      }
    }
    return view;
  }

  private static Node costs(Preview.Costs costs) {
    VBox view = styled(new VBox(), "boxes");
    BoxesView.addBox(view, "before", cost(costs.before(), costs.beforeFormula()));
    BoxesView.addBox(view, "after", cost(costs.after(), costs.afterFormula()));
    boolean unconditional = !costs.improvesIf().contains(" ");
    BoxesView.addBox(
        view, unconditional ? "pays" : "pays if", List.of(formula(costs.improvesIf())));
    return view;
  }

  /** That of a long program would fill the column, so only its start is shown at first. */
  private static Node formula(String whole) {
    if (whole.length() <= LONGEST_FORMULA) {
      return paragraph(whole, "code", "muted");
    }
    Label text = paragraph(whole.substring(0, LONGEST_FORMULA / 2) + "…", "code", "muted");
    VBox view = new VBox(text);
    Runnable unfold =
        () -> {
          text.setText(whole);
          view.getChildren().setAll(text);
        };
    view.getChildren().add(button("Show all", unfold, "link", "small-text"));
    return view;
  }

  private static List<Node> cost(String value, String formula) {
    return List.of(label(value, "strong"), formula(formula));
  }
}
