package fan.cost;

import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.syntax.TypeTerm;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which names in a program's text are sizes, and of arrays of how many dimensions: those in its
 * header, and those that a {@code copy} or an {@code iota} is counted by.
 */
final class SizeRanks {
  /** A search asks about one text thousands of times. */
  private static volatile @Nullable SizeRanks latest;

  private final Declaration.Program written;
  private final Map<String, Integer> inHeader;
  private final Map<String, Integer> ranks = new HashMap<>();
  private final Map<String, Term> definitions = new HashMap<>();

  @SuppressWarnings("ReferenceEquality")
  static SizeRanks of(Declaration.Program written) {
    SizeRanks known = latest;
    if (known == null || known.written != written) {
      known = new SizeRanks(written);
      latest = known;
    }
    return known;
  }

  private SizeRanks(Declaration.Program written) {
    this.written = written;
    written.inputs().forEach(ports -> noteType(ports.type(), 0));
    written.outputs().forEach(ports -> noteType(ports.type(), 0));
    this.inHeader = Map.copyOf(ranks);
    List<Declaration.Equation> equations = new ArrayList<>(written.body());
    for (Declaration each : written.where()) {
      if (each instanceof Declaration.Equation equation) {
        equations.add(equation);
      }
    }
    for (Declaration.Equation equation : equations) {
      if (equation.parameters().isEmpty() && equation.target() instanceof Target.Name name) {
        definitions.put(name.text(), equation.value());
      }
    }
    equations.forEach(equation -> noteCounts(equation.value()));
  }

  /** By name. */
  Map<String, Integer> inHeader() {
    return inHeader;
  }

  /** 0 for what is not a size. */
  int rankOf(String name) {
    return inHeader.getOrDefault(name, ranks.getOrDefault(name, 0));
  }

  /** Returns the dimensions that the type has, given those around it. */
  private int noteType(TypeTerm type, int around) {
    if (type instanceof TypeTerm.Array array) {
      int rank = noteType(array.element(), around + array.sizes().size());
      array.sizes().forEach(size -> noteSize(size, rank));
      return rank;
    }
    return type instanceof TypeTerm.Tuple tuple
        ? tuple.components().stream().mapToInt(each -> noteType(each, around)).max().orElse(around)
        : around;
  }

  private void noteSize(Term size, int rank) {
    switch (size) {
      case Term.Name name -> {
        ranks.merge(name.text(), rank, Math::max);
        Term definition = definitions.remove(name.text());
        if (definition != null) {
          noteSize(definition, rank);
        }
      }
      case Term.Tuple axes -> axes.components().forEach(each -> noteSize(each, rank + 1));
      case Term.Infix(Term.Name operator, Term left, Term right, _) -> {
        switch (operator.text()) {
          case "+", "-" -> List.of(left, right).forEach(each -> noteSize(each, rank));
          case "*" -> List.of(left, right).forEach(each -> noteSize(each, rank + 1));
          case "div" -> noteSize(left, rank);
          default -> {}
        }
      }
      default -> {}
    }
  }

  private void noteCounts(Term term) {
    if (term instanceof Term.Apply(Term.Name function, List<Term> arguments, _)
        && (function.text().equals("iota") || function.text().equals("copy"))) {
      noteSize(arguments.getFirst(), 1);
    }
    partsOf(term).forEach(this::noteCounts);
  }

  private static Stream<Term> partsOf(Term term) {
    return switch (term) {
      case Term.Tuple each -> each.components().stream();
      case Term.Elements each -> each.elements().stream();
      case Term.Index each -> Stream.of(each.array(), each.index());
      case Term.Apply each -> Stream.concat(Stream.of(each.function()), each.arguments().stream());
      case Term.Infix each -> Stream.of(each.left(), each.right());
      case Term.Negate each -> Stream.of(each.operand());
      case Term.Section each -> Stream.of(each.operand());
      case Term.Lambda each -> Stream.of(each.body());
      case Term.Let each -> Stream.of(each.equation().value(), each.body());
      case Term.If each -> Stream.of(each.condition(), each.whenTrue(), each.whenFalse());
      default -> Stream.empty();
    };
  }
}
