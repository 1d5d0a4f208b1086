package fan.language.print;

import fan.language.print.Symbols.Origin;
import fan.language.print.Symbols.Symbol;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Prints once the instances of a definition that read alike. All of them start as one class, and a
 * class is split until its members have the same text, given the classes of what they use.
 */
final class Instances {
  private record Member(Symbol symbol, Declaration declaration) {}

  private final List<Declaration> file;
  private final Symbols symbols;
  private final Map<Symbol, Symbol> leaders = new HashMap<>();
  private List<List<Member>> classes = new ArrayList<>();

  Instances(List<Declaration> file, Symbols symbols) {
    this.file = file;
    this.symbols = symbols;
    new Merging() {
      @Override
      void copied(List<? extends Declaration> siblings) {
        addClasses(siblings);
      }
    }.definitions(file);
    int count;
    do {
      count = classes.size();
      for (List<Member> members : classes) {
        members.forEach(member -> leaders.put(member.symbol, members.getFirst().symbol));
      }
      classes = classes.stream().flatMap(members -> split(members).stream()).toList();
    } while (classes.size() > count);
  }

  Symbol printedAs(Symbol symbol) {
    return leaders.getOrDefault(symbol, symbol);
  }

  List<Declaration> merged() {
    return new Merging().definitions(file);
  }

  private void addClasses(List<? extends Declaration> siblings) {
    Map<Origin, List<Member>> families = new LinkedHashMap<>();
    Set<List<Object>> seen = new HashSet<>();
    for (Declaration declaration : siblings) {
      for (Target.Name name : Symbols.namesOf(declaration)) {
        Symbol symbol = symbols.labelled(name.text());
        // Two copies at one type are two functions, and would come back as one.
        boolean first = seen.add(Arrays.asList(symbol.origin, symbol.instanceType));
        if (first && (symbol.instanceType != null || symbol.rank != Symbols.Rank.INVENTED)) {
          families
              .computeIfAbsent(symbol.origin, _ -> new ArrayList<>())
              .add(new Member(symbol, declaration));
        }
      }
    }
    families.values().stream().filter(members -> members.size() > 1).forEach(classes::add);
  }

  private Collection<List<Member>> split(List<Member> members) {
    Map<String, List<Member>> alike = new LinkedHashMap<>();
    for (Member member : members) {
      String text = members.size() == 1 ? "" : new Signature().of(member.declaration);
      alike.computeIfAbsent(text, _ -> new ArrayList<>()).add(member);
    }
    return alike.values();
  }

  /** Leaves one definition of each class, and makes all uses name that one. */
  private class Merging extends ScopeWalk {
    @Override
    String bind(Target.Name name) {
      return leaderOf(name.text());
    }

    @Override
    String use(Term.Name name) {
      return leaderOf(name.text());
    }

    @Override
    boolean keeps(Declaration declaration) {
      Symbol defined = symbols.definedBy(declaration);
      return defined == null
          ? declaration instanceof Declaration.Equation
          : printedAs(defined).equals(defined);
    }

    private String leaderOf(String label) {
      return printedAs(symbols.labelled(label)).label;
    }
  }

  /** A definition's text, with its own variables numbered and each call written in one way. */
  private final class Signature extends Merging {
    private final Map<String, String> numbers = new HashMap<>();

    String of(Declaration declaration) {
      Declaration copy = withContent(declare(declaration, Set.of()));
      return FileLayout.of(List.of(copy), List.of(), false);
    }

    @Override
    String bind(Target.Name name) {
      return numbers.computeIfAbsent(super.bind(name), _ -> "#" + numbers.size());
    }

    @Override
    String use(Term.Name name) {
      String label = super.use(name);
      return numbers.getOrDefault(label, label);
    }

    @Override
    Term copied(Term term) {
      return switch (term) {
        case Term.Infix e -> new Term.Apply(e.operator(), List.of(e.left(), e.right()), e.span());
        case Term.Apply e
            when e.arguments().size() == 1
                && e.arguments().getFirst() instanceof Term.Tuple tuple ->
            new Term.Apply(e.function(), tuple.components(), e.span());
        default -> term;
      };
    }
  }
}
