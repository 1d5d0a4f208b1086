package fan.ui.support;

import static fan.ui.support.Widgets.label;
import static fan.ui.support.Widgets.paragraph;
import static fan.ui.support.Widgets.styled;

import fan.core.chart.Figure;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.DoubleStream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;
import javafx.scene.shape.Rectangle;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** Draws a figure. Its colours are in the style sheet. */
public final class FigureView extends Pane {
  private static final double MARGINS = 44;
  private static final double NARROWEST = 400;

  /** Charts are drawn again only when the width has changed by about so much. */
  private static final double WIDTH_STEP = 20;

  private static final Font FONT = Font.font(12);

  private final IntConsumer onEquation;

  /** How wide to draw the figures of a panel. */
  public static ObservableValue<Double> widthInside(Region panel) {
    return panel
        .widthProperty()
        .map(own ->
            Math.max(
                NARROWEST, WIDTH_STEP * Math.floor((own.doubleValue() - MARGINS) / WIDTH_STEP)));
  }

  /** Under its title and its caption. */
  public static Node titled(Figure figure, IntConsumer onEquation) {
    return new VBox(
        2,
        label(figure.title(), "strong"),
        paragraph(figure.caption(), "muted", "small-text"),
        new FigureView(figure, onEquation));
  }

  private FigureView(Figure figure, IntConsumer onEquation) {
    this.onEquation = onEquation;
    getStyleClass().add("figure");
    setAccessibleText(figure.title() + ". " + figure.caption());
    setMinSize(0, figure.height());
    setPrefSize(0, figure.height());
    getChildren().setAll(figure.shapes().stream().map(this::nodeFor).toList());
  }

  private Node nodeFor(Figure.Shape shape) {
    return switch (shape) {
      case Figure.Area area ->
          styled(new Polygon(coordinates(area.outline())), "area", area.paint().styleClass());
      case Figure.Line line ->
          styled(
              new Polyline(coordinates(line.points())),
              "line",
              line.paint().styleClass(),
              line.dashed() ? "dashed" : "solid");
      case Figure.Text text -> nodeFor(text);
      case Figure.Spot spot -> nodeFor(spot);
    };
  }

  private static double[] coordinates(List<Figure.Point> points) {
    return points.stream().flatMapToDouble(at -> DoubleStream.of(at.x(), at.y())).toArray();
  }

  private static Node nodeFor(Figure.Text words) {
    Text text = new Text(0, words.at().y(), words.words());
    text.setFont(FONT);
    double width = text.getLayoutBounds().getWidth();
    text.setX(
        switch (words.anchor()) {
          case START -> words.at().x();
          case MIDDLE -> words.at().x() - width / 2;
          case END -> words.at().x() - width;
        });
    return styled(text, "words");
  }

  private Node nodeFor(Figure.Spot spot) {
    Rectangle area =
        new Rectangle(spot.corner().x(), spot.corner().y(), spot.width(), spot.height());
    Tooltip.install(area, new Tooltip(spot.tip()));
    area.setAccessibleText(spot.tip());
    spot.equation()
        .ifPresent(equation -> {
          area.getStyleClass().add("equation-" + equation);
          area.setCursor(Cursor.HAND);
          area.setOnMouseClicked(_ -> onEquation.accept(equation));
        });
    return styled(area, "spot");
  }
}
