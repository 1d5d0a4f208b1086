package fan.language.print;

import fan.language.parse.Fixity;
import fan.language.print.Symbols.Origin;
import fan.language.source.Comments;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.tree.Assumption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes each assumption where its functions are in scope, once for each form that they have. */
final class Assumes {
  private record Claim(String law, List<Origin> subjects) {}

  private record Place(Comments comments, Span span) {}

  private final Symbols symbols;
  private final Map<Claim, Place> claims = new LinkedHashMap<>();

  Assumes(List<Assumption> checked, List<Declaration.Assume> written, Symbols symbols) {
    this.symbols = symbols;
    for (Declaration.Assume assume : written) {
      List<Origin> subjects =
          assume.functions().stream().map(name -> symbols.labelled(name.text()).origin).toList();
      add(new Claim(assume.law().text(), subjects), assume.comments(), assume.span());
    }
    for (Assumption assumption : checked) {
      List<Origin> subjects = assumption.subjects().stream().map(Assumes::originOf).toList();
      add(
          new Claim(assumption.law().spelling(), subjects),
          assumption.comments(),
          assumption.span());
    }
  }

  /** The file, which has no assumptions yet, with those whose functions are still in it. */
  List<Declaration> placedIn(List<Declaration> file) {
    if (claims.isEmpty()) {
      return file;
    }
    Map<Origin, List<String>> topLevel = labelsIn(file.stream());
    Map<Claim, Place> unplaced = new LinkedHashMap<>(claims);
    List<Declaration> definitions = new ArrayList<>();
    List<Declaration> programs = new ArrayList<>();
    for (Declaration declaration : file) {
      if (declaration instanceof Declaration.Program program) {
        programs.add(withOwnClaims(program, topLevel, unplaced));
      } else {
        definitions.add(declaration);
      }
    }
    unplaced.forEach((claim, place) -> definitions.addAll(lines(claim, place, Map.of(), topLevel)));
    definitions.addAll(programs);
    return definitions;
  }

  private Declaration withOwnClaims(
      Declaration.Program program, Map<Origin, List<String>> topLevel, Map<Claim, Place> unplaced) {
    Map<Origin, List<String>> local =
        labelsIn(Stream.concat(program.where().stream(), program.body().stream()));
    List<Declaration> where = new ArrayList<>(program.where());
    claims.forEach((claim, place) -> {
      if (claim.subjects.stream().anyMatch(local::containsKey)) {
        where.addAll(lines(claim, place, local, topLevel));
        unplaced.remove(claim);
      }
    });
    return ScopeWalk.withParts(program, program.body(), where);
  }

  private List<Declaration> lines(
      Claim claim, Place place, Map<Origin, List<String>> local, Map<Origin, List<String>> outer) {
    List<List<Term.Name>> choices = List.of(List.of());
    for (Origin subject : claim.subjects) {
      List<String> labels =
          subject.span() == null
              ? List.of(builtIn(subject.name()))
              : local.getOrDefault(subject, outer.getOrDefault(subject, List.of()));
      List<List<Term.Name>> longer = new ArrayList<>();
      for (List<Term.Name> chosen : choices) {
        for (String label : labels) {
          longer.add(
              Stream.concat(chosen.stream(), Stream.of(new Term.Name(label, place.span))).toList());
        }
      }
      choices = longer;
    }
    List<Declaration> lines = new ArrayList<>();
    for (List<Term.Name> functions : choices) {
      Comments comments = lines.isEmpty() ? place.comments : Comments.NONE;
      Term.Name law = new Term.Name(claim.law, place.span);
      lines.add(new Declaration.Assume(law, functions, comments, place.span));
    }
    return lines;
  }

  private void add(Claim claim, Comments comments, Span span) {
    claims.putIfAbsent(claim, new Place(comments, span));
  }

  private String builtIn(String name) {
    return Fixity.isOperator(name) ? name : symbols.builtIn(name).label;
  }

  private Map<Origin, List<String>> labelsIn(Stream<Declaration> declarations) {
    Map<Origin, List<String>> labels = new HashMap<>();
    declarations
        .flatMap(declaration -> Symbols.namesOf(declaration).stream())
        .map(Target.Name::text)
        .forEach(label ->
            labels
                .computeIfAbsent(symbols.labelled(label).origin, _ -> new ArrayList<>())
                .add(label));
    return labels;
  }

  private static Origin originOf(Assumption.Subject subject) {
    return new Origin(
        subject.name(), subject instanceof Assumption.Defined defined ? defined.span() : null);
  }
}
