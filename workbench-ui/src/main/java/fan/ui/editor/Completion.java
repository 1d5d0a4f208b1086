package fan.ui.editor;

import fan.language.check.BuiltIns;
import fan.language.parse.Highlighter;
import fan.ui.model.Notices;
import fan.ui.support.Lane;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import org.fxmisc.richtext.CodeArea;

/** Finishes the name before the caret, from the names in the text and those of the language. */
final class Completion {
  private static final int MOST_SHOWN = 15;
  private static final String OTHER_WORDS =
      "Array Int Real Bool Word Scalar where let then else import"
          + " extern assume associative commutative distributes";

  private final CodeArea area;
  private final Notices notices;
  private final Lane lane;
  private final ContextMenu menu = new ContextMenu();

  Completion(CodeArea area, Notices notices) {
    this.area = area;
    this.notices = notices;
    this.lane = new Lane("completion", notices::fail);
    area.caretPositionProperty()
        .addListener((_, _, _) -> {
          lane.forget();
          menu.hide();
        });
  }

  void complete() {
    String text = area.getText();
    int caret = area.getCaretPosition();
    int start = startOfName(text, caret);
    lane.start(() -> candidates(text, start, caret), names -> offer(names, start, caret));
  }

  private static int startOfName(String text, int end) {
    int start = end;
    while (start > 0 && Character.isUnicodeIdentifierPart(text.codePointBefore(start))) {
      start = text.offsetByCodePoints(start, -1);
    }
    return start;
  }

  /** The user's own names come first. */
  static List<String> candidates(String text, int start, int caret) {
    String typed = text.substring(start, caret);
    Stream<String> own =
        Highlighter.tokens(text).stream()
            .filter(token -> token.kind() == Highlighter.Kind.NAME && token.start() != start)
            .map(token -> text.substring(token.start(), token.end()))
            .sorted();
    Stream<String> builtIn =
        Stream.concat(BuiltIns.names().stream(), Arrays.stream(OTHER_WORDS.split(" ")))
            .filter(word -> Character.isLetter(word.charAt(0)));
    return Stream.concat(own, builtIn)
        .filter(name -> name.regionMatches(true, 0, typed, 0, typed.length()))
        .distinct()
        .limit(MOST_SHOWN)
        .toList();
  }

  private void offer(List<String> names, int start, int caret) {
    if (names.isEmpty()) {
      notices.say("No name begins with " + area.getText(start, caret));
    } else if (names.size() == 1) {
      area.replaceText(start, caret, names.getFirst());
    } else {
      menu.getItems().setAll(names.stream().map(name -> item(name, start, caret)).toList());
      area.getCaretBounds().ifPresent(at -> menu.show(area, at.getMinX(), at.getMaxY()));
    }
  }

  private MenuItem item(String name, int start, int caret) {
    MenuItem item = new MenuItem(name);
    item.setMnemonicParsing(false);
    item.getStyleClass().add("code");
    item.setOnAction(_ -> area.replaceText(start, caret, name));
    return item;
  }
}
