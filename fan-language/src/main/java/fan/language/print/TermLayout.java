package fan.language.print;

import static fan.language.print.Doc.aligned;
import static fan.language.print.Doc.fill;
import static fan.language.print.Doc.gap;
import static fan.language.print.Doc.group;
import static fan.language.print.Doc.indented;
import static fan.language.print.Doc.text;
import static java.util.stream.Collectors.joining;

import fan.language.parse.Fixity;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.syntax.TypeTerm;
import fan.language.tree.Skeleton;
import java.util.ArrayList;
import java.util.List;

/** Lays out terms, equations and types, with no more brackets than they need. */
final class TermLayout {
  /** A longer chain is written as one {@code let}, which the parser need not nest. */
  private static final int LONGEST_LET_CHAIN = 50;

  private TermLayout() {}

  static String oneLine(Doc doc) {
    return doc.render(0, Integer.MAX_VALUE / 4);
  }

  static Doc term(Term term) {
    return term(term, Fixity.BLOCK);
  }

  /** The term in a place where anything looser than {@code loosest} needs brackets. */
  static Doc term(Term term, Fixity loosest) {
    Doc bare = bare(term);
    return fixity(term).isLooserThan(loosest) ? bracketed("(", bare, ")") : bare;
  }

  static Doc equation(Declaration.Equation equation) {
    return group(text(leftSide(equation) + " ="), indented(gap(), term(equation.value())));
  }

  static String type(TypeTerm type) {
    return switch (type) {
      case TypeTerm.Named named -> named.name();
      case TypeTerm.Tuple tuple ->
          tuple.components().stream().map(TermLayout::type).collect(joining(", ", "(", ")"));
      case TypeTerm.Array array -> {
        TypeTerm element = array.element();
        boolean simple = element instanceof TypeTerm.Named || element instanceof TypeTerm.Tuple;
        Doc sizes =
            array.sizes().size() == 1
                ? term(array.sizes().getFirst(), Fixity.ATOM)
                : list("(", array.sizes(), ")");
        yield "Array "
            + oneLine(sizes)
            + " "
            + (simple ? type(element) : "(" + type(element) + ")");
      }
      case TypeTerm.Function(TypeTerm parameter, TypeTerm result, var _) ->
          (parameter instanceof TypeTerm.Function ? "(" + type(parameter) + ")" : type(parameter))
              + " -> "
              + type(result);
    };
  }

  private static Fixity fixity(Term term) {
    return switch (term) {
      case Term.Lambda _, Term.Let _, Term.If _ -> Fixity.BLOCK;
      case Term.Infix infix -> Fixity.of(infix.operator().text());
      case Term.Negate _ -> Fixity.NEGATION;
      case Term.Apply apply -> isStrategy(apply) ? Fixity.BLOCK : Fixity.APPLICATION;
      default -> Fixity.ATOM;
    };
  }

  private static Doc bare(Term term) {
    return switch (term) {
      case Term.Name name ->
          text(Fixity.isOperator(name.text()) ? "(" + name.text() + ")" : name.text());
      case Term.Whole whole -> text(whole.text());
      case Term.Decimal decimal -> text(decimal.text());
      case Term.Truth truth -> text(truth.value() ? "True" : "False");
      case Term.Tuple tuple -> list("(", tuple.components(), ")");
      case Term.Elements elements -> list("[", elements.elements(), "]");
      case Term.Index index -> {
        List<Term> indices =
            index.index() instanceof Term.Tuple pair ? pair.components() : List.of(index.index());
        yield Doc.of(term(index.array(), Fixity.ATOM), list("[", indices, "]"));
      }
      case Term.Apply apply -> isStrategy(apply) ? strategy(apply) : application(apply);
      case Term.Infix infix -> chain(infix);
      case Term.Negate negate -> Doc.of(text("-"), term(negate.operand(), Fixity.POWER));
      case Term.Section section -> section(section);
      case Term.Lambda lambda ->
          group(
              text("\\" + patterns(lambda.parameters()) + " ->"),
              indented(gap(), term(lambda.body())));
      case Term.Let let -> let(let);
      case Term.If choice -> conditional(choice);
      case Term.Invalid invalid -> text(invalid.span().text());
    };
  }

  private static Doc bracketed(String open, Doc content, String close) {
    return Doc.of(text(open), aligned(content), text(close));
  }

  private static Doc list(String open, List<Term> terms, String close) {
    List<Doc> parts = new ArrayList<>();
    for (Term each : terms) {
      parts.add(parts.size() + 1 < terms.size() ? Doc.of(term(each), text(",")) : term(each));
    }
    return bracketed(open, Doc.join(fill(), parts), close);
  }

  private static boolean isStrategy(Term term) {
    return term instanceof Term.Apply(Term.Name name, var _, var _)
        && Skeleton.isStrategy(name.text());
  }

  private static Doc strategy(Term.Apply using) {
    List<Term> arguments = using.arguments();
    Term governed = arguments.getLast();
    Doc words = text(((Term.Name) using.function()).text());
    Doc whole =
        arguments.size() == 1
            ? words
            : Doc.of(words, text(" "), term(arguments.getFirst(), Fixity.ATOM));
    return group(
        term(governed, isStrategy(governed) ? Fixity.BLOCK : Fixity.OR), indented(gap(), whole));
  }

  private static Doc application(Term.Apply apply) {
    List<Doc> arguments = new ArrayList<>();
    for (Term argument : apply.arguments()) {
      arguments.add(fill());
      arguments.add(term(argument, Fixity.ATOM));
    }
    return group(term(apply.function(), Fixity.ATOM), indented(new Doc.Sequence(arguments)));
  }

  /** Operators of one level share their margin, and a new line starts with its operator. */
  private static Doc chain(Term.Infix whole) {
    Fixity level = fixity(whole);
    boolean leftward = level.left() == level;
    List<Term.Infix> links = new ArrayList<>();
    Term inner = whole;
    do {
      Term.Infix link = (Term.Infix) inner;
      links.add(link);
      inner = leftward ? link.left() : link.right();
    } while (fixity(inner) == level && level != Fixity.COMPARISON);
    List<Term.Infix> ordered = leftward ? links.reversed() : links;
    List<Doc> rest = new ArrayList<>();
    for (int each = 0; each < ordered.size(); each++) {
      Term.Infix link = ordered.get(each);
      Doc operand =
          leftward || each + 1 == ordered.size()
              ? term(link.right(), level.right())
              : term(ordered.get(each + 1).left(), level.left());
      rest.add(fill());
      rest.add(Doc.of(text(infix(link.operator()) + " "), operand));
    }
    return group(term(ordered.getFirst().left(), level.left()), indented(new Doc.Sequence(rest)));
  }

  private static String infix(Term.Name operator) {
    return Fixity.isOperator(operator.text()) ? operator.text() : "`" + operator.text() + "`";
  }

  private static Doc section(Term.Section section) {
    Fixity level = Fixity.of(section.operator().text());
    String operator = infix(section.operator());
    return section.operandOnLeft()
        ? bracketed("(", term(section.operand(), level.left()), " " + operator + ")")
        : bracketed("(" + operator + " ", term(section.operand(), level.right()), ")");
  }

  private static Doc let(Term.Let first) {
    List<Doc> equations = new ArrayList<>();
    Term body = first;
    while (body instanceof Term.Let let) {
      equations.add(aligned(equation(let.equation())));
      body = let.body();
    }
    boolean single = equations.size() > LONGEST_LET_CHAIN;
    List<Doc> lines = new ArrayList<>();
    for (Doc equation : equations) {
      String start = single && !lines.isEmpty() ? "    " : "let ";
      String end = single && lines.size() + 1 < equations.size() ? ";" : " in";
      lines.add(Doc.of(text(start), equation, text(end)));
    }
    lines.add(term(body));
    return group(aligned(Doc.join(gap(), lines)));
  }

  private static Doc conditional(Term.If first) {
    List<Doc> branches = new ArrayList<>();
    Term rest = first;
    while (rest instanceof Term.If choice) {
      Doc test = Doc.of(text("if "), aligned(term(choice.condition(), Fixity.OR)), text(" then"));
      // An inner `if` needs no brackets, but its `else` is hard to find without them.
      Fixity loosest = choice.whenTrue() instanceof Term.If ? Fixity.OR : Fixity.BLOCK;
      branches.add(group(test, indented(gap(), term(choice.whenTrue(), loosest))));
      branches.add(Doc.of(gap(), text(choice.whenFalse() instanceof Term.If ? "else " : "")));
      rest = choice.whenFalse();
    }
    branches.add(group(text("else"), indented(gap(), term(rest))));
    return group(aligned(new Doc.Sequence(branches)));
  }

  private static String leftSide(Declaration.Equation equation) {
    List<Target> parameters = equation.parameters();
    String target = pattern(equation.target());
    if (parameters.size() == 2 && equation.target().span().text().startsWith("`")) {
      return pattern(parameters.get(0)) + " `" + target + "` " + pattern(parameters.get(1));
    }
    return parameters.isEmpty() ? target : target + " " + patterns(parameters);
  }

  private static String patterns(List<Target> patterns) {
    return patterns.stream().map(TermLayout::pattern).collect(joining(" "));
  }

  private static String pattern(Target pattern) {
    return switch (pattern) {
      case Target.Name name -> name.text();
      case Target.Wildcard _ -> "_";
      case Target.Tuple tuple ->
          tuple.components().stream().map(TermLayout::pattern).collect(joining(", ", "(", ")"));
    };
  }
}
