package fan.language.check;

import fan.language.laws.Laws;
import fan.language.size.SizeInference;
import fan.language.source.Diagnostic;
import fan.language.source.Diagnostics;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.SourceFile;
import fan.language.tree.Expr;
import fan.language.tree.Program;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks all of a parsed file: the entry, then the programs and definitions that it leaves out. */
final class FileChecker {
  private final SourceFile file;
  private final Checker.Options options;
  private final Laws laws;
  private final Diagnostics diagnostics;
  private final Set<Declaration> typed = Collections.newSetFromMap(new IdentityHashMap<>());

  FileChecker(SourceFile file, Checker.Options options, Laws laws, Diagnostics diagnostics) {
    this.file = file;
    this.options = options;
    this.laws = laws;
    this.diagnostics = diagnostics;
  }

  /** The entry's tree, which means something only if no error was reported. */
  @Nullable Program check(Declaration.@Nullable Program entry) {
    List<Diagnostic> syntaxErrors = diagnostics.all();
    Program program = entry == null ? null : checkProgram(entry, syntaxErrors);
    for (Declaration.Program other : file.programs().reversed()) {
      if (!isTyped(other)) {
        checkProgram(other, syntaxErrors);
      }
    }
    checkLeftovers();
    return program;
  }

  private @Nullable Program checkProgram(Declaration.Program entry, List<Diagnostic> syntaxErrors) {
    Diagnostics found = new Diagnostics();
    Program program = type(entry, found, syntaxErrors);
    found.all().forEach(diagnostics::add);
    if (program == null) {
      // Sizes and laws need a tree, so their errors are sought with the faulty equations left out.
      program = type(entry, new Diagnostics(), diagnostics.all());
    }
    if (program != null) {
      SizeInference.of(program).errors().forEach(diagnostics::add);
      FalseAssumptions.report(program.root(), program.assumptions(), laws, diagnostics);
    }
    return program;
  }

  private @Nullable Program type(
      Declaration.Program entry, Diagnostics found, List<Diagnostic> knownErrors) {
    Inference inference = new Inference(found, null, knownErrors, options.classPath());

    FileScopes scopes = new FileScopes(inference, file);
    int fileLevel = inference.definitionCount();
    Typed main = scopes.definitionOf(entry).useAsEntry(options.scalar());
    inference.solver().finish();
    inference.inspectUnused(fileLevel);
    typed.addAll(inference.typed());
    if (found.hasErrors()) {
      return null;
    }
    Expr.Let root = scopes.build(main, file.source().whole());
    return found.hasErrors()
        ? null
        : new Program(
            root, List.copyOf(inference.assumptions()), file, Set.copyOf(inference.adopted()));
  }

  private void checkLeftovers() {
    Diagnostics found = new Diagnostics();
    Inference inference = new Inference(found, null, List.of(), options.classPath());
    FileScopes scopes = new FileScopes(inference, file);
    int fileLevel = inference.definitionCount();
    scopes.instantiateAssumed(this::isTyped);
    inference.solver().finish();
    for (Declaration declaration : file.declarations()) {
      if (!Definition.targetOf(declaration).names().isEmpty()
          && !isTyped(declaration)
          && !inference.hasTyped(declaration)) {
        scopes.definitionOf(declaration).inspect();
      }
    }
    inference.inspectUnused(fileLevel);
    if (!found.hasErrors() && !diagnostics.hasErrors()) {
      Span whole = file.source().whole();
      Expr root = scopes.build(Typed.opaque(OpenType.Scalar.INT, whole), whole);
      FalseAssumptions.report(root, inference.assumptions(), laws, found);
    }
    found.all().forEach(diagnostics::add);
  }

  private boolean isTyped(Declaration declaration) {
    return typed.contains(declaration);
  }
}
