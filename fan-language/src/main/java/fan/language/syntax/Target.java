package fan.language.syntax;

import fan.language.source.Span;
import java.util.List;

/** A pattern as it is written. */
public sealed interface Target {
  Span span();

  /** The names that it binds, from left to right. */
  default List<Name> names() {
    return switch (this) {
      case Name name -> List.of(name);
      case Wildcard _ -> List.of();
      case Tuple tuple -> tuple.components().stream().flatMap(c -> c.names().stream()).toList();
    };
  }

  /** Binds the whole value. */
  record Name(String text, Span span) implements Target {}

  /** {@code _}. */
  record Wildcard(Span span) implements Target {}

  /** Two or more components. */
  record Tuple(List<Target> components, Span span) implements Target {}
}
