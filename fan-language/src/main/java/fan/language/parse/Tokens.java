package fan.language.parse;

import static fan.language.parse.FanParser.COLON;
import static fan.language.parse.FanParser.COMMA;
import static fan.language.parse.FanParser.COMMENT;
import static fan.language.parse.FanParser.DOT;
import static fan.language.parse.FanParser.IN;
import static fan.language.parse.FanParser.INDEX;
import static fan.language.parse.FanParser.MINUS;
import static fan.language.parse.FanParser.NAME;
import static fan.language.parse.FanParser.OPEN;
import static fan.language.parse.FanParser.OPEN_SQUARE;
import static fan.language.parse.FanParser.OUT;

import fan.language.source.Span;
import fan.language.tree.Skeleton;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.Token;

/** The tokens of a text, and the readings of them that depend on spacing. */
record Tokens(List<Lexeme> code, List<Lexeme> comments) {

  /** Of a program's name: words, numbers, dots and dashes. */
  private static final int MOST_PARTS = 40;

  static Tokens of(Span region) {
    Tokens tokens = new Tokens(new ArrayList<>(), new ArrayList<>());
    for (Lexeme lexeme : Lexeme.scan(region)) {
      if (lexeme.is(COMMENT)) {
        tokens.comments.add(lexeme);
      } else {
        tokens.code.add(tokens.indexes(lexeme) ? lexeme.as(INDEX) : lexeme);
      }
    }
    for (int at = 1; at < tokens.code.size() - 1; at++) {
      if (tokens.startsStrategy(at)) {
        tokens.code.set(at, tokens.code.get(at).as(FanParser.USING));
      }
    }
    return tokens;
  }

  /** Anywhere else {@code using} is an ordinary name. */
  private boolean startsStrategy(int at) {
    return type(at) == NAME
        && code.get(at).text().equals("using")
        && code.get(at - 1).endsOperand()
        && Skeleton.isStrategy("using " + code.get(at + 1).text());
  }

  private boolean indexes(Lexeme next) {
    return next.is(OPEN_SQUARE)
        && !code.isEmpty()
        && code.getLast().endsOperand()
        && code.getLast().touches(next);
  }

  /** The type of a token, or {@code EOF} beyond either end. */
  int type(int at) {
    return at >= 0 && at < code.size() ? code.get(at).type() : Token.EOF;
  }

  /** Whether a header's list of inputs and outputs starts here, even one that lacks its "in". */
  boolean opensPorts(int at) {
    if (type(at) != OPEN) {
      return false;
    }
    if (type(at + 1) == IN || type(at + 1) == OUT) {
      return type(at + 2) != COMMA && type(at + 2) != FanParser.CLOSE;
    }
    int name = at + 1;
    while (type(name) == NAME && type(name + 1) == COMMA) {
      name += 2;
    }
    return type(name) == NAME && type(name + 1) == COLON;
  }

  /** The names before the headers, which may be several tokens long, as {@code pol-eval1} is. */
  Set<String> programNames() {
    Set<String> names = new HashSet<>();
    for (int open = 1; open < code.size(); open++) {
      if (opensPorts(open)) {
        int first = open - 1;
        while (first > 0 && joinsNext(first - 1)) {
          first--;
        }
        names.add(code.get(first).span().to(code.get(open - 1).span()).text());
      }
    }
    return names;
  }

  /** These tokens, with each mention of a program's name made into one. */
  Tokens joining(Set<String> programNames) {

    List<Lexeme> joined = new ArrayList<>(code.size());
    int at = 0;
    while (at < code.size()) {
      Lexeme first = code.get(at);
      Lexeme chosen = first;
      int next = at + 1;
      boolean word = first.is(NAME) || first.isReservedWord();
      for (int last = at + 1; word && last - at < MOST_PARTS && joinsNext(last - 1); last++) {
        Span name = first.span().to(code.get(last).span());
        if (programNames.contains(name.text())) {
          chosen = new Lexeme(NAME, name, first.column(), first.indent());
          next = last + 1;
        }
      }
      joined.add(chosen);
      at = next;
    }
    return new Tokens(joined, comments);
  }

  private boolean joinsNext(int at) {
    return at + 1 < code.size()
        && code.get(at).touches(code.get(at + 1))
        && fitsInName(code.get(at))
        && fitsInName(code.get(at + 1));
  }

  private static boolean fitsInName(Lexeme part) {
    return part.is(DOT)
        || part.is(MINUS)
        || (part.endsOperand() && !part.closes())
        || part.isReservedWord();
  }
}
