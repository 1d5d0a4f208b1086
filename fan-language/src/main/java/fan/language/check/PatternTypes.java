package fan.language.check;

import fan.language.source.Diagnostics;
import fan.language.syntax.Declaration;
import fan.language.syntax.Term;
import fan.language.tree.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** One typing of a term whose variables have no types yet, such as a rule's left side. */
public record PatternTypes(Map<String, Type> variables, Type result) {

  /**
   * Where the term leaves a choice, the next wish is tried, and a default taken if it does not fit.
   * The wishes may leave the term with no type.
   */
  public static Optional<PatternTypes> of(
      Term term, List<Declaration> where, List<String> names, Supplier<Type> wishes) {
    Diagnostics diagnostics = new Diagnostics();
    Inference inference = new Inference(diagnostics, term.span(), List.of(), ClassPath.NONE);
    Environment outer = Environment.empty();
    List<Local> locals =
        names.stream().map(name -> new Local(name, Unknown.any(), term.span())).toList();
    locals.forEach(local -> outer.define(local.name(), local));
    Environment scope = outer.inner();
    new Block(inference).addDefinitions(where, scope);
    Typed body = inference.terms().infer(term, scope);
    inference.solver().propagate();
    // Ranks and arrays go first, since the checker's own guess at them would always be the same.
    for (Unknown open : unknownsIn(locals)) {
      boolean bold = !(wishes.get() instanceof Type.Scalar);
      if (open.kind().equals(Kind.INDEX)) {
        Unifier.unify(open, bold ? OpenType.Tuple.INDEX_PAIR : OpenType.Scalar.INT);
      } else if (bold && locals.stream().anyMatch(local -> local.type().known().equals(open))) {
        Unifier.unify(open, new OpenType.Array(Unknown.of(Kind.INDEX), Unknown.data()));
      }
    }
    inference.solver().finish();
    unknownsIn(locals).forEach(open -> Unifier.unify(open, OpenType.of(wishes.get())));
    Map<String, Type> variables = new LinkedHashMap<>();
    locals.forEach(local -> variables.put(local.name(), local.type().close()));
    return diagnostics.hasErrors()
        ? Optional.empty()
        : Optional.of(new PatternTypes(variables, body.type().close()));
  }

  private static List<Unknown> unknownsIn(List<Local> locals) {
    List<Unknown> found = new ArrayList<>();
    locals.forEach(local -> local.type().forEachUnknown(found::add));
    return found.stream().distinct().toList();
  }
}
