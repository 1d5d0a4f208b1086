package fan.language.tree;

/**
 * The shorthand that a node was written in. It means nothing, and only the printer reads it: as a
 * wish, since a rewrite may have left the node in a form that the shorthand cannot say.
 */
public enum Notation {
  PLAIN,
  /**
   * A lambda with generated parameters that stands for a built-in short of arguments ({@code (+)},
   * {@code max}, {@code reduce (+)}), for a section, or for a function that is given a tuple in
   * place of its parameters or the other way round.
   */
  POINT_FREE,
  /** A lambda {@code \x -> f (g x)} that stands for {@code f . g}. */
  COMPOSITION,
  /** A map that stands for arithmetic on arrays. */
  ELEMENTWISE,
  /** A lambda that spells out an operator on tuples; it is always applied to the operands. */
  ON_TUPLES,
  /** A built-in or a function of two parameters written between backquotes. */
  BACKQUOTED,
  /** A projection written {@code fst} or {@code snd}. */
  PAIR_ACCESSOR
}
