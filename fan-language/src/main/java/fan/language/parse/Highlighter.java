package fan.language.parse;

import fan.language.source.Source;
import fan.language.tree.ScalarOp;
import fan.language.tree.Skeleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Says what each token of a text looks like, for colouring. It accepts any text. */
public final class Highlighter {
  /** What a token is, judged by its spelling alone. */
  public enum Kind {
    KEYWORD,
    TYPE,
    SKELETON,
    BUILT_IN,
    NAME,
    LITERAL,
    STRING,
    COMMENT,
    OPERATOR,
    PUNCTUATION,
    INVALID
  }

  /** A stretch of the text in {@code char} offsets; {@code end} is excluded. */
  public record Token(Kind kind, int start, int end) {}

  private static final Set<String> TYPES = Set.of("Int", "Real", "Bool", "Word", "Scalar", "Array");
  private static final Pattern PROJECTION = Pattern.compile("proj[1-9][0-9]*");

  private Highlighter() {}

  /** The tokens in order; only white space lies between them. */
  public static List<Token> tokens(String text) {
    Tokens read = Tokens.of(new Source("", text).whole());
    List<Token> tokens = new ArrayList<>();
    for (int at = 0; at < read.code().size(); at++) {
      Lexeme each = read.code().get(at);
      tokens.add(token(read.type(at - 1) == FanParser.USING ? Kind.KEYWORD : kindOf(each), each));
    }
    read.comments().forEach(each -> tokens.add(token(Kind.COMMENT, each)));
    tokens.sort(Comparator.comparingInt(Token::start));
    return tokens;
  }

  private static Token token(Kind kind, Lexeme lexeme) {
    return new Token(kind, lexeme.span().start(), lexeme.span().end());
  }

  private static Kind kindOf(Lexeme lexeme) {
    return switch (lexeme.type()) {
      case FanParser.NAME -> kindOfName(lexeme.text());
      case FanParser.WHOLE, FanParser.DECIMAL -> Kind.LITERAL;
      case FanParser.STRING -> Kind.STRING;

      case FanParser.STRAY -> Kind.INVALID;
      case FanParser.SYMBOL,
          FanParser.MINUS,
          FanParser.DOT,
          FanParser.EQUALS,
          FanParser.ARROW,
          FanParser.LAMBDA,
          FanParser.BACKQUOTED ->
          Kind.OPERATOR;
      default -> lexeme.isReservedWord() ? Kind.KEYWORD : Kind.PUNCTUATION;
    };
  }

  private static Kind kindOfName(String name) {
    if (TYPES.contains(name)) {
      return Kind.TYPE;
    }
    if (Skeleton.spelt(name).isPresent() || PROJECTION.matcher(name).matches()) {
      return Kind.SKELETON;
    }
    return switch (name) {
      case "True", "False" -> Kind.LITERAL;
      case "fst", "snd", "pi", "infinity" -> Kind.BUILT_IN;
      default -> ScalarOp.spelt(name).isPresent() ? Kind.BUILT_IN : Kind.NAME;
    };
  }
}
