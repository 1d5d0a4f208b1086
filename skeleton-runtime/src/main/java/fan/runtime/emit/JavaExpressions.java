package fan.runtime.emit;

import static java.util.stream.Collectors.joining;

import fan.plan.kernel.Builder;
import fan.plan.kernel.Constant;
import fan.plan.kernel.Kind;
import fan.plan.kernel.Op;
import fan.plan.kernel.Stmt;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * The Java for the kernel form's types, constants and operations. {@code $1} is the first operand,
 * and {@code $0} the site.
 */
final class JavaExpressions {
  private JavaExpressions() {}

  static String type(Kind kind) {
    return switch (kind) {
      case BOOL -> "boolean";
      case INDEX -> "int";
      case LONG -> "long";
      case REAL -> "double";
      case BOOLS -> "boolean[]";
      case INDEXES -> "int[]";
      case LONGS -> "long[]";
      case REALS -> "double[]";
      case HANDLES -> "Object[]";
      case HANDLE -> "Object";
      case LONG_LANES -> "LongVector";
      case REAL_LANES -> "DoubleVector";
      case BYTE_LANES -> "ByteVector";
      case LONG_MASK -> "VectorMask<Long>";
      case REAL_MASK -> "VectorMask<Double>";
      case BYTE_MASK -> "VectorMask<Byte>";
    };
  }

  static String literal(Constant constant) {
    String text =
        switch (constant.kind()) {
          case BOOL -> Boolean.toString(constant.bits() != 0);
          case INDEX -> Long.toString(constant.bits());
          case LONG -> constant.bits() + "L";
          case REAL -> real(constant.realValue());
          default -> "((" + type(constant.kind()) + ") null)";
        };
    return text.startsWith("-") ? "(" + text + ")" : text;
  }

  private static String real(double value) {
    if (Double.isNaN(value)) {
      return "Double.NaN";
    }
    if (Double.isInfinite(value)) {
      return value > 0 ? "Double.POSITIVE_INFINITY" : "Double.NEGATIVE_INFINITY";
    }
    return Double.toString(value);
  }

  /** {@code result} is the kind of the result, or of the last operand if there is none. */
  static String template(Stmt.Do step, Kind result) {
    Op op = step.op();
    List<Kind> operands = Builder.kinds(step.operands());
    // In vector code the JIT has no room left to inline a call.
    if ((op == Op.QUOTIENT || op == Op.REMAINDER)
        && step.operands().getFirst().range().low() >= 0
        && step.operands().getLast().range().low() > 0) {
      return op == Op.QUOTIENT ? "$1 / $2" : "$1 % $2";
    }
    boolean lanes = result.isVector() || operands.stream().anyMatch(Kind::isVector);
    return lanes ? inLanes(op, result, operands) : scalar(op, result, operands);
  }

  private static String scalar(Op op, Kind result, List<Kind> operands) {
    String cast = "(" + type(result) + ") ";
    return switch (op) {
      case ADD -> "$1 + $2";
      case SUBTRACT -> "$1 - $2";
      case MULTIPLY -> "$1 * $2";
      case DIVIDE -> "$1 / $2";
      case MULTIPLY_ADD -> "$1 * $2 + $3";
      case NEGATE -> "-$1";
      case ABS, SQRT, EXP, LOG, SIN, COS, TAN, TANH -> "Math." + lowerCase(op) + "($1)";
      case MAX, MIN, ATAN2, POW -> "Math." + lowerCase(op) + "($1, $2)";
      case QUOTIENT, REMAINDER, WRAP -> "Numbers." + lowerCase(op) + "($1, $2)";
      case PANEL ->
          "$1 < $3 - W ? ($1 + W & -W) * $2 + ($1 & W - 1) : $1 - $3 + W"
              .replace("W", "" + Op.PANEL_WIDTH);
      case EQUAL -> "$1 == $2";
      case LESS -> "$1 < $2";
      case LESS_OR_EQUAL -> "$1 <= $2";
      case BELOW -> "Long.compareUnsigned($1, $2) < 0";
      case AND -> "$1 & $2";
      case OR -> "$1 | $2";
      case XOR -> "$1 ^ $2";
      case NOT -> "!$1";
      case SHIFT_LEFT -> "$1 << $2";
      case SHIFT_RIGHT -> "$1 >>> $2";
      case SHIFT_RIGHT_SIGNED -> "$1 >> $2";
      case SELECT -> "$1 ? $2 : $3";
      case CONVERT -> cast + "$1";
      case ANYTHING -> literal(new Constant(result, 0));
      case WORD_TO_REAL -> "Scalars.wordToReal($1)";
      case ADD_EXACT -> "Math.addExact($1, $2)";
      case SUBTRACT_EXACT -> "Math.subtractExact($1, $2)";
      case MULTIPLY_EXACT -> "Math.multiplyExact($1, $2)";
      case DIV, MOD, POWER -> "Scalars." + lowerCase(op) + "($1, $2)";
      case WORD_DIV -> "Scalars.wordDiv($1, $2)";
      case WORD_MOD -> "Scalars.wordMod($1, $2)";
      case WORD_POWER -> "Scalars.wordPower($1, $2)";
      case REAL_POWER -> "Scalars.realPower($1, $2)";
      case FLOOR, CEIL, ROUND -> "Scalars." + lowerCase(op) + "($1)";
      case REAL_TO_INT -> "Scalars.realToInt($1)";
      case REAL_TO_WORD -> "Scalars.realToWord($1)";
      case ALLOCATE -> "new " + type(result).replace("[]", "[$1]");
      case LOAD, PEEK -> (operands.getFirst() == Kind.HANDLES ? cast : "") + "$1[$2]";
      case STORE -> "$1[$2] = $3";
      case COPY -> "System.arraycopy($3, $4, $1, $2, $5)";
      case RECYCLE -> "w.recycle($1)";
      case RELEASE -> "w.release($1)";
      case SORT -> "Sorting.sort($1, $2)";
      case POLL -> "w.poll()";
      case MAY_RECUR -> "w.waitingCalls <= Worker.MOST_WAITING_CALLS";
      case ENTER_ELEMENT ->
          operands.size() == 1 ? "w.trail.enter($0, -1, $1)" : "w.trail.enter($0, $1, $2)";
      case LEAVE_ELEMENT -> "w.trail.leave()";
      case LAP -> "w.laps.accept($1)";
      case COUNT -> "w.counter[0] += $1";
      case SHOW -> "w.figures[$1] = $2";
      case TELL -> "w.count($0, $1, $2)";
      case IN_BLOCKS -> "w.inBlocks((Task) $1, $2, $3, $4, $5)";
      case FORK -> "w.tasks.fork((Task) $1, $2, $3, $4, $5)";
      case PIPE -> "w.tasks.pipe($1, $2, $3, $4, $5)";
      case WANTS_TASKS -> "w.tasks.wanted($1)";
      case WANTS_PARTS -> "w.tasks.wanted($1, $2, $3)";
      case STAY_ALONE -> "w.tasks.stayAlone($1)";
      case EXTERN ->
          "Extern$1.call("
              + IntStream.rangeClosed(2, operands.size())
                  .mapToObj(i -> "$" + i)
                  .collect(joining(", "))
              + ")";
      case LENGTH -> "$1.length";
      case CAST -> cast + "$1";
      case THREAD_COUNT -> "w.threads()";
      case NEW_TURNS -> "new Turns()";
      case AWAIT_TURN -> "((Turns) $1).await(w, $2)";
      case END_TURN -> "((Turns) $1).end()";
      case NEW_PILE -> "new Pile($1)";
      case CLAIM_SIZE -> "((Pile) $1).claimSize($2, $3)";
      case CLAIM_BUFFER -> cast + "((Pile) $1).claimBuffer(" + type(result) + ".class, $2)";
      case NEW_CELL -> "new Cell()";
      case CELL_IS_FULL -> "((Cell) $1).isFull()";
      case ENTER_CELL -> "((Cell) $1).enter()";
      case FILL_CELL -> "((Cell) $1).fill($2)";
      case CELL_CONTENT -> "((Cell) $1).content()";
      case LANE_COUNT -> "Lanes.COUNT";
      case REINTERPRET ->
          result == Kind.REAL ? "Double.longBitsToDouble($1)" : "Double.doubleToRawLongBits($1)";
      case BROADCAST, LANE_NUMBERS, ZIP_LOW, ZIP_HIGH, MASK_BITS, ANY ->
          throw new IllegalArgumentException(op + " needs lanes");
    };
  }

  private static String inLanes(Op op, Kind result, List<Kind> operands) {
    return switch (op) {
      case ADD, ABS, MAX, MIN, AND, OR, NOT, SQRT ->
          "$1." + lowerCase(op) + (operands.size() == 1 ? "()" : "($2)");
      case SUBTRACT -> "$1.sub($2)";
      case MULTIPLY -> "$1.mul($2)";
      case DIVIDE -> "$1.div($2)";
      case MULTIPLY_ADD -> "$1.fma($2, $3)";
      case NEGATE -> "$1.neg()";
      case XOR -> result.isMask() ? "$1.xor($2)" : "$1.lanewise(VectorOperators.XOR, $2)";
      case SHIFT_LEFT -> "$1.lanewise(VectorOperators.LSHL, $2)";
      case SHIFT_RIGHT -> "$1.lanewise(VectorOperators.LSHR, $2)";
      case SHIFT_RIGHT_SIGNED -> "$1.lanewise(VectorOperators.ASHR, $2)";
      case EQUAL -> "$1.compare(VectorOperators.EQ, $2)";
      case LESS -> "$1.compare(VectorOperators.LT, $2)";
      case LESS_OR_EQUAL -> "$1.compare(VectorOperators.LE, $2)";
      case BELOW -> "$1.compare(VectorOperators.ULT, $2)";
      case SELECT -> "$3.blend($2, $1)";
      case CONVERT -> "$1.cast(" + species(result) + ")";
      case REINTERPRET ->
          result == Kind.LONG_LANES ? "$1.reinterpretAsLongs()" : "$1.reinterpretAsDoubles()";
      case ZIP_LOW, ZIP_HIGH -> "Shuffles." + op + ".selectFrom($1, $2)";
      case MASK_BITS -> result.isMask() ? "VectorMask.fromLong(Lanes.BYTES, $1)" : "$1.toLong()";
      case ANY -> "$1.anyTrue()";
      case BROADCAST ->
          type(result)
              + ".broadcast("
              + species(result)
              + (result == Kind.BYTE_LANES ? ", (byte) $1)" : ", $1)");
      case LANE_NUMBERS -> "LongVector.zero(Lanes.LONGS).addIndex(1)";
      case LOAD, PEEK ->
          (result.isMask() ? "VectorMask" : type(result))
              + (result == Kind.BYTE_LANES ? ".fromBooleanArray(" : ".fromArray(")
              + species(result)
              + ", $1, $2)";
      case STORE ->
          result == Kind.BYTE_LANES ? "$3.intoBooleanArray($1, $2)" : "$3.intoArray($1, $2)";
      default -> throw new IllegalArgumentException(op + " has no form in lanes");
    };
  }

  /** The same lanes, of a class that the JIT knows. Anything else stays as it is. */
  static String exact(Kind kind, String code) {

    return switch (kind) {
      case LONG_LANES -> "Lanes.LONG.cast(" + code + ")";
      case REAL_LANES -> "Lanes.REAL.cast(" + code + ")";
      case BYTE_LANES -> "Lanes.BYTE.cast(" + code + ")";
      default -> code;
    };
  }

  static String maskStoredByBits(Kind mask) {
    String lanes = mask == Kind.BYTE_MASK ? "8 * Lanes.COUNT" : "Lanes.COUNT";
    return "for (int lane = 0; lane < "
        + lanes
        + "; lane++) $1[$2 + lane] = ($3.toLong() >>> lane & 1) != 0";
  }

  private static String species(Kind kind) {
    return switch (kind.truth() == Kind.BOOL ? kind : kind.truth()) {
      case LONG_MASK -> "Lanes.LONGS";
      case REAL_MASK -> "Lanes.REALS";
      default -> "Lanes.BYTES";
    };
  }

  private static String lowerCase(Op op) {
    return op.name().toLowerCase(Locale.ROOT);
  }

  /** The worker's register for the value in some position, as an expression of that kind. */
  static String fromRegister(Kind kind, int position) {
    return switch (kind) {
      case BOOL -> "w.words[" + position + "] != 0";
      case INDEX -> "(int) w.words[" + position + "]";
      case LONG -> "w.words[" + position + "]";
      case REAL -> "w.reals[" + position + "]";
      default -> "(" + type(kind) + ") w.handles[" + position + "]";
    };
  }

  static String toRegister(Kind kind, int position, String value) {
    return switch (kind) {
      case BOOL -> "w.words[" + position + "] = " + value + " ? 1 : 0";
      case INDEX, LONG -> "w.words[" + position + "] = " + value;
      case REAL -> "w.reals[" + position + "] = " + value;
      default -> "w.handles[" + position + "] = " + value;
    };
  }
}
