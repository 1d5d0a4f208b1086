package fan.language.print;

import fan.language.check.Checker;
import fan.language.parse.Fixity;
import fan.language.source.FanException;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.language.tree.Binding;
import fan.language.tree.Expr;
import fan.language.tree.Header;
import fan.language.tree.Program;
import fan.language.tree.Trees;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes checked programs and expressions as a person would. */
public final class Printer {
  private static final List<Set<Explicit>> FROM_PLAINEST =
      List.of(
          Set.of(),
          Set.of(Explicit.HEADER),
          Set.of(Explicit.REALS),
          Set.of(Explicit.HEADER, Explicit.REALS),
          Set.of(Explicit.values()));

  private Printer() {}

  /**
   * A file that stands alone, has the program as its last, and checks to the same tree. What the
   * entry never used is kept as it was written, and what comes from imports is written out.
   */
  public static String print(Program program) {
    Set<Explicit> open = openTypes(program);
    for (Set<Explicit> explicit : FROM_PLAINEST) {
      if (open.containsAll(explicit) && !explicit.equals(open)) {
        String text = print(program, explicit);
        if (keepsTypes(program, text)) {
          return text;
        }
      }
    }
    return print(program, open);
  }

  /** An expression on one line. Its free variables appear under their own names. */
  public static String print(Expr expr) {
    return Formatter.format(term(expr));
  }

  /** The same, bracketed as an argument: the {@code (+)} of "associative (+)". */
  public static String argument(Expr expr) {
    return TermLayout.oneLine(TermLayout.term(term(expr), Fixity.ATOM));
  }

  /** An equation or a definition on one line, without its {@code ;}. */
  public static String print(Binding binding) {
    Symbols symbols = new Symbols();
    Declaration equation = new TermWriter(binding.value(), symbols, Set.of()).equation(binding);
    Declaration named = Naming.of(List.of(equation), symbols).getLast();
    return TermLayout.oneLine(TermLayout.equation((Declaration.Equation) named));
  }

  private static Term term(Expr expr) {
    Symbols symbols = new Symbols();
    return Naming.of(new TermWriter(expr, symbols, Set.of()).argumentOfSkeleton(expr), symbols);
  }

  private static String print(Program program, Set<Explicit> explicit) {
    StringBuilder text = new StringBuilder();
    for (Declaration declaration : program.written().declarations()) {
      if (declaration instanceof Declaration.Import line) {
        Stream.concat(line.comments().above().stream(), line.comments().beside().stream())
            .forEach(comment -> text.append(comment).append('\n'));
      }
    }
    FileWriter writer = new FileWriter(program, explicit);
    List<Declaration> declarations = writer.declarations();
    return text + FileLayout.of(declarations, writer.closingComments(), false);
  }

  /** What leaves its type to inference, and so might be read differently after a rewrite. */
  private static Set<Explicit> openTypes(Program program) {
    Set<Explicit> open = EnumSet.noneOf(Explicit.class);
    Declaration.Program header = program.header().written();
    if (Stream.concat(header.inputs().stream(), header.outputs().stream())
        .anyMatch(ports -> TermLayout.type(ports.type()).contains("Scalar"))) {
      open.add(Explicit.HEADER);
    }
    for (Expr.Literal literal : literalsOf(program)) {
      if (literal.type() == Type.Scalar.WORD) {
        open.add(Explicit.WORDS);
      } else if (literal.type() == Type.Scalar.REAL && TermWriter.isWhole(literal)) {
        open.add(Explicit.REALS);
      }
    }
    return open;
  }

  private static boolean keepsTypes(Program program, String text) {
    try {
      Program again = Checker.program(text);
      return again.key().equals(program.key())
          || (portTypes(again).equals(portTypes(program)) && census(again).equals(census(program)));
    } catch (FanException _) {
      return false;
    }
  }

  private static List<Type> portTypes(Program program) {
    Header header = program.header();
    return Stream.concat(header.inputs().stream(), header.outputs().stream())
        .map(Header.Port::type)
        .toList();
  }

  /** How often each number stands in the program, at each type. */
  private static Map<String, Integer> census(Program program) {
    Map<String, Integer> counts = new HashMap<>();
    for (Expr.Literal literal : literalsOf(program)) {
      counts.merge(literal.type() + literal.text().replace("-", ""), 1, Integer::sum);
    }
    return counts;
  }

  private static List<Expr.Literal> literalsOf(Program program) {
    List<Expr.Literal> literals = new ArrayList<>();
    Trees.forEach(
        program.root(),
        node -> {
          if (node instanceof Expr.Literal literal) {
            literals.add(literal);
          }
        });
    return literals;
  }
}
