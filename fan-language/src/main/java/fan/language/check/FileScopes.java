package fan.language.check;

import fan.language.source.Source;
import fan.language.source.Span;
import fan.language.syntax.Declaration;
import fan.language.syntax.SourceFile;
import fan.language.syntax.Target;
import fan.language.tree.Assumption;
import fan.language.tree.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** The top level of a file and of all that it imports. A file's own names hide imported ones. */
final class FileScopes {
  private final Inference inference;
  private final Block block;
  private final Map<Source, Map<String, Environment.Entry>> exports = new HashMap<>();
  private final List<Assumptions> assumptions = new ArrayList<>();
  private final Map<String, Environment.Entry> names;

  FileScopes(Inference inference, SourceFile file) {
    this.inference = inference;
    this.block = new Block(inference);
    this.names = namesOf(file);
  }

  /** The definition under the first name that one of the file's own declarations binds. */
  Definition definitionOf(Declaration declaration) {
    String name = Definition.targetOf(declaration).names().getFirst().text();
    return (Definition) Objects.requireNonNull(names.get(name));
  }

  void instantiateAssumed(Predicate<Declaration> isUsed) {
    assumptions.getLast().instantiateUnused(isUsed);
  }

  /** The root of the tree: the body under the definitions that it reaches. */
  Expr.Let build(Typed body, Span span) {
    for (Assumptions each : assumptions) {
      List<Assumption> stated = each.build();
      inference.assumptions().addAll(stated);
    }
    return block.build(body, span);
  }

  private Map<String, Environment.Entry> namesOf(SourceFile file) {
    Map<String, Environment.Entry> known = exports.get(file.source());
    if (known != null) {
      return known;
    }
    Map<String, Environment.Entry> visible = imported(file);
    Environment imports = Environment.empty();
    visible.forEach(imports::define);
    Environment scope = imports.inner();
    block.addDefinitions(file.declarations(), scope);
    for (Declaration declaration : file.declarations()) {
      for (Target.Name name : Definition.targetOf(declaration).names()) {
        visible.put(name.text(), Objects.requireNonNull(scope.findInFrame(name.text())));
      }
    }
    assumptions.add(new Assumptions(inference, file.declarations(), scope));
    exports.put(file.source(), visible);
    return visible;
  }

  private Map<String, Environment.Entry> imported(SourceFile file) {
    Map<String, Environment.Entry> visible = new LinkedHashMap<>();
    for (Declaration declaration : file.declarations()) {
      if (declaration instanceof Declaration.Import line) {
        if (line.file() == null) {
          inference.noteMissingImport();
          continue;
        }
        namesOf(line.file())
            .forEach((name, entry) -> visible.merge(name, entry, (a, b) -> either(name, a, b)));
      }
    }
    return visible;
  }

  private static Environment.Entry either(
      String name, Environment.Entry first, Environment.Entry second) {
    if (first.equals(second)) {
      return first;
    }
    String reason =
        "`%s` is imported from both %s and %s; rename one of them"
            .formatted(name, first.span().source(), second.span().source());
    return new Environment.Unusable(reason, first.span());
  }
}
