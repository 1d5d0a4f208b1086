package fan.language.tree;

import java.util.List;
import java.util.function.UnaryOperator;

/** What a parameter or an equation binds. It always matches. */
public sealed interface Pattern {
  Type type();

  /** Binds the whole value. */
  record Name(Binder binder) implements Pattern {
    @Override
    public Type type() {
      return binder.type();
    }
  }

  /** {@code _}. */
  record Wildcard(Type type) implements Pattern {}

  /** Takes a tuple apart. */
  record Tuple(List<Pattern> components) implements Pattern {
    public Tuple {
      components = List.copyOf(components);
    }

    @Override
    public Type type() {
      return new Type.Tuple(components.stream().map(Pattern::type).toList());
    }
  }

  /** Its variables, from left to right. */
  default List<Binder> binders() {
    return switch (this) {
      case Name name -> List.of(name.binder());
      case Wildcard _ -> List.of();
      case Tuple tuple -> tuple.components().stream().flatMap(c -> c.binders().stream()).toList();
    };
  }

  default Pattern rename(UnaryOperator<Binder> renaming) {
    return switch (this) {
      case Name name -> new Name(renaming.apply(name.binder()));
      case Wildcard _ -> this;
      case Tuple tuple ->
          new Tuple(tuple.components().stream().map(c -> c.rename(renaming)).toList());
    };
  }
}
