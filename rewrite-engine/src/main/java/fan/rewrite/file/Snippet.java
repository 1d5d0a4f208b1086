package fan.rewrite.file;

import fan.language.check.Checker;
import fan.language.parse.Parser;
import fan.language.source.Diagnostics;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Type;
import fan.rewrite.rule.Replacement;
import fan.rewrite.term.Stamp;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A term of a rule, with its helpers. It is typed once for each set of types that it meets. */
public final class Snippet {
  /** The snippet at one set of types. */
  public sealed interface Typing {}

  /** It has no type there. */
  public record Mistyped(String problem) implements Typing {}

  /** Its term, over a placeholder for each variable. */
  public record Typed(Expr term, Map<String, Binder> placeholders) implements Typing {

    public Replacement replacing(Expr target, Map<String, Expr> operands) {
      return new Replacement(target, Stamp.copy(term, target.span()), byPlaceholder(operands));
    }

    Map<Binder, Expr> byPlaceholder(Map<String, Expr> operands) {
      Map<Binder, Expr> values = new LinkedHashMap<>();
      operands.forEach((name, operand) -> values.put(placeholders.get(name), operand));
      return values;
    }
  }

  private record Types(Map<String, Type> variables, @Nullable Type expected) {}

  private static final Map<List<String>, Snippet> PARSED = new ConcurrentHashMap<>();

  private final Term term;
  private final List<Declaration> where;
  private final Map<Types, Typing> typings = new ConcurrentHashMap<>();

  Snippet(Term term, List<Declaration> where) {
    this.term = term;
    this.where = where;
  }

  /** For a rule that is written in Java. One text gives one snippet, with all its typings. */
  public static Snippet of(String term, String where) {
    return PARSED.computeIfAbsent(List.of(term, where), _ -> parse(term, where));
  }

  private static Snippet parse(String term, String where) {
    Diagnostics diagnostics = new Diagnostics();
    Snippet snippet =
        new Snippet(
            Parser.parseTerm(new Source("term", term).whole(), diagnostics),
            Parser.parseDefinitions(new Source("where", where).whole(), diagnostics));
    diagnostics.throwIfErrors();
    return snippet;
  }

  /** The replacement of a node by this snippet, which is known to fit there. */
  public Replacement replacing(Expr target, Map<String, Expr> operands, Type type) {
    return switch (typed(operands, type)) {
      case Typed typed -> typed.replacing(target, operands);
      case Mistyped(String problem) -> throw new IllegalArgumentException(problem);
    };
  }

  public Typing typed(Map<String, Expr> operands, @Nullable Type expected) {
    Map<String, Type> variables = new LinkedHashMap<>();
    operands.forEach((name, operand) -> variables.put(name, operand.type()));
    return typings.computeIfAbsent(new Types(variables, expected), this::check);
  }

  private Typing check(Types types) {
    Map<String, Binder> placeholders = new LinkedHashMap<>();
    types
        .variables()
        .forEach((name, t) -> placeholders.put(name, Binder.named(name, t, term.span())));
    try {
      Expr typed = Checker.instantiate(term, where, placeholders, types.expected(), term.span());
      return new Typed(typed, placeholders);
    } catch (FanException e) {
      return new Mistyped(e.diagnostics().getFirst().message());
    }
  }
}
