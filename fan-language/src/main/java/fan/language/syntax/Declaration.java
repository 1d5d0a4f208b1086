package fan.language.syntax;

import fan.language.source.Comments;
import fan.language.source.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An item of a file, of a program's body or of its {@code where}, as it is written. */
public sealed interface Declaration {
  Span span();

  Comments comments();

  /** {@code pattern = value}; with parameters it defines a function, and the target is a name. */
  record Equation(Target target, List<Target> parameters, Term value, Comments comments, Span span)
      implements Declaration {}

  /**
   * {@code extern f : T -> U cost 40 = "com.acme.Sorts.merge"}.
   *
   * @param method the text between the quotes, and its place
   */
  record Extern(
      Target.Name name,
      TypeTerm type,
      @Nullable Term cost,
      Term.@Nullable Name method,
      Comments comments,
      Span span)
      implements Declaration {}

  /** {@code assume distributes f g}. The checker judges the law's name and the count. */
  record Assume(Term.Name law, List<Term.Name> functions, Comments comments, Span span)
      implements Declaration {}

  /** {@code import "path"}; the file is null when it could not be read, which has been reported. */
  record Import(String path, @Nullable SourceFile file, Comments comments, Span span)
      implements Declaration {}

  /** A header, its equations and its {@code where}. */
  record Program(
      Target.Name name,
      List<Ports> inputs,
      List<Ports> outputs,
      List<Equation> body,
      List<Declaration> where,
      Comments comments,
      Span span)
      implements Declaration {}

  /** {@code a, b : T} in a header. */
  record Ports(List<Target.Name> names, TypeTerm type) {}
}
