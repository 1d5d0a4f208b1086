package fan.plan.kernel;

import static fan.plan.kernel.Op.Nature.CHECKED;
import static fan.plan.kernel.Op.Nature.EFFECT;
import static fan.plan.kernel.Op.Nature.FRESH;
import static fan.plan.kernel.Op.Nature.PLACED;
import static fan.plan.kernel.Op.Nature.PURE;

/** The kernel form's operations. Arithmetic is that of its operands' kind, and wraps. */
public enum Op {
  ADD(PURE),
  SUBTRACT(PURE),
  MULTIPLY(PURE),
  DIVIDE(PURE),
  /** {@code a * b + c}, which lanes round only once. */
  MULTIPLY_ADD(PURE),
  NEGATE(PURE),
  ABS(PURE),
  MAX(PURE),
  MIN(PURE),
  /** Rounds down, and is 0 for a divisor of 0. */
  QUOTIENT(PURE),
  /** Of {@link #QUOTIENT}. */
  REMAINDER(PURE),
  /** The cyclic position of a long in so many elements; quick if it is already in range. */
  WRAP(PURE),
  /**
   * Column, height, width: where a column starts in a matrix that is stored as panels of {@link
   * #PANEL_WIDTH} columns, each row by row. The first panel has the last columns.
   */
  PANEL(PURE),
  EQUAL(PURE),
  LESS(PURE),
  LESS_OR_EQUAL(PURE),
  /** Less, of unsigned numbers. */
  BELOW(PURE),
  AND(PURE),
  OR(PURE),
  XOR(PURE),
  NOT(PURE),
  SHIFT_LEFT(PURE),
  SHIFT_RIGHT(PURE),
  SHIFT_RIGHT_SIGNED(PURE),
  /** The second operand if the first holds, else the third. */
  SELECT(PURE),
  SQRT(PURE),
  EXP(PURE),
  LOG(PURE),
  SIN(PURE),
  COS(PURE),
  TAN(PURE),
  TANH(PURE),
  ATAN2(PURE),
  POW(PURE),
  /** To the result's kind, as a Java cast does. Also between masks. */
  CONVERT(PURE),
  WORD_TO_REAL(PURE),
  /** A scalar that nothing will depend on. */
  ANYTHING(PURE),

  ADD_EXACT(CHECKED),
  SUBTRACT_EXACT(CHECKED),
  MULTIPLY_EXACT(CHECKED),
  DIV(CHECKED),
  MOD(CHECKED),
  POWER(CHECKED),
  WORD_DIV(CHECKED),
  WORD_MOD(CHECKED),
  WORD_POWER(CHECKED),
  REAL_POWER(CHECKED),
  FLOOR(CHECKED),
  CEIL(CHECKED),
  ROUND(CHECKED),
  REAL_TO_INT(CHECKED),
  REAL_TO_WORD(CHECKED),

  /** A buffer of so many elements, which hold anything until they are stored. */
  ALLOCATE(FRESH),
  /** From a buffer that no longer changes; into lanes, from neighbouring positions. */
  LOAD(PLACED),
  /** From a buffer that is still being written. */
  PEEK(FRESH),
  /** Buffer, position, value. */
  STORE(EFFECT),
  /** Buffer and position to write at, buffer and position to read from, count. */
  COPY(EFFECT),
  /** Gives up a buffer that nothing will read again. */
  RECYCLE(EFFECT),
  /** Likewise, for the result of a part of a problem. */
  RELEASE(EFFECT),
  /** In place: buffers that are the columns of rows, and whether each is unsigned. */
  SORT(EFFECT),

  /** Stops a run that has been cancelled. */
  POLL(EFFECT),

  /** Whether few enough calls are waiting for their results. */
  MAY_RECUR(FRESH),
  /** Notes, for an error to name, the index of the element that the skeleton at its site is at. */
  ENTER_ELEMENT(EFFECT),
  LEAVE_ELEMENT(EFFECT),
  /** Charges the time since the last lap to the equation with this number. */
  LAP(EFFECT),
  /** Adds to a probe's count of operations. A probe's marks are laps. */
  COUNT(EFFECT),
  /** Position, Real: a figure for a probe to read at its next mark. */
  SHOW(EFFECT),
  /** The number of a {@link fan.plan.Counted}, amount: tells of that at its site. */
  TELL(EFFECT),
  /**
   * Closure, count, block size, whether to share, whether to begin them in order: calls it with
   * each block's number and ends.
   */
  IN_BLOCKS(EFFECT),
  /**
   * Likewise, as tasks that may fork in turn. The last operand is their elements' estimates, or
   * nothing.
   */
  FORK(EFFECT),
  /** A buffer of closures, count, block size, whether to share, and the length of each queue. */
  PIPE(EFFECT),
  /** Whether this thread has fewer batches of tasks waiting than the operand, and may share. */
  WANTS_TASKS(FRESH),
  /** The same, and the cut-off whose number is the second operand is not above the third. */
  WANTS_PARTS(FRESH),
  /** Adds the operand to the number of reasons for this thread to share no work. */
  STAY_ALONE(EFFECT),
  /** Calls the Java method whose number is the first operand with the others. */
  EXTERN(EFFECT),
  /** Of a buffer. */
  LENGTH(PLACED),
  /** A buffer as a handle, or back. */
  CAST(PLACED),

  /** How many threads the run has. No result may depend on it. */
  THREAD_COUNT(PLACED),
  /** Lets blocks do something one after the other. */
  NEW_TURNS(FRESH),
  AWAIT_TURN(EFFECT),
  END_TURN(EFFECT),
  /** The store of an array whose first element decides its inner sizes; given their number. */
  NEW_PILE(FRESH),
  /** Pile, axis, size: the size that was claimed first. */
  CLAIM_SIZE(EFFECT),
  /** Pile, count: the buffer that was claimed first. */
  CLAIM_BUFFER(EFFECT),
  NEW_CELL(FRESH),
  CELL_IS_FULL(FRESH),
  /** False if this thread is already filling it. */
  ENTER_CELL(EFFECT),
  FILL_CELL(EFFECT),
  CELL_CONTENT(FRESH),

  /** How many lanes of 64 bits this machine has. */
  LANE_COUNT(PLACED),
  BROADCAST(PURE),
  /** 0, 1, 2, ... */
  LANE_NUMBERS(PURE),
  /** The same bits, as lanes of the result's kind; or a Real's as a long, and back. */
  REINTERPRET(PURE),
  /** The lanes of the low halves of two vectors, in turn. */
  ZIP_LOW(PURE),
  ZIP_HIGH(PURE),

  /** A mask of bytes as the low bits of a long, or such bits as a mask. */
  MASK_BITS(PURE),
  /** Whether a mask holds in some lane. It may only guard work that spares the other lanes. */
  ANY(PURE);

  /** What may be done with an operation without changing the program. */
  public enum Nature {
    /** It may be shared, dropped, or computed early. */
    PURE,
    /** It may be shared or dropped. */
    PLACED,
    /** It may be shared. It can fail. */
    CHECKED,
    /** It may be dropped. */
    FRESH,
    EFFECT
  }

  /** A power of two, and no fewer than there are lanes on any common machine. */
  public static final int PANEL_WIDTH = 8;

  private final Nature nature;

  Op(Nature nature) {
    this.nature = nature;
  }

  public Nature nature() {
    return nature;
  }
}
