package fan.language.tree;

import fan.language.source.Span;
import fan.language.syntax.SourceFile;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A checked, immutable program, as one closed tree.
 *
 * <p>The root is a {@link Expr.Let} of definitions: the entry program and everything that it
 * reaches, from this file and its imports, once for each type that it is used at. The root's body
 * is the entry's variable. What the entry does not reach is in {@link #written} alone.
 */
public final class Program {
  private final Expr.Let root;
  private final List<Assumption> assumptions;
  private final SourceFile written;
  private final Set<Span> writtenFunctions;
  private volatile @Nullable Key key;
  private volatile @Nullable Scope scope;

  public Program(
      Expr.Let root, List<Assumption> assumptions, SourceFile written, Set<Span> writtenFunctions) {
    this.root = root;
    this.assumptions = List.copyOf(assumptions);
    this.written = written;
    this.writtenFunctions = writtenFunctions;
  }

  public Expr.Let root() {
    return root;
  }

  public List<Assumption> assumptions() {
    return assumptions;
  }

  /** The file as it was before any rewrite. */
  public SourceFile written() {
    return written;
  }

  /** The written equations that have no parameters and no lambda, and yet define functions. */
  public Set<Span> writtenFunctions() {
    return writtenFunctions;
  }

  public Program withRoot(Expr.Let changed) {
    return new Program(changed, assumptions, written, writtenFunctions);
  }

  public Program withAssumptions(List<Assumption> changed) {
    return new Program(root, changed, written, writtenFunctions);
  }

  /** The entry program's definition: a lambda around its contract, or the contract alone. */
  public Binding entry() {
    Pattern name = new Pattern.Name(((Expr.Variable) root.body()).binder());
    return root.bindings().stream()
        .filter(binding -> binding.pattern().equals(name))
        .findFirst()
        .orElseThrow();
  }

  public Expr.Contract contract() {
    Expr value = entry().value();
    return (Expr.Contract) (value instanceof Expr.Lambda lambda ? lambda.body() : value);
  }

  public Header header() {
    return contract().header();
  }

  public String name() {
    return header().name();
  }

  /** The entry's {@code where} and equations. */
  public Expr.Let body() {
    return (Expr.Let) contract().body();
  }

  /** Every binding in the program, by its variables. */
  public Scope scope() {
    Scope known = scope;
    if (known == null) {
      known = Scope.of(root, assumptions);
      scope = known;
    }
    return known;
  }

  /**
   * Equal for two programs that differ only in names, comments, notation and unused definitions.
   */
  public Key key() {
    Key known = key;
    if (known == null) {
      known = Key.of(List.of(root), scope());
      key = known;
    }
    return known;
  }
}
