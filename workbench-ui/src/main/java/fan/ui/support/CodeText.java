package fan.ui.support;

import fan.language.parse.Highlighter;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;

/** FAN text in colour, for the editor and for the fragments that other views show. */
public final class CodeText {
  /** A stretch of text with one style class, which is empty for plain text. */
  public record Run(int start, int end, String style) {}

  private CodeText() {}

  /** They cover the text, and are as few as can be, since each becomes a node. */
  public static List<Run> runsOf(String text) {
    List<Run> runs = new ArrayList<>();
    int plainFrom = 0;
    for (Highlighter.Token token : Highlighter.tokens(text)) {
      String style = styleOf(token.kind());
      if (!style.isEmpty()) {
        runs.add(new Run(plainFrom, token.start(), ""));
        runs.add(new Run(token.start(), token.end(), style));
        plainFrom = token.end();
      }
    }
    runs.add(new Run(plainFrom, text.length(), ""));
    runs.removeIf(run -> run.start() == run.end());
    return runs;
  }

  private static String styleOf(Highlighter.Kind kind) {
    return switch (kind) {
      case KEYWORD -> "keyword";
      case TYPE -> "type";
      case SKELETON -> "skeleton";
      case BUILT_IN -> "built-in";
      case LITERAL, STRING -> "literal";
      case COMMENT -> "comment";
      case NAME, OPERATOR, PUNCTUATION, INVALID -> "";
    };
  }

  /** Wraps to the width that it is given. */
  public static TextFlow flow(String code) {
    TextFlow flow = Widgets.styled(new TextFlow(), "code");
    for (Run run : runsOf(code)) {
      Text text = Widgets.styled(new Text(code.substring(run.start(), run.end())), "text");
      flow.getChildren().add(run.style().isEmpty() ? text : Widgets.styled(text, run.style()));
    }
    return flow;
  }
}
