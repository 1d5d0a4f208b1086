package fan.language.print;

import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.tree.Binder;
import fan.language.tree.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The variables of a text whose names are not yet chosen. Until {@link Naming} has run, syntax
 * records hold each variable's unique label in place of a name. A header's names are their own.
 */
final class Symbols {
  /** Of two variables that cannot share a name, the later rank keeps it. */
  enum Rank {
    INVENTED,
    IMPORTED,
    WRITTEN,
    EXTERN,
    ENTRY,
    BUILT_IN,
    HEADER
  }

  /** A name and its place, which all instances of a definition share. A built-in has no place. */
  record Origin(String name, @Nullable Span span) {}

  /** One variable. Only an instance of a definition in the tree has a type here. */
  static final class Symbol {
    final String label;
    final Origin origin;
    Rank rank;
    @Nullable Type instanceType;

    private Symbol(String label, Origin origin, Rank rank) {
      this.label = label;
      this.origin = origin;
      this.rank = rank;
    }
  }

  private final Map<String, Symbol> byLabel = new LinkedHashMap<>();
  private final Map<Binder, Symbol> byBinder = new HashMap<>();

  /** Whether the name stands in the user's text, and does not come from a rule or a shorthand. */
  static boolean isWritten(Binder binder) {
    Span span = binder.span();
    return !binder.isGenerated()
        && span.end() - span.start() <= binder.name().length() + "``".length()
        && span.text().replace("`", "").equals(binder.name());
  }

  static List<Target.Name> namesOf(Declaration declaration) {
    return switch (declaration) {
      case Declaration.Equation equation -> equation.target().names();
      case Declaration.Extern extern -> List.of(extern.name());
      case Declaration.Program program -> List.of(program.name());
      case Declaration.Assume _, Declaration.Import _ -> List.of();
    };
  }

  Symbol fresh(String name, Span span, Rank rank) {
    return add(name + "@" + byLabel.size(), new Origin(name, span), rank);
  }

  Symbol of(Binder binder) {
    return byBinder.computeIfAbsent(
        binder,
        _ -> fresh(binder.name(), binder.span(), isWritten(binder) ? Rank.WRITTEN : Rank.INVENTED));
  }

  /** Makes a variable one of the header's: an input, a size or an output. */
  void fix(Binder binder, String name) {
    byBinder.put(binder, labelled(name));
  }

  Symbol builtIn(String name) {
    return add(name + "@", new Origin(name, null), Rank.BUILT_IN);
  }

  Symbol labelled(String label) {
    Symbol known = byLabel.get(label);
    return known != null ? known : add(label, new Origin(label, null), Rank.HEADER);
  }

  /** The first variable that a definition binds, if it binds any. */
  @Nullable Symbol definedBy(Declaration declaration) {
    List<Target.Name> names = namesOf(declaration);
    return names.isEmpty() ? null : labelled(names.getFirst().text());
  }

  Collection<Symbol> all() {
    return byLabel.values();
  }

  private Symbol add(String label, Origin origin, Rank rank) {
    return byLabel.computeIfAbsent(label, _ -> new Symbol(label, origin, rank));
  }
}
