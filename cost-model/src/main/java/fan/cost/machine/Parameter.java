package fan.cost.machine;

import static fan.cost.formula.Symbol.Kind.CAPACITY;
import static fan.cost.formula.Symbol.Kind.RATIO;
import static fan.cost.formula.Symbol.Kind.TIME;
import static fan.cost.machine.Model.FORK_JOIN;
import static fan.cost.machine.Model.MESSAGE_PASSING;
import static java.util.stream.Collectors.toMap;

import fan.cost.formula.Symbol;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The table of machine parameters. A file that leaves one out gets the typical value, so files
 * saved before a row was added still open.
 */
public enum Parameter {
  P(null, CAPACITY, 8, "processors"),
  TS(MESSAGE_PASSING, TIME, 100, "starting a message"),
  TW(MESSAGE_PASSING, TIME, 2, "sending one word"),
  TCOPY(MESSAGE_PASSING, TIME, 0, "copying one word within a processor"),
  TSTORE(MESSAGE_PASSING, TIME, 0, "storing one word of a new array; the paper leaves it out"),
  UNIT(MESSAGE_PASSING, TIME, 0, "the seconds of one operation, if they were measured"),
  TTASK(MESSAGE_PASSING, TIME, 100, "creating a task"),
  TSWITCH(MESSAGE_PASSING, TIME, 50, "switching to another task"),

  LANES(FORK_JOIN, CAPACITY, 4, "64-bit values in a vector"),
  NEAR_CACHE(FORK_JOIN, CAPACITY, 1 << 19, "bytes of cache that a core has to itself"),
  FAR_CACHE(FORK_JOIN, CAPACITY, 1 << 24, "bytes of cache that the cores share"),
  T_OP(FORK_JOIN, TIME, 1e-10, "a simple scalar operation, among independent ones"),
  T_VECTOR(FORK_JOIN, TIME, 1.25e-10, "a simple operation on a vector, among independent ones"),
  MASK_OPS(
      FORK_JOIN, RATIO, 1.2, "choosing between lanes by a mask, in simple operations on vectors"),
  SERIES_OPS(FORK_JOIN, RATIO, 38, "exp of a vector, likewise"),
  SHUFFLE_OPS(
      FORK_JOIN, RATIO, 17, "putting a vector into the order of a scan's stretches, likewise"),
  T_INT(FORK_JOIN, TIME, 3.3e-10, "the wait for an Int addition's result"),
  T_REAL(FORK_JOIN, TIME, 1e-9, "the wait for a Real addition's or product's result"),
  T_DIVIDE(FORK_JOIN, TIME, 1.1e-9, "a Real division, of one value or of a vector"),
  T_SQRT(FORK_JOIN, TIME, 2.4e-9, "a square root, of one value or of a vector"),
  T_MOD(FORK_JOIN, TIME, 1.8e-9, "div or mod by a variable"),
  T_EXP(FORK_JOIN, TIME, 5.3e-9, "exp or log of one value"),
  T_TRIG(FORK_JOIN, TIME, 8.5e-9, "sin or cos of one value"),
  T_MISS(FORK_JOIN, TIME, 1e-8, "a branch that the processor guessed wrong"),
  T_SORT(FORK_JOIN, TIME, 3e-9, "sorting, for each element and each halving"),
  T_NEAR(FORK_JOIN, TIME, 1.25e-11, "a byte from a core's own cache"),
  T_FAR(FORK_JOIN, TIME, 1.5e-11, "a byte from the shared cache"),
  T_MEMORY(FORK_JOIN, TIME, 6e-11, "a byte from memory, to one core"),
  T_BUS(FORK_JOIN, TIME, 2.5e-11, "a byte from memory, with all cores reading"),
  WRITE_BYTES(FORK_JOIN, RATIO, 1.2, "writing a byte to memory, in bytes read"),
  T_ALLOC(FORK_JOIN, TIME, 4.5e-11, "allocating and clearing a byte"),
  T_NURSERY(FORK_JOIN, TIME, 8e-11, "likewise, in an array under 32 MB"),
  T_TASK(FORK_JOIN, TIME, 2e-7, "creating a task"),
  T_SWITCH(FORK_JOIN, TIME, 5e-8, "switching to another task"),
  T_STEAL(FORK_JOIN, TIME, 1e-7, "a request, a task or a result reaching another core"),
  T_PASS(FORK_JOIN, TIME, 3e-8, "starting a pass on one thread"),
  T_FORK(FORK_JOIN, TIME, 4e-6, "waking the other threads for a pass, and joining them");

  private static final Map<String, Parameter> BY_SPELLING =
      Arrays.stream(values()).collect(toMap(Parameter::spelling, each -> each));

  private final @Nullable Model only;
  private final String spelling;
  private final Symbol.Kind kind;
  private final double typical;
  private final String meaning;

  Parameter(@Nullable Model only, Symbol.Kind kind, double typical, String meaning) {
    this.only = only;
    this.spelling = name().toLowerCase(Locale.ROOT);
    this.kind = kind;
    this.typical = typical;
    this.meaning = meaning;
  }

  static Optional<Parameter> spelt(String spelling) {
    return Optional.ofNullable(BY_SPELLING.get(spelling));
  }

  /** Its name in formulas, in files and after {@code --set}. */
  public String spelling() {
    return spelling;
  }

  public Symbol symbol() {
    return new Symbol(spelling, kind);
  }

  public double typical() {
    return typical;
  }

  public String meaning() {
    return meaning;
  }

  boolean belongsTo(Model model) {
    return only == null || only == model;
  }

  /** What is wrong with a value for it, or null. */
  @Nullable String objectionTo(double value) {
    if (kind == CAPACITY) {
      boolean whole = Double.isFinite(value) && value == Math.rint(value);
      return whole && value >= 1 ? null : "`" + spelling() + "` must be a whole number, 1 or more";
    }
    return Double.isFinite(value) && value >= 0
        ? null
        : "`" + spelling() + "` must be a number, 0 or more";
  }
}
