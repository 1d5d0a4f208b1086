package fan.language.syntax;

import fan.language.source.Span;
import java.util.List;

/** A type as it is written in a header or an {@code extern}. */
public sealed interface TypeTerm {
  Span span();

  /** {@code Int}, {@code Real}, {@code Bool}, {@code Word}, {@code Scalar}, or a mistake. */
  record Named(String name, Span span) implements TypeTerm {}

  /** Two or more components. */
  record Tuple(List<TypeTerm> components, Span span) implements TypeTerm {}

  /** {@code Array n T} has one size, and {@code Array (n, m) T} two. */
  record Array(List<Term> sizes, TypeTerm element, Span span) implements TypeTerm {}

  /** {@code T -> U}. */
  record Function(TypeTerm parameter, TypeTerm result, Span span) implements TypeTerm {}
}
