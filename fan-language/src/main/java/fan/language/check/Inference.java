package fan.language.check;

import fan.language.source.Diagnostic;
import fan.language.source.Diagnostics;
import fan.language.source.FanException;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.tree.Assumption;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of typing one program with all that it reaches, or one side of a rule. */
final class Inference {
  private static final int MOST_INSTANCES = 200_000;

  private final Solver solver;
  private final TermChecker terms = new TermChecker(this);
  private final @Nullable Span onlyPlace;
  private final List<Diagnostic> knownErrors;
  private final ClassPath classPath;
  private final List<Definition> definitions = new ArrayList<>();
  private final Set<Declaration> typed = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<Span> adopted = new HashSet<>();
  private final Set<Assumption> assumptions = new LinkedHashSet<>();
  private int instances;
  private int guards;
  private boolean lacksImport;

  /**
   * @param onlyPlace where every node is said to stand, if not where it is written
   * @param knownErrors from an earlier try; an equation that holds one is passed over
   */
  Inference(
      Diagnostics diagnostics,
      @Nullable Span onlyPlace,
      List<Diagnostic> knownErrors,
      ClassPath classPath) {
    this.classPath = classPath;
    this.solver = new Solver(diagnostics);
    this.onlyPlace = onlyPlace;
    this.knownErrors = knownErrors;
  }

  Solver solver() {
    return solver;
  }

  TermChecker terms() {
    return terms;
  }

  Span place(Span written) {
    return onlyPlace == null ? written : onlyPlace;
  }

  boolean holdsKnownError(Span span) {
    return knownErrors.stream()
        .anyMatch(error -> error.span() != null && span.contains(error.span()));
  }

  /** Whether no lambda or branch lies around the term being read, so that a cycle would be met. */
  boolean isSureToBeEvaluated() {
    return guards == 0;
  }

  <T> T guarded(Supplier<T> work) {
    guards++;
    T result = work.get();
    guards--;
    return result;
  }

  /** Whether an import could not be read, so that an unknown name may well be one of its own. */
  boolean lacksImport() {
    return lacksImport;
  }

  void noteMissingImport() {
    lacksImport = true;
  }

  void register(Definition definition) {
    definitions.add(definition);
  }

  /** The equations whose values turned out to be functions. */
  Set<Span> adopted() {
    return adopted;
  }

  void markTyped(Declaration declaration) {
    typed.add(declaration);
    if (++instances > MOST_INSTANCES) {
      throw new FanException(
          declaration.span(),
          "functions are used at too many places and types to check (over %,d); simplify the chain of calls"
              .formatted(MOST_INSTANCES));
    }
  }

  Set<Declaration> typed() {
    return typed;
  }

  boolean hasTyped(Declaration declaration) {
    return typed.contains(declaration);
  }

  /** The assumptions of the programs that have been built. */
  Set<Assumption> assumptions() {
    return assumptions;
  }

  /**
   * Looks for errors in definitions that nothing uses, from the {@code first} registered on. Their
   * open goals are never guessed at, since a wrong guess would be a false error.
   */
  void inspectUnused(int first) {
    for (int next = first; next < definitions.size(); next++) {
      Definition definition = definitions.get(next);
      if (!hasTyped(definition.declaration())) {
        definition.inspect();
      }
    }
  }

  int definitionCount() {
    return definitions.size();
  }

  Definition.Outline outline(
      Declaration declaration, Environment environment, Type.@Nullable Scalar entryScalar) {
    return switch (declaration) {
      case Declaration.Equation equation -> terms.outline(equation, environment);
      case Declaration.Extern extern -> new DeclaredTypes(solver, null).outline(extern, classPath);
      case Declaration.Program program ->
          new ProgramChecker(this, program, environment, entryScalar).outline();
      case Declaration.Assume _, Declaration.Import _ ->
          throw new IllegalArgumentException("defines nothing: " + declaration);
    };
  }
}
