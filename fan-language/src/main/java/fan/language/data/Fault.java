package fan.language.data;

import fan.language.source.FanException;
import fan.language.source.Span;

/** The ways in which a run can fail, in the words that every engine uses. */
public enum Fault {
  OVERFLOW("Int overflow: the result does not fit in 64 bits; use Real, or Word to wrap round"),
  DIVISION_BY_ZERO("division by zero"),
  NEGATIVE_EXPONENT("the exponent %s is negative; use `pow` on Reals"),
  DOES_NOT_FIT("overflow: %s is out of the range of %s, so it does not fit"),
  SHIFT_COUNT("the shift count %s is out of the range 0 to 63"),
  INDEX("the index %s is out of range for an array of size %s"),
  BIN("the bin index %s is out of range for a histogram of %s bins"),
  SLICE("the slice from %s to %s is out of range for an array of length %s"),
  EMPTY_REDUCE("`reduce` of an empty array has no value; use `fold`, which takes a start value"),
  UNEQUAL_SIZES("these arrays must have one shape, but their sizes are %s and %s"),
  RAGGED("the elements of an array must have one shape, but here are the sizes %s and %s"),
  NEGATIVE_SIZE("a size cannot be negative, but this one is %s"),
  TOO_LARGE("this array is too large: its size is beyond the limit of 2147483639 elements"),
  SPLIT(
      "an array of size %s cannot be split into %s blocks; the count must be positive and divide it"),
  LOOP_STEP("the step of `loopfor` must be positive, but it is %s"),
  DECLARED_SIZE("`%s` has size %s where the header declares the size %s"),
  CIRCULAR("`%s` is defined in terms of itself"),
  RECURSION("the recursion is too deep; make it a tail call, or use a loop"),
  OUT_OF_MEMORY("the run needs more memory than there is; try smaller inputs or `--optimize`"),
  EXTERN("`%s` is extern and has no body, so the program can be checked and costed but not run"),
  EXTERN_SIZE("%s of `%s` has size %s where its type declares the size %s"),
  JAVA_METHOD("the Java method %s %s");

  private final String message;

  Fault(String message) {
    this.message = message;
  }

  /** The error, with one detail for each {@code %s} of its message. */
  public FanException at(Span place, Object... details) {
    return new FanException(place, describe(details));
  }

  public String describe(Object... details) {
    return message.formatted(details);
  }
}
