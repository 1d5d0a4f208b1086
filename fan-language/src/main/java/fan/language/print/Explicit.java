package fan.language.print;

/** What the printer may have to spell out, so that checking its text gives the same types. */
enum Explicit {
  /** The entry's header has a type in place of each {@code Scalar}. */
  HEADER,
  /** A whole number that is a Real is written {@code 2.0}. */
  REALS,
  /** A whole number that is a Word is written {@code word 2}. */
  WORDS
}
