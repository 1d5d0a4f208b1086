package fan.language.parse;

import java.util.List;
import java.util.Map;

/** How tightly each form binds, from the loosest. The parser and the printer share this table. */
public enum Fixity {
  /** A lambda, {@code let} or {@code if}. */
  BLOCK,
  OR,
  AND,
  COMPARISON,
  BACKQUOTE,
  SUM,
  PRODUCT,
  NEGATION,
  POWER,
  COMPOSITION,
  APPLICATION,
  ATOM;

  private static final List<Fixity> ORDER = List.of(values());
  private static final Map<String, String> OTHER_SPELLINGS =
      Map.of("=", "==", "/=", "!=", "≠", "!=", "≤", "<=", "≥", ">=", "∘", ".");

  /** The fixity of an operator in its usual spelling. Any other name goes between backquotes. */
  public static Fixity of(String operator) {
    return switch (operator) {
      case "or" -> OR;
      case "and" -> AND;
      case "==", "!=", "<", "<=", ">", ">=" -> COMPARISON;
      case "+", "-", "++" -> SUM;
      case "*", "/", "div", "mod" -> PRODUCT;
      case "^" -> POWER;
      case "." -> COMPOSITION;
      default -> BACKQUOTE;
    };
  }

  /** Whether it stands between its operands without backquotes. */
  public static boolean isOperator(String name) {
    return of(name) != BACKQUOTE;
  }

  /** The one spelling that syntax records use for an operator or a backquoted name. */
  static String usualSpelling(String written) {
    return written.startsWith("`")
        ? written.substring(1, written.length() - 1)
        : OTHER_SPELLINGS.getOrDefault(written, written);
  }

  /** The loosest form that needs no brackets as this operator's left operand. */
  public Fixity left() {
    return this == BACKQUOTE || this == SUM || this == PRODUCT ? this : tighter();
  }

  /** The loosest form that needs no brackets as this operator's right operand. */
  public Fixity right() {
    return this == OR || this == AND || this == POWER || this == COMPOSITION ? this : tighter();
  }

  public boolean isLooserThan(Fixity other) {
    return compareTo(other) < 0;
  }

  private Fixity tighter() {
    return ORDER.get(ORDER.indexOf(this) + 1);
  }
}
