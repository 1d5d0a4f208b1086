package fan.language.check;

import fan.language.source.Span;
import java.util.List;

/** The errors of a call that stands in the text. {@code callee} names the function. */
record CallBlame(String callee, Typed function, List<Typed> arguments, OpenType result, Span span)
    implements Application.Blame {

  @Override
  public void notAFunction(Solver solver, int argumentsTaken) {
    if (argumentsTaken > 0) {
      solver.typeError(
          arguments.get(argumentsTaken).span(),
          "%s takes %s, but is given %d; are brackets, an operator or a `;` missing?"
              .formatted(callee, count(argumentsTaken), arguments.size()));
      return;
    }
    boolean spacedIndex =
        function.type().mayBe(Form.ARRAY) && arguments.getFirst().span().text().startsWith("[");
    solver.typeError(
        function.span(),
        "%s is %s, not a function, so it takes no arguments; %s"
            .formatted(
                callee,
                TypeWords.describe(function.type()),
                spacedIndex
                    ? "to index it, write no space before `[`"
                    : "is an operator or a `;` missing?"));
  }

  @Override
  public void wrongArgument(Solver solver, int position, OpenType needed) {
    Typed argument = arguments.get(position);
    String mismatch = TypeWords.mismatch(callee, needed, argument.type());
    boolean meantAsSection =
        needed.isSurelyFunction() && argument.span().text().matches("\\(?\\s*-[^>]*");
    String mend =
        meantAsSection
            ? "; `(- 1)` is a number, so subtract with `\\v -> v - 1`"
            : mismatch.contains(";") ? "" : Idioms.formOf(callee);
    solver.typeError(argument.span(), mismatch + mend);
  }

  @Override
  public void wrongResult(Solver solver, OpenType actual) {
    solver.typeError(
        span,
        actual.arity() > 0 && !result.mayBe(Form.FUNCTION)
            ? "%s takes %s, but is given %d; add what is missing"
                .formatted(callee, count(arguments.size() + actual.arity()), arguments.size())
            : "%s gives %s, but %s is needed here%s"
                .formatted(
                    callee,
                    TypeWords.describe(actual),
                    TypeWords.describe(result),
                    TypeWords.advice(result, actual)));
  }

  static String count(int arguments) {
    return arguments + (arguments == 1 ? " argument" : " arguments");
  }
}
