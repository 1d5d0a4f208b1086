package fan.language.syntax;

import fan.language.source.Span;
import java.math.BigInteger;
import java.util.List;

/** An expression as it is written, before names and types are resolved. Brackets leave no trace. */
public sealed interface Term {
  Span span();

  /**
   * A name, or an operator used as a function. Operators have one spelling here: {@code + - * / div
   * mod ^ == != < <= > >= and or}, and {@code .} for composition.
   */
  record Name(String text, Span span) implements Term {}

  /** A whole number; {@code text} is how it was written, such as {@code 0xFF}. */
  record Whole(BigInteger value, String text, Span span) implements Term {}

  /** A number with a point or an exponent. */
  record Decimal(double value, String text, Span span) implements Term {}

  /** {@code True} or {@code False}. */
  record Truth(boolean value, Span span) implements Term {}

  /** Two or more components. */
  record Tuple(List<Term> components, Span span) implements Term {}

  /** {@code [1, 2, 3]}. */
  record Elements(List<Term> elements, Span span) implements Term {}

  /** {@code a[i]}; in {@code a[i, j]} the index is a tuple. */
  record Index(Term array, Term index, Span span) implements Term {}

  /** {@code f x y}. */
  record Apply(Term function, List<Term> arguments, Span span) implements Term {}

  /** {@code a + b}, {@code f . g}, or a name between backquotes. */
  record Infix(Name operator, Term left, Term right, Span span) implements Term {}

  /** {@code -x}. */
  record Negate(Term operand, Span span) implements Term {}

  /** {@code (2 *)} has its operand on the left, and {@code (* 2)} does not. */
  record Section(Name operator, Term operand, boolean operandOnLeft, Span span) implements Term {}

  /** {@code \x y -> e}. */
  record Lambda(List<Target> parameters, Term body, Span span) implements Term {}

  /** {@code let p = e in e}, or {@code let f x = e in e}. */
  record Let(Declaration.Equation equation, Term body, Span span) implements Term {}

  /** {@code if c then a else b}. */
  record If(Term condition, Term whenTrue, Term whenFalse, Span span) implements Term {}

  /** Text that did not parse and has been reported. The rest of the file is still checked. */
  record Invalid(Span span) implements Term {}
}
