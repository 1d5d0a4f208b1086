package fan.language.print;

import fan.language.print.Symbols.Rank;
import fan.language.source.Source;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.SourceFile;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The user's file and its imports as they were written, with labels in place of names. */
final class Written {
  private final Symbols symbols;
  private final UnusedFunctions unused;
  private final Map<Source, Map<String, String>> topLevels = new HashMap<>();
  private final List<Declaration> declarations = new ArrayList<>();
  private final Map<Span, Declaration.Extern> externs = new HashMap<>();
  private final List<Declaration.Assume> assumptions = new ArrayList<>();

  Written(SourceFile file, Symbols symbols, UnusedFunctions unused) {
    this.symbols = symbols;
    this.unused = unused;
    topLevelOf(file);
    for (Declaration declaration : declarations) {
      index(declaration);
      if (declaration instanceof Declaration.Program program) {
        program.where().forEach(this::index);
      }
    }
  }

  /** Those of every file, an imported one before its importer. */
  List<Declaration> declarations() {
    return declarations;
  }

  /** Those of every file and every {@code where}. */
  List<Declaration.Assume> assumptions() {
    return assumptions;
  }

  Declaration.Extern externNamedAt(Span name) {
    return Objects.requireNonNull(externs.get(name));
  }

  /** A copy of a program whose own variables have labels that no other copy has. */
  Declaration.Program copyOf(Declaration.Program program) {
    Map<String, String> topLevel = topLevels.getOrDefault(program.span().source(), Map.of());
    return (Declaration.Program) new Resolver(topLevel).withContent(program);
  }

  private void index(Declaration declaration) {
    if (declaration instanceof Declaration.Extern extern) {
      externs.put(extern.name().span(), extern);
      symbols.labelled(extern.name().text()).rank = Rank.EXTERN;
    } else if (declaration instanceof Declaration.Assume assume) {
      assumptions.add(assume);
    }
  }

  private Map<String, String> topLevelOf(SourceFile file) {
    Map<String, String> known = topLevels.get(file.source());
    if (known != null) {
      return known;
    }
    Map<String, String> topLevel = new HashMap<>();
    for (Declaration declaration : file.declarations()) {
      if (declaration instanceof Declaration.Import line && line.file() != null) {
        topLevel.putAll(topLevelOf(line.file()));
      }
    }
    declarations.addAll(new Resolver(topLevel).definitions(file.declarations()));
    topLevels.put(file.source(), topLevel);
    return topLevel;
  }

  /** Binds into the file's own table while it is in no inner scope. */
  private final class Resolver extends ScopeWalk {
    private final Deque<Map<String, String>> scopes = new ArrayDeque<>();

    Resolver(Map<String, String> topLevel) {
      scopes.push(topLevel);
    }

    @Override
    String bind(Target.Name name) {
      String label = symbols.fresh(name.text(), name.span(), Rank.WRITTEN).label;
      scopes.element().put(name.text(), label);
      return label;
    }

    @Override
    void bindFixed(String name) {
      scopes.element().put(name, name);
    }

    @Override
    String use(Term.Name name) {
      for (Map<String, String> scope : scopes) {
        String label = scope.get(name.text());
        if (label != null) {
          return label;
        }
      }
      return symbols.builtIn(name.text()).label;
    }

    @Override
    Term copied(Term term) {
      return term instanceof Term.Let let ? unused.takenOutOf(let) : term;
    }

    @Override
    void enter() {
      scopes.push(new HashMap<>());
    }

    @Override
    void leave() {
      scopes.pop();
    }
  }
}
