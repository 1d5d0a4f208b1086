package fan.language.check;

import fan.language.source.Spelling;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.language.tree.Assumption;
import fan.language.tree.Law;
import fan.language.tree.ScalarOp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Resolves the {@code assume} lines of a file or of a {@code where}. */
final class Assumptions {
  private final Inference inference;
  private final Environment scope;
  private final List<Assumption> resolved = new ArrayList<>();
  private final List<Declaration.Assume> valid = new ArrayList<>();
  private final List<Typed> extraInstances = new ArrayList<>();

  Assumptions(Inference inference, List<Declaration> declarations, Environment scope) {
    this.inference = inference;
    this.scope = scope;
    for (Declaration declaration : declarations) {
      if (declaration instanceof Declaration.Assume assume) {
        resolve(assume);
      }
    }
  }

  /**
   * Uses as operators the functions that nothing else does, so that a false claim is still found.
   */
  void instantiateUnused(Predicate<Declaration> isUsed) {
    for (Declaration.Assume assume : valid) {
      if (assume.functions().stream()
          .anyMatch(
              f -> scope.find(f.text()) instanceof Definition d && !isUsed.test(d.declaration()))) {
        Typed operand = Typed.opaque(Unknown.data(), assume.span());
        for (Term.Name name : assume.functions()) {
          Typed function = inference.terms().infer(name, scope);
          String callee = "`" + name.text() + "`";
          List<Typed> operands = List.of(operand, operand);
          Application.post(
              inference.solver(), callee, function, operands, operand.type(), name.span());
          extraInstances.add(function);
        }
      }
    }
  }

  /** Call it while the scope is being built, since it may add bindings to that. */
  List<Assumption> build() {
    extraInstances.forEach(Typed::piece);
    return resolved;
  }

  private void resolve(Declaration.Assume assume) {
    Optional<Law> law = Law.spelt(assume.law().text());
    if (law.isEmpty()) {
      List<String> laws = Arrays.stream(Law.values()).map(Law::spelling).toList();
      String hint = Spelling.hint(assume.law().text(), laws);
      error(
          assume.law(),
          "there is no law `%s`%s"
              .formatted(
                  assume.law().text(), hint.isEmpty() ? "; use " + String.join(", ", laws) : hint));
      return;
    }
    if (assume.functions().size() != law.get().operators()) {
      String operators = law.get().operators() == 1 ? "f" : "f g";
      error(assume.law(), "write it as `assume %s %s;`".formatted(assume.law().text(), operators));
      return;
    }
    List<Assumption.Subject> subjects =
        assume.functions().stream().flatMap(name -> subject(name).stream()).toList();
    if (subjects.size() == assume.functions().size()) {
      valid.add(assume);
      resolved.add(new Assumption(law.get(), subjects, assume.comments(), assume.span()));
    }
  }

  private Optional<Assumption.Subject> subject(Term.Name name) {
    Environment.Entry entry = scope.find(name.text());
    if (entry instanceof Definition definition) {
      return Optional.of(new Assumption.Defined(name.text(), definition.span()));
    }
    Optional<ScalarOp> op = ScalarOp.spelt(name.text()).filter(each -> each.arity() == 2);
    if (entry == null && op.isPresent()) {
      return Optional.of(new Assumption.BuiltIn(op.get()));
    }
    error(
        name,
        entry == null && !BuiltIns.names().contains(name.text())
            ? TermChecker.unknownName(name.text(), scope)
            : "`" + name.text() + "` is not a function of two operands, so it can have no law");
    return Optional.empty();
  }

  private void error(Term.Name at, String message) {
    inference.solver().error(at.span(), message);
  }
}
