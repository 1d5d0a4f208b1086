package fan.cost.formula;

import java.util.List;

/** A factor that a formula's polynomial does not look into. */
sealed interface Atom
    permits Symbol, Atom.Share, Atom.Log, Atom.Extreme, Atom.Exponential, Atom.Sum {

  /** The most items that one of several holders gets: a quotient, rounded up. */
  record Share(Formula items, Formula holders) implements Atom {}

  /** To base 2, and 0 below 1. */
  record Log(Formula argument) implements Atom {}

  /** The greater or the lesser of two. */
  record Extreme(boolean greatest, Formula first, Formula second) implements Atom {}

  /** A constant to a power that varies. */
  record Exponential(double base, Formula exponent) implements Atom {}

  /** A sum kept whole, so that it can stand under a fraction's line. */
  record Sum(Formula terms) implements Atom {}

  /** The formulas directly inside it. */
  static List<Formula> partsOf(Atom atom) {
    return switch (atom) {
      case Symbol _ -> List.of();
      case Share(Formula items, Formula holders) -> List.of(items, holders);
      case Log(Formula argument) -> List.of(argument);
      case Extreme(_, Formula first, Formula second) -> List.of(first, second);
      case Exponential(_, Formula exponent) -> List.of(exponent);
      case Sum(Formula terms) -> List.of(terms);
    };
  }
}
