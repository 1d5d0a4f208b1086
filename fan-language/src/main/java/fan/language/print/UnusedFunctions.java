package fan.language.print;

import static java.util.stream.Collectors.toSet;

import fan.language.print.Symbols.Origin;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.tree.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the {@code let} functions that nothing uses, which are not in the tree. Each is taken out
 * of the written text, and put back around what is left of its body. A function whose body or whose
 * variables a rewrite has taken away becomes a comment.
 */
final class UnusedFunctions {
  /** A function, and the text in which it can be seen. */
  private record Unused(Declaration.Equation function, Span body) {}

  private final Program program;
  private final Symbols symbols;
  private final Map<Integer, Unused> byStart = new TreeMap<>();
  private final Set<Span> homeless = new TreeSet<>(Comparator.comparingInt(Span::start));

  UnusedFunctions(Program program, Symbols symbols) {
    this.program = program;
    this.symbols = symbols;
  }

  boolean definesFunction(Declaration.Equation equation) {
    return !equation.parameters().isEmpty()
        || equation.value() instanceof Term.Lambda
        || program.writtenFunctions().contains(equation.span());
  }

  /** A written {@code let} without them. */
  Term takenOutOf(Term.Let first) {
    List<Declaration.Equation> equations = new ArrayList<>();
    Term rest = first;
    for (; rest instanceof Term.Let let; rest = let.body()) {
      equations.add(let.equation());
    }
    List<Declaration.Equation> values =
        equations.stream().filter(each -> !definesFunction(each)).toList();
    if (values.size() == equations.size() || !isOwn(first.span())) {
      return first;
    }
    Set<String> start = new HashSet<>(Uses.in(rest));
    values.forEach(equation -> start.addAll(Uses.in(equation)));
    Set<Span> used =
        Uses.reached(equations, start).stream().map(Declaration::span).collect(toSet());
    for (Declaration.Equation equation : equations.reversed()) {
      Span own = equation.span();
      if (used.contains(own) || !definesFunction(equation)) {
        rest = new Term.Let(equation, rest, first.span());
      } else {
        Span body = new Span(own.source(), own.end(), first.span().end());
        byStart.putIfAbsent(own.start(), new Unused(equation, body));
      }
    }
    return rest;
  }

  private boolean isOwn(Span span) {
    return span.source().equals(program.written().source());
  }

  List<Declaration> putBackIn(List<Declaration> file) {
    List<Declaration> whole = file;
    for (Unused unused : byStart.values()) {
      Placing search = new Placing(unused, -1);
      search.definitions(whole);
      if (search.places == 0) {
        giveUp(unused.function());
      } else {
        // A term is finished after those inside it, so the last place is an outermost one.
        whole = new Placing(unused, search.places).definitions(whole);
      }
    }
    return whole;
  }

  void giveUp(Declaration.Equation function) {
    if (isOwn(function.span())
        && homeless.stream().noneMatch(outer -> outer.contains(function.span()))) {
      homeless.add(function.span());
    }
  }

  /** For the end of the file. */
  List<String> comments() {
    List<String> lines = new ArrayList<>();
    for (Span function : homeless) {
      lines.add("-- Unused, and without a place since the program was rewritten:");
      function.text().lines().forEach(line -> lines.add("--   " + line.strip()));
    }
    return lines;
  }

  /** Counts the terms that a function could go around, and puts it around the chosen one. */
  private final class Placing extends ScopeWalk {
    private final Unused unused;
    private final int chosen;
    private final Set<String> reads;
    private final Deque<Map<Origin, String>> scopes = new ArrayDeque<>(List.of(new HashMap<>()));
    private int places;

    Placing(Unused unused, int chosen) {
      this.unused = unused;
      this.chosen = chosen;
      this.reads = Uses.in(unused.function());
      unused.function().target().names().forEach(own -> reads.remove(own.text()));
    }

    @Override
    String bind(Target.Name name) {
      bindFixed(name.text());
      return name.text();
    }

    @Override
    void bindFixed(String label) {
      scopes.element().putIfAbsent(symbols.labelled(label).origin, label);
    }

    @Override
    String use(Term.Name name) {
      return name.text();
    }

    @Override
    void enter() {
      scopes.push(new HashMap<>());
    }

    @Override
    void leave() {
      scopes.pop();
    }

    /** What the printed text calls a written variable here. */
    private @Nullable String visible(String written) {
      Symbols.Symbol symbol = symbols.labelled(written);
      return symbol.rank == Symbols.Rank.BUILT_IN
          ? written
          : scopes.stream()
              .map(scope -> scope.get(symbol.origin))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse(null);
    }

    @Override
    Term copied(Term term) {
      if (!unused.body().contains(term.span())
          || reads.stream().anyMatch(label -> visible(label) == null)
          || ++places != chosen) {
        return term;
      }
      Declaration relinked =
          new ScopeWalk() {
            @Override
            String bind(Target.Name name) {
              return name.text();
            }

            @Override
            String use(Term.Name name) {
              return reads.contains(name.text())
                  ? Objects.requireNonNull(visible(name.text()))
                  : name.text();
            }
          }.withContent(unused.function());
      return new Term.Let((Declaration.Equation) relinked, term, unused.function().span());
    }
  }
}
