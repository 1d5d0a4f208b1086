package fan.language.tree;

import static fan.language.tree.Type.Scalar.BOOL;
import static fan.language.tree.Type.Scalar.INT;
import static fan.language.tree.Type.Scalar.REAL;
import static fan.language.tree.Type.Scalar.WORD;

import fan.language.tree.Type.Scalar;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The table of scalar operations. The first operand is of any type in the row's domain; a second
 * operand or a result whose type the row leaves null is of that type too.
 */
public enum ScalarOp {
  ADD("+", 2, Domain.NUMBERS, null, null, true),
  SUBTRACT("-", 2, Domain.NUMBERS, null, null, true),
  MULTIPLY("*", 2, Domain.NUMBERS, null, null, true),
  DIVIDE("/", 2, Domain.REALS, null, null, true),
  DIV("div", 2, Domain.WHOLES, null, null, true),
  MOD("mod", 2, Domain.WHOLES, null, null, true),
  POWER("^", 2, Domain.NUMBERS, INT, null, true),
  /** Written {@code -x}; no name stands for it. */
  NEGATE("unary -", 1, Domain.NUMBERS, null, null, true),
  ABS("abs", 1, Domain.NUMBERS, null, null, true),
  MAX("max", 2, Domain.ALL, null, null, true),
  MIN("min", 2, Domain.ALL, null, null, true),
  EQUAL("==", 2, Domain.ALL, null, BOOL, false),
  NOT_EQUAL("!=", 2, Domain.ALL, null, BOOL, false),
  LESS("<", 2, Domain.ALL, null, BOOL, false),
  LESS_OR_EQUAL("<=", 2, Domain.ALL, null, BOOL, false),
  GREATER(">", 2, Domain.ALL, null, BOOL, false),
  GREATER_OR_EQUAL(">=", 2, Domain.ALL, null, BOOL, false),
  AND("and", 2, Domain.BOOLS, null, null, false),
  OR("or", 2, Domain.BOOLS, null, null, false),
  NOT("not", 1, Domain.BOOLS, null, null, false),
  SQRT("sqrt", 1, Domain.REALS, null, null, false),
  EXP("exp", 1, Domain.REALS, null, null, false),
  LOG("log", 1, Domain.REALS, null, null, false),
  SIN("sin", 1, Domain.REALS, null, null, false),
  COS("cos", 1, Domain.REALS, null, null, false),
  TAN("tan", 1, Domain.REALS, null, null, false),
  TANH("tanh", 1, Domain.REALS, null, null, false),
  ATAN2("atan2", 2, Domain.REALS, null, null, false),
  POW("pow", 2, Domain.REALS, null, null, false),
  FLOOR("floor", 1, Domain.REALS, null, INT, false),
  CEIL("ceil", 1, Domain.REALS, null, INT, false),
  ROUND("round", 1, Domain.REALS, null, INT, false),
  TO_REAL("real", 1, Domain.ALL, null, REAL, false),
  TO_INT("int", 1, Domain.ALL, null, INT, false),
  TO_WORD("word", 1, Domain.ALL, null, WORD, false),
  BIT_AND("band", 2, Domain.WORDS, null, null, false),
  BIT_OR("bor", 2, Domain.WORDS, null, null, false),
  BIT_XOR("bxor", 2, Domain.WORDS, null, null, false),
  SHIFT_LEFT("shl", 2, Domain.WORDS, INT, null, false),
  SHIFT_RIGHT("shr", 2, Domain.WORDS, INT, null, false);

  /** A set of scalar types. */
  public enum Domain {
    ALL,
    NUMBERS,
    WHOLES,
    REALS,
    WORDS,
    BOOLS;

    public Set<Scalar> types() {
      return switch (this) {
        case ALL -> EnumSet.allOf(Scalar.class);
        case NUMBERS -> EnumSet.of(INT, REAL, WORD);
        case WHOLES -> EnumSet.of(INT, WORD);
        case REALS -> EnumSet.of(REAL);
        case WORDS -> EnumSet.of(WORD);
        case BOOLS -> EnumSet.of(BOOL);
      };
    }
  }

  private final String spelling;
  private final int arity;
  private final Domain domain;
  private final @Nullable Scalar second;
  private final @Nullable Scalar result;
  private final boolean elementwise;

  ScalarOp(
      String spelling,
      int arity,
      Domain domain,
      @Nullable Scalar second,
      @Nullable Scalar result,
      boolean elementwise) {
    this.spelling = spelling;
    this.arity = arity;
    this.domain = domain;
    this.second = second;
    this.result = result;
    this.elementwise = elementwise;
  }

  public static Optional<ScalarOp> spelt(String spelling) {
    return Arrays.stream(values()).filter(op -> op.spelling.equals(spelling)).findFirst();
  }

  public String spelling() {
    return spelling;
  }

  public int arity() {
    return arity;
  }

  public Domain domain() {
    return domain;
  }

  /** The type of the second operand, where it is not that of the first. */
  public @Nullable Scalar fixedSecond() {
    return second;
  }

  /** The type of the result, where it is not that of the first operand. */
  public @Nullable Scalar fixedResult() {
    return result;
  }

  /** Whether it may be written on arrays, as shorthand for a map. */
  public boolean isElementwise() {
    return elementwise;
  }

  /** Whether the second operand is evaluated only when the first does not settle the result. */
  public boolean shortCircuits() {
    return this == AND || this == OR;
  }

  /** Whether it can stop a run with an Int overflow, given its first operand's type. */
  public boolean canOverflow(Scalar operand) {
    return operand == INT
        && switch (this) {
          case ADD, SUBTRACT, MULTIPLY, DIV, POWER, NEGATE, ABS -> true;
          default -> false;
        };
  }

  /** Whether it can stop a run in another way than by overflow, given its first operand's type. */
  public boolean canFail(Scalar operand) {
    return switch (this) {
      case DIV, MOD, POWER, FLOOR, CEIL, ROUND, SHIFT_LEFT, SHIFT_RIGHT -> true;
      case TO_INT -> operand == REAL || operand == WORD;
      case TO_WORD -> operand == REAL;
      default -> false;
    };
  }
}
