package fan.language.print;

import static java.util.stream.Collectors.toSet;

import fan.language.print.Symbols.Origin;
import fan.language.print.Symbols.Symbol;
import fan.language.source.Source;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Puts back what the user wrote and the entry never used, which is not in the tree. What that needs
 * comes with it as it was written, since a rewrite holds only at the type where it was made.
 */
final class Leftovers {
  private final Symbols symbols;
  private final UnusedFunctions unusedFunctions;

  Leftovers(Symbols symbols, UnusedFunctions unusedFunctions) {
    this.symbols = symbols;
    this.unusedFunctions = unusedFunctions;
  }

  List<Declaration> inFile(
      List<Declaration> live, List<Declaration> written, Origin entry, Source own) {
    List<String> start =
        labelsOf(written).filter(label -> symbols.labelled(label).origin.equals(entry)).toList();
    Set<String> used = labelsOf(Uses.reached(written, start)).collect(toSet());
    List<Declaration> owned =
        written.stream().filter(each -> each.span().source().equals(own)).toList();
    Stream<String> unused = labelsOf(owned).filter(label -> !used.contains(label));
    Stream<String> needed = live.stream().flatMap(each -> Uses.in(each).stream());
    return together(live, written, Stream.concat(unused, needed).toList());
  }

  Declaration.Program inProgram(Declaration.Program live, Declaration.Program written) {
    List<Declaration> all =
        Stream.concat(written.where().stream(), written.body().stream()).toList();
    List<Declaration.Equation> functions =
        written.body().stream().filter(unusedFunctions::definesFunction).toList();
    List<String> start =
        written.body().stream()
            .filter(equation -> !unusedFunctions.definesFunction(equation))
            .flatMap(equation -> Uses.in(equation).stream())
            .toList();
    Set<String> used = labelsOf(Uses.reached(all, start)).collect(toSet());
    List<Declaration.Equation> body = new ArrayList<>(live.body());
    Set<String> wanted = new HashSet<>();
    Relinking relinking = new Relinking(live.body(), written.body());
    for (Declaration.Equation function : functions) {
      if (labelsOf(List.of(function)).anyMatch(used::contains) || relinking.has(function)) {
        continue;
      }
      if (relinking.admit(function)) {
        body.add((Declaration.Equation) relinking.withContent(function));
        wanted.addAll(Uses.in(function));
      } else {
        unusedFunctions.giveUp(function);
      }
    }
    labelsOf(written.where()).filter(label -> !used.contains(label)).forEach(wanted::add);
    // An output that `where` defines has one label, so the tree's definition serves for both.
    Set<String> defined = labelsOf(live.where()).collect(toSet());
    List<Declaration> where =
        written.where().stream()
            .filter(each -> labelsOf(List.of(each)).noneMatch(defined::contains))
            .toList();
    return ScopeWalk.withParts(live, body, together(live.where(), where, List.copyOf(wanted)));
  }

  /** In the order of the text, with what rules have added at the end. */
  private List<Declaration> together(
      List<Declaration> live, List<Declaration> written, List<String> wanted) {
    Map<Origin, Integer> places = new HashMap<>();
    labelsOf(written).forEach(label -> places.put(symbols.labelled(label).origin, places.size()));
    Comparator<Declaration> byPlace =
        Comparator.comparingInt(each -> {
          Symbol defined = symbols.definedBy(each);
          return defined == null ? 0 : places.getOrDefault(defined.origin, places.size());
        });
    return Stream.concat(Uses.reached(written, wanted).stream(), live.stream())
        .sorted(byPlace)
        .toList();
  }

  private static Stream<String> labelsOf(List<? extends Declaration> declarations) {
    return declarations.stream().flatMap(d -> Symbols.namesOf(d).stream()).map(Target.Name::text);
  }

  /**
   * Makes an unused function of the body read the tree's equations in place of the written ones.
   */
  private final class Relinking extends ScopeWalk {
    private final Map<Origin, String> live = new HashMap<>();
    private final Set<String> written;

    Relinking(List<Declaration.Equation> liveBody, List<Declaration.Equation> writtenBody) {
      labelsOf(liveBody).forEach(label -> live.putIfAbsent(originOf(label), label));
      written = labelsOf(writtenBody).collect(toSet());
    }

    boolean has(Declaration.Equation function) {
      return live.containsKey(originOf(function.target().names().getFirst().text()));
    }

    /** False if a rewrite took away an equation that it reads. */
    boolean admit(Declaration.Equation function) {
      String own = function.target().names().getFirst().text();
      return Uses.in(function).stream()
              .filter(label -> written.contains(label) && !label.equals(own))
              .allMatch(label -> live.containsKey(originOf(label)))
          && live.putIfAbsent(originOf(own), own) == null;
    }

    @Override
    String bind(Target.Name name) {
      return name.text();
    }

    @Override
    String use(Term.Name name) {
      String label = name.text();
      return written.contains(label) ? live.getOrDefault(originOf(label), label) : label;
    }

    private Origin originOf(String label) {
      return symbols.labelled(label).origin;
    }
  }
}
