package fan.ui;

import static fan.ui.Rig.doOnFx;
import static fan.ui.Rig.onFx;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.fxmisc.richtext.CodeArea;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxRobot;
import org.testfx.api.FxToolkit;
import org.testfx.service.query.NodeQuery;

/** A fresh window for each test, and the things that a user does to it. */
abstract class WindowFixture {
  private final List<Throwable> uncaught = new CopyOnWriteArrayList<>();

  final FxRobot robot = new FxRobot();
  @TempDir Path folder;
  Rig rig;

  @BeforeAll
  static void startToolkit() throws TimeoutException {
    FxToolkit.registerPrimaryStage();
    Platform.setImplicitExit(false);
  }

  @BeforeEach
  void openWindow() {
    doOnFx(() -> Thread.currentThread().setUncaughtExceptionHandler((_, e) -> uncaught.add(e)));
    rig = new Rig(folder.resolve("state"));
  }

  @AfterEach
  void closeWindow() {
    rig.close();
    assertThat(uncaught).isEmpty();
  }

  /** Clicks a node, by selector or by its text, once it is there and enabled. */
  void click(String query) {
    click(query, () -> robot.lookup(query));
  }

  private void click(String what, Supplier<NodeQuery> query) {
    rig.await(what, () -> query.get().match(WindowFixture::usable).tryQuery().isPresent());
    rig.frame();
    Point2D centre =
        onFx(() -> robot.point(query.get().match(WindowFixture::usable).<Node>query()).query());
    // The robot's own way there takes hundreds of small moves.
    robot.robotContext().getMouseRobot().moveNoWait(centre);
    robot.clickOn();
  }

  private static boolean usable(Node node) {
    return node.isVisible()
        && !node.isDisabled()
        && (node.getParent() == null || usable(node.getParent()));
  }

  void clickStudy(String name) {
    click("#study-" + name);
    rig.settle();
  }

  /** Clicks a suggestion, reads these texts in its preview, and clicks Apply. */
  void clickToApply(String title, String... previewed) {
    clickIn("#offers", title);
    rig.settle();
    see("#preview", previewed);
    int from = rig.workspace().current();
    click("#apply");
    rig.await("the step", () -> rig.session().document().get().current() != from);
    rig.settle();
  }

  void clickIn(String selector, String text) {
    click(text, () -> robot.lookup(selector).lookup(text));
  }

  void shortcut(KeyCode key) {
    robot.push(KeyCode.SHORTCUT, key);
  }

  void retype(String selector, String text) {
    click(selector);
    shortcut(KeyCode.A);
    robot.write(text, 0);
  }

  /** Waits until a view shows all these texts. */
  void see(String selector, String... texts) {
    for (String text : texts) {
      rig.await("`" + text + "` in " + selector, () -> textOf(rig.find(selector)).contains(text));
    }
  }

  private static String textOf(Node node) {
    return switch (node) {
      case null -> "";
      case Node hidden when !hidden.isVisible() -> "";
      case Text text -> text.getText();
      case Label label -> label.getText();
      case Parent parent ->
          parent.getChildrenUnmodifiable().stream().map(WindowFixture::textOf).collect(joining());
      default -> "";
    };
  }

  CodeArea editor() {
    return onFx(() -> (CodeArea) rig.find("#editor"));
  }

  String editorText() {
    return onFx(editor()::getText);
  }

  /** Clicks in the editor, and puts the caret after a text. */
  void placeCaretAfter(String text) {
    click("#editor");
    CodeArea area = editor();
    doOnFx(() -> area.moveTo(area.getText().indexOf(text) + text.length()));
  }
}
