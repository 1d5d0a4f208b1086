package fan.language.parse;

import fan.language.source.Diagnostics;
import fan.language.source.FanException;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.SourceFile;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Reads one item into a declaration. An item with a fault is reported, and still defines its names,
 * as {@link Term.Invalid}, so that their uses bring no further errors.
 */
final class ItemReader {
  private final Recognizer recognizer = new Recognizer();
  private final Map<Span, SourceFile> imported;
  private final Diagnostics diagnostics;

  /** The imported files are given by the place of their quoted paths. */
  ItemReader(Map<Span, SourceFile> imported, Diagnostics diagnostics) {
    this.imported = imported;
    this.diagnostics = diagnostics;
  }

  /** A header gives a program with nothing in it yet. */
  Optional<Declaration> read(Item item) {
    TermBuilder terms = new TermBuilder(recognizer);
    try {
      return Optional.of(
          switch (item.kind()) {
            case EQUATION ->
                terms.equation(
                    recognizer.read(item.tokens(), FanParser::wholeEquation).equation(),
                    item.comments());
            case HEADER -> header(item, terms);
            case IMPORT -> importOf(item, terms);
            case EXTERN -> extern(item, terms);
            case ASSUMPTION -> assumption(item, terms);
            case WHERE ->
                throw new FanException(
                    item.span(),
                    "`where` comes once in a program, after its equations; take this one out, or"
                        + " use `let` for a function's own definitions");
          });
    } catch (FanException e) {
      e.diagnostics().forEach(diagnostics::add);
      return placeholder(item);
    }
  }

  Term term(List<Lexeme> tokens, Span region) {
    try {
      if (tokens.isEmpty()) {
        throw new FanException(region, "a value is missing here; add one");
      }
      return new TermBuilder(recognizer).term(recognizer.read(tokens, FanParser::wholeTerm).term());
    } catch (FanException e) {
      e.diagnostics().forEach(diagnostics::add);
      return new Term.Invalid(region);
    }
  }

  private Declaration header(Item item, TermBuilder terms) {
    FanParser.WholeHeaderContext rule = recognizer.read(item.tokens(), FanParser::wholeHeader);
    List<Declaration.Ports> inputs = new ArrayList<>();
    List<Declaration.Ports> outputs = new ArrayList<>();
    for (FanParser.PortsContext ports : rule.ports()) {
      boolean input = ports.IN() != null;
      if (input && !outputs.isEmpty()) {
        throw new FanException(
            terms.span(ports.IN()), "the inputs come first; move these before `out`");
      }
      if (ports.direction == null && inputs.isEmpty() && outputs.isEmpty()) {
        diagnostics.error(
            recognizer.span(ports.start), "the inputs start with the word `in`; add it here");
      }
      List<Target.Name> names = ports.NAME().stream().map(terms::name).toList();
      boolean output = ports.OUT() != null || !outputs.isEmpty();
      (output ? outputs : inputs).add(new Declaration.Ports(names, terms.type(ports.type())));
    }
    if (outputs.isEmpty()) {
      throw new FanException(
          item.span(), "this program has no output; put `out` before one, as in `out y : Int`");
    }
    return new Declaration.Program(
        terms.name(rule.NAME()),
        List.copyOf(inputs),
        List.copyOf(outputs),
        List.of(),
        List.of(),
        item.comments(),
        item.span());
  }

  private Declaration importOf(Item item, TermBuilder terms) {
    Span quoted = terms.span(recognizer.read(item.tokens(), FanParser::wholeImport).STRING());
    return new Declaration.Import(
        unquoted(quoted), imported.get(quoted), item.comments(), item.span());
  }

  static String unquoted(Span quoted) {
    return quoted.source().text().substring(quoted.start() + 1, quoted.end() - 1);
  }

  private Declaration extern(Item item, TermBuilder terms) {
    FanParser.WholeExternContext rule = recognizer.read(item.tokens(), FanParser::wholeExtern);
    if (rule.cost().size() > 1) {
      throw new FanException(
          recognizer.span(rule.cost(1)), "the cost is given twice; take one out");
    }
    Term cost = rule.cost().isEmpty() ? null : terms.cost(rule.cost(0));
    Span quoted = rule.STRING() == null ? null : terms.span(rule.STRING());
    Term.Name method = quoted == null ? null : new Term.Name(unquoted(quoted), quoted);
    return new Declaration.Extern(
        terms.name(rule.NAME()),
        terms.type(rule.type()),
        cost,
        method,
        item.comments(),
        item.span());
  }

  private Declaration assumption(Item item, TermBuilder terms) {
    FanParser.WholeAssumptionContext rule =
        recognizer.read(item.tokens(), FanParser::wholeAssumption);
    List<Term.Name> functions = new ArrayList<>();
    for (FanParser.SubjectContext subject : rule.subject()) {
      functions.add(
          subject.NAME() == null
              ? terms.operator(subject.operator())
              : nameAt(terms.span(subject.NAME())));
    }
    return new Declaration.Assume(
        nameAt(terms.span(rule.NAME())), List.copyOf(functions), item.comments(), item.span());
  }

  private static Term.Name nameAt(Span span) {
    return new Term.Name(span.text(), span);
  }

  private static Optional<Declaration> placeholder(Item item) {
    Span span = item.span();
    if (item.kind() == Item.Kind.IMPORT) {
      return Optional.of(new Declaration.Import("", null, item.comments(), span));
    }
    List<Target> names =
        definedBy(item).stream()
            .<Target>map(name -> new Target.Name(Fixity.usualSpelling(name.text()), name.span()))
            .toList();
    if (names.isEmpty()) {
      return Optional.empty();
    }
    Target target = names.size() == 1 ? names.getFirst() : new Target.Tuple(names, span);
    return Optional.of(
        new Declaration.Equation(target, List.of(), new Term.Invalid(span), item.comments(), span));
  }

  private static List<Lexeme> definedBy(Item item) {
    List<Lexeme> left =
        item.tokens().stream().takeWhile(token -> !token.is(FanParser.EQUALS)).toList();
    boolean fragment = left.size() == item.tokens().size() && !item.first().startsLine();
    if (item.kind() == Item.Kind.ASSUMPTION || (item.kind() == Item.Kind.EQUATION && fragment)) {
      return List.of();
    }
    List<Lexeme> infix = left.stream().filter(token -> token.is(FanParser.BACKQUOTED)).toList();
    List<Lexeme> names = left.stream().filter(token -> token.is(FanParser.NAME)).toList();
    if (!infix.isEmpty() && left.size() < item.tokens().size()) {
      return List.of(infix.getFirst());
    }
    boolean tuple =
        item.kind() == Item.Kind.EQUATION
            && left.size() > 1
            && (item.first().is(FanParser.OPEN) || left.get(1).is(FanParser.COMMA));
    return tuple ? names : names.stream().limit(1).toList();
  }
}
