package fan.language.parse;

import fan.language.source.Span;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * A token with what the layout rule needs to know of it.
 *
 * @param type a token type of {@link FanParser}
 * @param column how far from the margin it stands, with a tab stop every eight
 * @param indent the column of the first token on its line
 */
record Lexeme(int type, Span span, int column, int indent) {
  private static final int TAB_STOP = 8;

  /** The tokens and comments of a stretch of text. Any text has some: see {@code STRAY}. */
  static List<Lexeme> scan(Span region) {
    String text = region.source().text();
    FanLexer lexer = new FanLexer(CharStreams.fromString(region.text()));
    List<Lexeme> lexemes = new ArrayList<>();
    int at = text.lastIndexOf('\n', region.start() - 1) + 1;
    int column = 0;
    int indent = -1;
    int start = region.start();
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      // ANTLR counts code points, and spans count chars.
      int end = text.offsetByCodePoints(start, token.getStopIndex() - token.getStartIndex() + 1);
      if (token.getType() != FanLexer.SPACE) {
        for (; at < start; at++) {
          char passed = text.charAt(at);
          if (passed == '\n') {
            indent = -1;
          } else if (indent < 0 && !Character.isWhitespace(passed) && at < region.start()) {
            indent = column;
          }
          column = columnAfter(column, passed);
        }
        indent = indent < 0 ? column : indent;
        lexemes.add(
            new Lexeme(token.getType(), new Span(region.source(), start, end), column, indent));
      }
      start = end;
    }
    return lexemes;
  }

  private static int columnAfter(int column, char passed) {
    return switch (passed) {
      case '\n' -> 0;
      case '\t' -> (column / TAB_STOP + 1) * TAB_STOP;
      default -> Character.isLowSurrogate(passed) ? column : column + 1;
    };
  }

  String text() {
    return span.text();
  }

  boolean is(int wanted) {
    return type == wanted;
  }

  boolean startsLine() {
    return column == indent;
  }

  boolean opens() {
    return type == FanParser.OPEN || type == FanParser.OPEN_SQUARE || type == FanParser.INDEX;
  }

  boolean closes() {
    return type == FanParser.CLOSE || type == FanParser.CLOSE_SQUARE;
  }

  /** Whether an expression can end with it. */
  boolean endsOperand() {
    return closes() || is(FanParser.NAME) || is(FanParser.WHOLE) || is(FanParser.DECIMAL);
  }

  boolean isReservedWord() {
    return type != FanParser.NAME
        && type != FanParser.ARRAY
        && type != FanParser.COST
        && type != FanParser.LAMBDA
        && Character.isLetter(span.source().text().charAt(span.start()));
  }

  boolean touches(Lexeme next) {
    return span.end() == next.span.start();
  }

  Lexeme as(int otherType) {
    return new Lexeme(otherType, span, column, indent);
  }
}
