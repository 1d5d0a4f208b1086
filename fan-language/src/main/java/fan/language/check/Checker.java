package fan.language.check;

import fan.language.laws.Laws;
import fan.language.laws.Verdict;
import fan.language.parse.Parser;
import fan.language.source.Diagnostic;
import fan.language.source.Diagnostics;
import fan.language.source.FanException;
import fan.language.source.Source;
import fan.language.source.Span;
import fan.language.source.Spelling;
import fan.language.syntax.Declaration;
import fan.language.syntax.SourceFile;
import fan.language.syntax.Term;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import fan.language.tree.Type;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * From text to a checked tree.
 *
 * <p>Types are inferred by unification. What the notation leaves ambiguous (a tuple for several
 * arguments, arithmetic on arrays) becomes a {@link Goal} that waits for its types, and the tree is
 * built only when all are settled. A function is typed afresh at each use: see {@link Definition}.
 */
public final class Checker {
  /**
   * Which program of a file is the entry, and what a {@code Scalar} left open in it stands for.
   *
   * @param program null for the last in the file
   * @param classPath the only classes that its externs may be bound to
   */
  public record Options(@Nullable String program, Type.Scalar scalar, ClassPath classPath) {
    public static final Options DEFAULT = new Options(null, Type.Scalar.REAL);

    public Options(@Nullable String program, Type.Scalar scalar) {
      this(program, scalar, ClassPath.NONE);
    }
  }

  /** The program is null exactly when there are errors. */
  public record Result(@Nullable Program program, List<Diagnostic> diagnostics) {
    public Program orThrow() {
      if (program == null) {
        throw new FanException(diagnostics);
      }
      return program;
    }
  }

  private static final Laws NO_PROVER = (_, _) -> new Verdict.Unknown("no prover was asked");

  /** Each program is checked against all of the file's names, so the time grows with the square. */
  private static final int MOST_PROGRAMS = 1000;

  private Checker() {}

  /** Reports every error in the file; the laws are asked only about its assumptions. */
  public static Result check(Source source, Options options, Laws laws) {
    Diagnostics diagnostics = new Diagnostics();
    Program program = null;
    try {
      SourceFile file = Parser.parse(source, diagnostics);
      Declaration.Program entry = entryOf(file, options.program(), diagnostics);
      program = new FileChecker(file, options, laws, diagnostics).check(entry);
    } catch (FanException limit) {
      limit.diagnostics().forEach(diagnostics::add);
    } catch (StackOverflowError _) {
      diagnostics.error(new Span(source, 0, 0), "this file nests too deeply to check; split it up");
    }
    return new Result(diagnostics.hasErrors() ? null : program, diagnostics.all());
  }

  /** The last program of a text, taking its assumptions on trust. */
  public static Program program(String text) {
    return check(new Source("program.fan", text), Options.DEFAULT, NO_PROVER).orThrow();
  }

  /**
   * Types a term and its definitions among the variables of a checked program, as for the right
   * side of a rule. Every node is said to stand {@code at} one place.
   *
   * @return the term under the definitions that it uses, if any
   * @throws FanException if it has no type, or not the expected one
   */
  public static Expr instantiate(
      Term term,
      List<Declaration> where,
      Map<String, Binder> variables,
      @Nullable Type expected,
      Span at) {
    Diagnostics diagnostics = new Diagnostics();
    Inference inference = new Inference(diagnostics, at, List.of(), ClassPath.NONE);
    Environment outer = Environment.empty();
    variables.forEach((name, binder) -> outer.define(name, Local.of(binder)));
    Environment scope = outer.inner();
    Block block = new Block(inference);
    block.addDefinitions(where, scope);
    Typed body = inference.terms().infer(term, scope);
    if (expected != null) {
      inference.solver().expect(OpenType.of(expected), body.type(), "the program", at);
    }
    inference.solver().finish();
    diagnostics.throwIfErrors();
    Expr result = block.around(body, at);
    diagnostics.throwIfErrors();
    return result;
  }

  private static Declaration.@Nullable Program entryOf(
      SourceFile file, @Nullable String name, Diagnostics diagnostics) {
    List<Declaration.Program> programs = file.programs();
    Span start = new Span(file.source(), 0, 0);
    if (programs.isEmpty()) {
      if (!diagnostics.hasErrors()) {
        diagnostics.error(
            start,
            "there is no program here; start one with a header, as in `p (in x : Int, out y : Int)`");
      }
      return null;
    }
    if (programs.size() > MOST_PROGRAMS) {

      throw new FanException(
          programs.get(MOST_PROGRAMS).name().span(),
          "a file holds at most %,d programs; move some into another, and import it"
              .formatted(MOST_PROGRAMS));
    }
    if (name == null) {
      return programs.getLast();
    }
    List<String> names = programs.stream().map(program -> program.name().text()).toList();
    if (names.contains(name)) {
      return programs.get(names.indexOf(name));
    }
    String hint = Spelling.hint(name, names);
    diagnostics.error(
        start,
        "there is no program `%s`%s"
            .formatted(name, hint.isEmpty() ? "; the file has " + String.join(", ", names) : hint));
    return null;
  }
}
