package fan.language.print;

import static java.util.stream.Collectors.toCollection;

import fan.language.print.Symbols.Rank;
import fan.language.print.Symbols.Symbol;
import fan.language.source.Comments;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Replaces labels by names. Each variable keeps its own unless it would hide one that is in use or
 * be defined twice; then the one of lower rank gets a name that nothing else in the file has.
 */
final class Naming extends ScopeWalk {
  private record Visible(Symbol symbol, int depth) {}

  private final Symbols symbols;
  private final Map<String, Deque<Visible>> visible = new HashMap<>();
  private final Deque<List<Deque<Visible>>> scopes = new ArrayDeque<>();
  private final Map<Symbol, String> renamed = new LinkedHashMap<>();
  private final Map<String, Integer> suffixes = new HashMap<>();
  private final Set<String> taken;

  private Naming(Symbols symbols) {
    this.symbols = symbols;
    this.taken =
        symbols.all().stream().map(each -> each.origin.name()).collect(toCollection(HashSet::new));
    scopes.push(new ArrayList<>());
  }

  static List<Declaration> of(List<Declaration> file, Symbols symbols) {
    Naming naming = new Naming(symbols);
    naming.definitions(file);
    List<Declaration> named = naming.aliases(file.getLast().span());
    named.addAll(naming.chosen().definitions(file));
    return named;
  }

  static Term of(Term term, Symbols symbols) {
    Naming naming = new Naming(symbols);
    naming.term(term);
    return naming.chosen().term(term);
  }

  /** An input may hide a built-in that a rule needs, which then gets a second name at the top. */
  private List<Declaration> aliases(Span span) {
    List<Declaration> aliases = new ArrayList<>();
    Span nowhere = new Span(span.source(), 0, 0);
    renamed.forEach((symbol, name) -> {
      if (symbol.rank == Rank.BUILT_IN) {
        Term builtIn = new Term.Name(symbol.origin.name(), nowhere);
        Target alias = new Target.Name(name, nowhere);
        aliases.add(new Declaration.Equation(alias, List.of(), builtIn, Comments.NONE, nowhere));
      }
    });
    return aliases;
  }

  private ScopeWalk chosen() {
    return new ScopeWalk() {
      @Override
      String bind(Target.Name name) {
        return nameOf(name.text());
      }

      @Override
      String use(Term.Name name) {
        return nameOf(name.text());
      }
    };
  }

  private String nameOf(String label) {
    Symbol symbol = symbols.labelled(label);
    return renamed.getOrDefault(symbol, symbol.origin.name());
  }

  @Override
  String bind(Target.Name name) {
    bindFixed(name.text());
    return name.text();
  }

  @Override
  void bindFixed(String label) {
    Symbol symbol = symbols.labelled(label);
    Deque<Visible> namesakes = namesakesOf(symbol);
    for (Visible other : namesakes) {
      if (other.depth < scopes.size()) {
        break;
      }
      separate(other.symbol, symbol);
    }
    if (!renamed.containsKey(symbol)) {
      namesakes.push(new Visible(symbol, scopes.size()));
      scopes.element().add(namesakes);
    }
  }

  @Override
  String use(Term.Name name) {
    Symbol symbol = symbols.labelled(name.text());
    for (Visible inner : namesakesOf(symbol)) {
      if (inner.symbol.equals(symbol) || isSettled(symbol)) {
        break;
      }
      separate(symbol, inner.symbol);
    }
    return name.text();
  }

  @Override
  void enter() {
    scopes.push(new ArrayList<>());
  }

  @Override
  void leave() {
    scopes.pop().forEach(Deque::pop);
  }

  private Deque<Visible> namesakesOf(Symbol symbol) {
    return visible.computeIfAbsent(symbol.origin.name(), _ -> new ArrayDeque<>());
  }

  /** A built-in with a second name still needs its first, where that is given. */
  private boolean isSettled(Symbol symbol) {
    return renamed.containsKey(symbol) && symbol.rank != Rank.BUILT_IN;
  }

  private void separate(Symbol earlier, Symbol later) {
    if (!isSettled(earlier) && !isSettled(later)) {
      Symbol loser = earlier.rank.compareTo(later.rank) < 0 ? earlier : later;
      renamed.computeIfAbsent(loser, _ -> freshName(loser.origin.name()));
    }
  }

  /** {@code t2}, {@code t3}; and after a digit {@code op1'}, {@code op1_3}. */
  private String freshName(String wish) {
    String stem = wish.replace("#", "");
    boolean numbered = Character.isDigit(stem.charAt(stem.length() - 1));
    boolean dotted = stem.contains(".") || stem.contains("-");
    while (true) {
      int count = suffixes.merge(stem, 1, Integer::sum) + 1;
      String suffix = !numbered ? "" + count : count == 2 && !dotted ? "'" : "_" + count;
      if (taken.add(stem + suffix)) {
        return stem + suffix;
      }
    }
  }
}
