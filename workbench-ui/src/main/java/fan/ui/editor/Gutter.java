package fan.ui.editor;

import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.styled;

import fan.cost.Estimate;
import fan.language.source.Diagnostic;
import fan.language.source.Span;
import fan.ui.model.Reading;
import fan.ui.support.Figures;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;

/** Beside each line: its number, and its equation's share of the time or a sign of an error. */
record Gutter(int digits, Map<Integer, Double> shares, double dearest, Set<Integer> errors)
    implements IntFunction<Node> {

  static Gutter of(Reading reading) {
    Map<Integer, Double> shares = new HashMap<>();
    Estimate estimate = reading.estimate();
    if (estimate != null) {
      for (Estimate.Equation equation : estimate.equations()) {
        Span span = equation.binding().span();
        if (reading.placeOf(span) != null) {
          shares.merge(span.line(), reading.shareOf(equation.cost()), Double::sum);
        }
      }
    }
    Set<Integer> errors = new HashSet<>();
    for (Diagnostic error : reading.errors()) {
      if (error.span() != null && reading.placeOf(error.span()) != null) {
        errors.add(error.span().line());
      }
    }
    int lines = reading.source().lineOf(reading.source().text().length());
    double dearest = shares.values().stream().reduce(Double.MIN_NORMAL, Math::max);
    return new Gutter(Math.max(2, Integer.toString(lines).length()), shares, dearest, errors);
  }

  @Override
  public Node apply(int index) {
    String number = Integer.toString(index + 1);
    Label line = label(" ".repeat(Math.max(0, digits - number.length())) + number, "line-number");
    StackPane cell = styled(new StackPane(), "share");
    Double share = shares.get(index + 1);
    if (errors.contains(index + 1)) {
      cell.getChildren().add(label("✕", "error-sign"));
    } else if (share != null) {
      Region bar = styled(new Region(), "share-bar");
      bar.maxWidthProperty().bind(cell.widthProperty().multiply(share / dearest));
      StackPane.setAlignment(bar, Pos.CENTER_LEFT);
      cell.getChildren().addAll(bar, label(Figures.percent(share), "share-text"));
    }
    return styled(new HBox(line, cell), "gutter");
  }
}
