package fan.ui;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import fan.ui.model.Session;
import javafx.application.Application;
import javafx.application.ColorScheme;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Scene;

/** The theme, which is remembered, and the size of the text, which is for a projector. */
final class Looks {
  private static final int USUAL_TEXT_SIZE = 13;
  private static final String THEME = "theme";

  private final Scene scene;
  private final BooleanProperty dark = new SimpleBooleanProperty();
  private int textSize = USUAL_TEXT_SIZE;

  Looks(Scene scene, Session session) {
    this.scene = scene;
    String remembered = session.state().recall(THEME);
    dark.set(
        remembered.isEmpty()
            ? Platform.getPreferences().getColorScheme() == ColorScheme.DARK
            : remembered.equals("dark"));
    scene
        .getStylesheets()
        .add(requireNonNull(Looks.class.getResource("window.css")).toExternalForm());
    dark.subscribe(this::useTheme);
    dark.addListener((_, _, on) ->
        session.disk().run(() -> session.state().remember(THEME, on ? "dark" : "light")));
  }

  BooleanProperty darkProperty() {
    return dark;
  }

  void enlargeText(int pixels) {
    useTextSize(Math.clamp(textSize + (long) pixels, 10, 28));
  }

  void resetText() {
    useTextSize(USUAL_TEXT_SIZE);
  }

  private void useTextSize(int pixels) {
    textSize = pixels;
    scene.getRoot().setStyle("-fx-font-size: " + pixels + "px;");
  }

  private void useTheme(boolean isDark) {
    Application.setUserAgentStylesheet(
        (isDark ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
  }
}
