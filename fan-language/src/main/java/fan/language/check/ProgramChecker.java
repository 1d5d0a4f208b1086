package fan.language.check;

import fan.language.source.Span;
import fan.language.source.Spelling;
import fan.language.syntax.Declaration;
import fan.language.syntax.Target;
import fan.language.syntax.Term;
import fan.language.tree.Binder;
import fan.language.tree.Expr;
import fan.language.tree.Pattern;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Types one use of a program: its header, its {@code where}, its equations and its outputs. */
final class ProgramChecker {
  private final Inference inference;
  private final Declaration.Program program;
  private final HeaderChecker header;
  private final Environment scope;
  private final Block block;
  private final boolean isEntry;

  ProgramChecker(
      Inference inference,
      Declaration.Program program,
      Environment outer,
      Type.@Nullable Scalar openScalar) {
    this.inference = inference;
    this.program = program;
    this.header = new HeaderChecker(inference.solver(), program, openScalar);
    this.scope = outer.inner();
    this.block = new Block(inference);
    this.isEntry = openScalar != null;
  }

  Definition.Outline outline() {
    List<OpenType> inputs = header.inputs().stream().map(Local::type).toList();
    List<OpenType> outputs = header.outputs().stream().map(Local::type).toList();
    OpenType result = outputs.size() == 1 ? outputs.getFirst() : new OpenType.Tuple(outputs);
    Supplier<Typed> body = () -> body(OpenType.function(inputs, result), result);
    return new Definition.Outline(
        inputs, result, () -> isEntry ? body.get() : inference.guarded(body));
  }

  private Typed body(OpenType type, OpenType resultType) {
    declareHeader();
    int whereNames =
        program.where().stream().mapToInt(d -> Definition.targetOf(d).names().size()).sum();
    Environment whereScope = scope.soFar(whereNames);
    block.addDefinitions(program.where(), whereScope);
    excuseEquations();
    List<Typed> results = new ArrayList<>();
    for (Declaration.Equation equation : program.body()) {
      block.addEquation(equation, scope);
      requireDeclaredTypes(equation);
    }
    header.outputs().forEach(output -> results.add(resultFor(output)));
    Assumptions assumptions = new Assumptions(inference, program.where(), scope);
    assumptions.instantiateUnused(inference::hasTyped);
    Span span = program.span();
    Typed result =
        Typed.of(
            resultType,
            span,
            () -> {
              inference.assumptions().addAll(assumptions.build());
              List<Expr> values = results.stream().map(Typed::expr).toList();
              return values.size() == 1 ? values.getFirst() : new Expr.Tuple(values, span);
            });
    return Typed.of(type, span, () -> build(result, span));
  }

  private void declareHeader() {
    header.inputs().forEach(input -> block.define(input.name(), input, input.span(), scope));
    header.inputSizes().forEach(size -> scope.define(size.name(), Local.of(size)));
    Set<String> outputs = new HashSet<>();
    for (Local output : header.outputs()) {
      if (scope.findInFrame(output.name()) != null || !outputs.add(output.name())) {
        error(output.span(), "the header has `" + output.name() + "` already; rename this output");
      }
    }
    if (header.outputs().isEmpty()) {
      error(program.name().span(), "this program has no output; add one, as in `out r : Int`");
    }
  }

  private void excuseEquations() {
    for (Declaration.Equation equation : program.body()) {
      for (Target.Name name : equation.target().names()) {
        String reason =
            "`%s` is assigned on line %d, and only the equations after that see it; make this an equation below it, or pass it as an argument"
                .formatted(name.text(), name.span().line());
        scope.excuse(name.text(), new Environment.Unusable(reason, name.span()));
      }
    }
    for (Binder size : header.outputSizes()) {
      String reason =
          "the size `%s` appears only among the outputs, so it is not known here; use `length`"
              .formatted(size);
      scope.excuse(size.name(), new Environment.Unusable(reason, size.span()));
    }
  }

  /** At once, so that later equations are read with the declared type and errors stay local. */
  private void requireDeclaredTypes(Declaration.Equation equation) {
    for (Local output : header.outputs()) {
      if (scope.findInFrame(output.name()) instanceof Local assigned
          && equation.target().span().contains(assigned.span())) {
        requireDeclaredType(output, assigned.type(), equation.value().span());
      }
    }
  }

  private void requireDeclaredType(Local output, OpenType actual, Span span) {
    inference.solver().expect(output.type(), actual, "the output `" + output.name() + "`", span);
    inference.solver().propagate();
  }

  private Typed resultFor(Local output) {
    Environment.Entry entry = scope.findInFrame(output.name());
    if (inference.holdsKnownError(output.span())) {
      return Typed.opaque(output.type(), output.span());
    }
    if (entry == null) {
      String name = output.name();
      error(
          output.span(),
          "the output `%s` is never assigned; add the equation `%s = ...`%s"
              .formatted(name, name, Spelling.hint(name, scope.names())));
      return Typed.opaque(output.type(), output.span());
    }
    Typed value = inference.terms().infer(new Term.Name(output.name(), output.span()), scope);
    if (entry instanceof Definition) {
      requireDeclaredType(output, value.type(), entry.span());
    }
    return value;
  }

  private Expr build(Typed result, Span span) {
    Expr contract = new Expr.Contract(header.build(), block.build(result, span), span);
    List<Pattern> inputs =
        header.inputs().stream().<Pattern>map(input -> new Pattern.Name(input.binder())).toList();
    return inputs.isEmpty() ? contract : new Expr.Lambda(inputs, contract, span);
  }

  private void error(Span span, String message) {
    inference.solver().error(span, message);
  }
}
