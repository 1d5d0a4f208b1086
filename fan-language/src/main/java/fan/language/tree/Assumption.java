package fan.language.tree;

import fan.language.source.Comments;
import fan.language.source.Span;
import java.util.List;

/** A law that the user vouches for, at every type at which its functions are used. */
public record Assumption(Law law, List<Subject> subjects, Comments comments, Span span) {

  public Assumption {
    subjects = List.copyOf(subjects);
  }

  /** An operator that an assumption names. */
  public sealed interface Subject {
    String name();
  }

  /** A definition, known by its name and place, which all its instances and copies share. */
  public record Defined(String name, Span span) implements Subject {
    public static Defined of(Binder binder) {
      return new Defined(binder.name(), binder.span());
    }
  }

  /** A built-in, as in {@code assume distributes f max}. */
  public record BuiltIn(ScalarOp op) implements Subject {
    @Override
    public String name() {
      return op.spelling();
    }
  }
}
