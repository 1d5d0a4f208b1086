package fan.language.parse;

import static fan.language.parse.FanParser.ARRAY;
import static fan.language.parse.FanParser.ASSUME;
import static fan.language.parse.FanParser.BACKQUOTED;
import static fan.language.parse.FanParser.CLOSE;
import static fan.language.parse.FanParser.COMMA;
import static fan.language.parse.FanParser.COST;
import static fan.language.parse.FanParser.EQUALS;
import static fan.language.parse.FanParser.EXTERN;
import static fan.language.parse.FanParser.IMPORT;
import static fan.language.parse.FanParser.IN;
import static fan.language.parse.FanParser.LET;
import static fan.language.parse.FanParser.NAME;
import static fan.language.parse.FanParser.OPEN;
import static fan.language.parse.FanParser.SEMICOLON;
import static fan.language.parse.FanParser.WHERE;
import static fan.language.parse.FanParser.WILDCARD;

import fan.language.parse.Item.Kind;
import fan.language.source.Comments;
import fan.language.source.Span;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Cuts tokens into items, at each {@code ;} and by indentation where that is missing, and gives
 * each item its comments.
 */
final class Layout {
  /** Looking ahead stops here, so that a column of brackets is not read once for each line. */
  private static final int DEEPEST_PATTERN = 32;

  private final Tokens tokens;
  private final List<Lexeme> code;
  private final Deque<Lexeme> comments;
  private int at;

  Layout(Tokens tokens) {
    this.tokens = tokens;
    this.code = tokens.code();
    this.comments = new ArrayDeque<>(tokens.comments());
  }

  List<Item> items() {
    List<Item> items = new ArrayList<>();
    skipSemicolons();
    while (at < code.size()) {
      Kind kind = kindAt(at);
      List<Lexeme> taken =
          switch (kind) {
            case WHERE -> List.of(code.get(at++));
            case HEADER -> withTypeWords(takeHeader(), kind);
            case EXTERN -> withTypeWords(takeDeclaration(), kind);
            case EQUATION, IMPORT, ASSUMPTION -> takeDeclaration();
          };
      skipSemicolons();
      items.add(new Item(kind, taken, kind == Kind.WHERE ? Comments.NONE : commentsOf(taken)));
    }
    return items;
  }

  /** The comments that no item took. */
  List<String> closingComments() {
    return commentsBefore(Integer.MAX_VALUE);
  }

  private Kind kindAt(int start) {
    return switch (tokens.type(start)) {
      case WHERE -> tokens.type(start + 1) == EQUALS ? Kind.EQUATION : Kind.WHERE;
      case IMPORT -> Kind.IMPORT;
      case EXTERN -> Kind.EXTERN;
      case ASSUME -> Kind.ASSUMPTION;
      default ->
          tokens.opensPorts(start + 1) || tokens.opensPorts(start) ? Kind.HEADER : Kind.EQUATION;
    };
  }

  private void skipSemicolons() {
    while (tokens.type(at) == SEMICOLON) {
      at++;
    }
  }

  private List<Lexeme> takeHeader() {
    int start = at;
    int depth = 0;
    do {
      Lexeme token = code.get(at++);
      depth += token.opens() ? 1 : token.closes() ? -1 : 0;
      if (token.closes() && depth <= 0 && !continuesHeader()) {
        break;
      }
    } while (at < code.size() && !(code.get(at).startsLine() && startsItem(at)));
    return code.subList(start, at);
  }

  /** After one bracket too many, the rest of the list is still the header's. */
  private boolean continuesHeader() {
    return tokens.type(at) == COMMA || tokens.type(at) == CLOSE;
  }

  private List<Lexeme> takeDeclaration() {
    Lexeme first = code.get(at++);
    List<Lexeme> taken = new ArrayList<>(List.of(first));
    Deque<Integer> letColumns = new ArrayDeque<>();
    int depth = first.opens() ? 1 : 0;
    for (; at < code.size() && !endsBefore(first, depth, !letColumns.isEmpty()); at++) {
      Lexeme token = code.get(at);
      Lexeme previous = taken.getLast();
      if (previous.is(LET)) {
        letColumns.push(token.column());
      } else if (!letColumns.isEmpty() && startsBinding(letColumns.element(), previous)) {
        Span gap = new Span(token.span().source(), token.span().start(), token.span().start());
        taken.add(new Lexeme(SEMICOLON, gap, token.column(), token.indent()));
      }
      if (token.is(IN)) {
        letColumns.poll();
      }
      depth += token.opens() ? 1 : token.closes() ? -1 : 0;
      if (!token.is(SEMICOLON) || tokens.type(at + 1) != IN) {
        taken.add(token);
      }
    }
    return taken;
  }

  /** As in Haskell, the bindings of one {@code let} may be lined up in place of a {@code ;}. */
  private boolean startsBinding(int column, Lexeme previous) {
    Lexeme token = code.get(at);
    return token.startsLine() && token.column() == column && previous.endsOperand() && defines(at);
  }

  private boolean endsBefore(Lexeme first, int depth, boolean inLet) {
    Lexeme token = code.get(at);
    if (token.is(SEMICOLON)) {
      return !inLet || !continuesLet(first);
    }
    if (token.is(WHERE)) {
      return token.startsLine() || (depth <= 0 && code.get(at - 1).endsOperand());
    }
    if (!token.startsLine()) {
      return false;
    }
    if (startsItem(at)) {
      return token.column() <= first.column() || kindAt(at) != Kind.EQUATION;
    }
    // A shallow line that could not stand alone, such as a closing bracket, goes on.
    boolean complete = depth <= 0 && code.get(at - 1).endsOperand();
    boolean couldStart = token.is(NAME) || token.is(OPEN) || token.is(WILDCARD);
    return token.column() <= first.indent() && complete && couldStart;
  }

  private boolean continuesLet(Lexeme first) {
    return tokens.type(at + 1) == IN
        || (defines(at + 1) && code.get(at + 1).column() > first.column());
  }

  private boolean startsItem(int start) {
    return kindAt(start) != Kind.EQUATION ? tokens.type(start) != OPEN : defines(start);
  }

  /** Whether the left side of an equation starts here. */
  private boolean defines(int start) {
    int depth = 0;
    for (int next = start; depth >= 0 && depth < DEEPEST_PATTERN; next++) {
      if (next > start && next < code.size() && code.get(next).startsLine() && depth == 0) {
        return tokens.type(next) == EQUALS;
      }
      switch (tokens.type(next)) {
        case OPEN -> depth++;
        case CLOSE -> depth--;
        case NAME, WILDCARD -> {}
        case COMMA, BACKQUOTED -> {
          if (next == start) {
            return false;
          }
        }
        default -> {
          return tokens.type(next) == EQUALS && depth == 0 && next > start;
        }
      }
    }
    return false;
  }

  private static List<Lexeme> withTypeWords(List<Lexeme> item, Kind kind) {
    List<Lexeme> marked = new ArrayList<>(item);
    for (int each = 2; each < item.size(); each++) {
      String text = item.get(each).text();
      if (text.equals("Array")) {
        marked.set(each, item.get(each).as(ARRAY));
      } else if (kind == Kind.EXTERN && text.equals("cost")) {
        marked.set(each, item.get(each).as(COST));
      }
    }
    return marked;
  }

  private Comments commentsOf(List<Lexeme> item) {
    List<String> above = commentsBefore(item.getFirst().span().start());
    Span last = code.get(at - 1).span();
    List<String> beside = commentsBefore(last.end());
    int next = at < code.size() ? code.get(at).span().start() : Integer.MAX_VALUE;
    Lexeme after = comments.peek();
    if (after != null && !after.startsLine() && after.span().start() < next) {
      beside.addAll(commentsBefore(after.span().end()));
    }
    return new Comments(above, beside);
  }

  private List<String> commentsBefore(int offset) {
    List<String> taken = new ArrayList<>();
    while (!comments.isEmpty() && comments.element().span().start() < offset) {
      taken.add(comments.remove().text().stripTrailing());
    }
    return taken;
  }
}
