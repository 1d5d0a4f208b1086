package fan.language.parse;

import fan.language.source.Comments;
import fan.language.source.Span;
import java.util.List;

/** The tokens of one header, equation or declaration, without its {@code ;}. */
record Item(Kind kind, List<Lexeme> tokens, Comments comments) {

  /** What its first tokens say that it is. The word {@code where} is an item by itself. */
  enum Kind {
    HEADER,
    EQUATION,
    WHERE,
    IMPORT,
    EXTERN,
    ASSUMPTION
  }

  Lexeme first() {
    return tokens.getFirst();
  }

  Span span() {
    return first().span().to(tokens.getLast().span());
  }
}
