package fan.ui.editor;

import static javafx.scene.input.KeyCombination.ALT_DOWN;
import static javafx.scene.input.KeyCombination.SHIFT_ANY;
import static javafx.scene.input.KeyCombination.SHIFT_DOWN;
import static javafx.scene.input.KeyCombination.SHORTCUT_DOWN;
import static org.fxmisc.wellbehaved.event.EventPattern.keyPressed;
import static org.fxmisc.wellbehaved.event.InputMap.consume;
import static org.fxmisc.wellbehaved.event.InputMap.ignore;
import static org.fxmisc.wellbehaved.event.InputMap.sequence;

import javafx.scene.input.KeyCode;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.wellbehaved.event.Nodes;

/** The keys that the editor treats otherwise than a plain text area does. */
final class EditorKeys {
  private EditorKeys() {}

  static void install(CodeArea area, Runnable undo, Runnable redo) {
    Nodes.addInputMap(
        area,
        sequence(
            consume(keyPressed(KeyCode.Z, SHORTCUT_DOWN), _ -> undo.run()),
            consume(keyPressed(KeyCode.Z, SHORTCUT_DOWN, SHIFT_DOWN), _ -> redo.run()),
            consume(keyPressed(KeyCode.Y, SHORTCUT_DOWN), _ -> redo.run()),
            consume(keyPressed(KeyCode.TAB), _ -> area.replaceSelection("  ")),
            consume(keyPressed(KeyCode.ENTER), _ -> area.replaceSelection("\n" + indent(area))),
            // These belong to the menus.
            ignore(keyPressed(KeyCode.ENTER, SHORTCUT_DOWN, SHIFT_ANY)),
            ignore(keyPressed(KeyCode.LEFT, ALT_DOWN)),
            ignore(keyPressed(KeyCode.RIGHT, ALT_DOWN))));
  }

  /** The layout rule reads indentation, so a new line keeps that of the one before. */
  private static String indent(CodeArea area) {
    String before = area.getText(area.getCurrentParagraph()).substring(0, area.getCaretColumn());
    return before.substring(0, before.length() - before.stripLeading().length());
  }
}
